import type { Fields } from "../../files/json.ts";

export const VARIABLE = /\$\{([\w.-]+)\}/g;

/** One use of a skill or command. */
export interface Use {
  prompt: { name: string; fields: Fields; source: "managed" | "user" | "project" | "plugin" };
  /** For `${NAME}`. */
  values: Map<string, string>;
  by: "user" | "model";
}

export function fillVariables(text: string, values: Use["values"]): string {
  return text.replace(VARIABLE, (whole, name: string) => values.get(name) ?? whole);
}
