// An entry point of its own, for other readers of files that a person edits.
export { printable } from "./files/printable.ts";
export { type JsoncFile, lineAt, readJsonc } from "./files/read-jsonc.ts";
