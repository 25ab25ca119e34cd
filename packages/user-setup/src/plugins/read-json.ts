import { readFileSync, statSync } from "node:fs";
import { type Fields, isFields, readSettings } from "../files/json.ts";

const MAX_MIB = 32;

/**
 * The object in a file, or nothing if there is no file, or a sentence that says what is wrong and quotes nothing. Claude
 * Code takes only plain JSON here, and a marketplace's list is too long for a slower parser.
 */
export function readJson(path: string, name: string): Fields | string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const isReadable = stats.isFile() && stats.size <= MAX_MIB * 2 ** 20;
    const value: unknown = isReadable && JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (isFields(value)) return value;
  } catch {
    // The parser's own message would quote the file.
  }
  const file = readSettings(path);
  if (file.type === "missing") return undefined;
  if (file.type === "parsed") return `${name} cannot be read. Claude Code allows no comment or trailing comma in it.`;
  return `${name} cannot be read. ${file.line ? `Line ${file.line}: ` : ""}${file.problem}`;
}
