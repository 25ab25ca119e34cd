import { type Fields, fieldsOf } from "../files/json.ts";

/** The variables that settings files set under `env`. A later file wins. */
export function envIn(files: Fields[]): Record<string, string> {
  const pairs = files.flatMap(({ env }) => Object.entries(fieldsOf(env)));
  return Object.fromEntries(
    pairs.flatMap(([name, value]) => (typeof value === "object" ? [] : [[name, String(value)]])),
  );
}
