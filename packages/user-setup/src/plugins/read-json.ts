import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { type Fields, isFields, readSettings } from "../files/json.ts";

const MAX_MIB = 32;
const MAX_DEPTH = 16;

/**
 * The object in a file, or nothing if there is no file, or a sentence that says what is wrong and quotes nothing. Claude
 * Code takes only plain JSON here, and a marketplace's list is too long for a slower parser.
 */
export function readJson(path: string, name: string): Fields | string | undefined {
  try {
    const own = lstatSync(path, { throwIfNoEntry: false });
    if (!own) return undefined;
    const stats = own.isSymbolicLink() ? statSync(path) : own;
    if (basename(stats === own ? path : realpathSync(path)) === ".credentials.json")
      return `${name} is a link to Claude Code's login.`;
    const isReadable = stats.isFile() && stats.size <= MAX_MIB * 2 ** 20;
    const value: unknown = isReadable && JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (isFields(value) && !isDeep(value, 1)) return value;
  } catch {
    // The parser's own message would quote the file.
  }
  const file = readSettings(path);
  if (file.type === "missing") return undefined;
  if (file.type === "parsed") return `${name} cannot be read. Claude Code allows no comment or trailing comma in it.`;
  return `${name} cannot be read. ${file.line ? `Line ${file.line}: ` : ""}${file.problem}`;
}

function isDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((inner) => isDeep(inner, depth + 1));
}
