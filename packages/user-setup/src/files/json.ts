import { readFile, stat } from "node:fs/promises";
import { getNodeValue } from "jsonc-parser";
import { readJsonc } from "./read-jsonc.ts";

export type Fields = Record<string, unknown>;

export type JsonFile =
  | { type: "missing" }
  | { type: "broken"; problem: string; line?: number }
  | { type: "parsed"; fields: Fields; text: string };

const MAX_STATE_MIB = 64;

/** A small file that a person edits. */
export function readSettings(path: string): JsonFile {
  const file = readJsonc(path);
  if (file.type !== "parsed") return file;
  const pairs = file.properties.map(({ children = [] }) => children.map(getNodeValue));
  return { type: "parsed", fields: Object.fromEntries(pairs), text: file.text };
}

/** `.claude.json`, which a program writes and which grows to megabytes. */
export async function readState(path: string): Promise<JsonFile> {
  const broken = (problem: string): JsonFile => ({ type: "broken", problem });
  try {
    const stats = await stat(path);
    if (!stats.isFile()) return broken("This is not a regular file.");
    if (stats.size > MAX_STATE_MIB * 2 ** 20) return broken(`The file is over ${MAX_STATE_MIB} MiB.`);
    const text = new TextDecoder().decode(await readFile(path));
    return { type: "parsed", fields: fieldsOf(JSON.parse(text)), text };
  } catch (error) {
    // The parser's own message would quote the file.
    if (error instanceof SyntaxError) return broken("This is not plain JSON in UTF-8, without comments.");
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? { type: "missing" } : broken(`The file cannot be read (${code}).`);
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function fieldsIn(file: JsonFile): Fields {
  return file.type === "parsed" ? file.fields : {};
}
