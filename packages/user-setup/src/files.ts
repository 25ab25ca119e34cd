// An entry point of its own, for other readers of files that a person edits.

export { type JsoncFile, lineAt, readJsonc } from "./files/json.ts";
export { givenProjectName } from "./files/project-names.ts";
export { counted, printable } from "./files/text.ts";
