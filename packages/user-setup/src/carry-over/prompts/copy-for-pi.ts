import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { digestOf, printable } from "../../files/text.ts";
import type { Entry } from "./entry.ts";
import { fillIn } from "./fill-in.ts";
import { shownName } from "./names.ts";

/** pi's limit for a skill. */
const MAX_DESCRIPTION = 1024;
/** pi counts a template's arguments from 1, and Claude Code from 0. */
const PI_ARGUMENTS = { all: "$ARGUMENTS", each: Array.from({ length: 9 }, (_, index) => `$${index + 1}`) };

/** How pi's list shows it. pi warns of a skill with any other kind of name, so that one is listed as a template. */
export function nameInPi(entry: Entry): string {
  const name = shownName(entry);
  return entry.kind === "skills" && name.length <= 64 && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name)
    ? `skill:${name}`
    : name;
}

export function hintOf({ fields }: Entry): string {
  const hint = fields["argument-hint"];
  // Unquoted, the usual `[file]` is a list in YAML.
  return printable(Array.isArray(hint) ? `[${hint.join(", ")}]` : typeof hint === "string" ? hint : "");
}

/**
 * Writes the file from which pi lists a skill or command to the user. The model's list is ours, so pi is told to leave
 * it out of its own. The text is for input that pi expands without asking extensions.
 */
export function copyForPi(entry: Entry, cwd: string, store: string): string {
  const { path, body } = entry;
  const name = shownName(entry);
  const variables = { CLAUDE_PROJECT_DIR: cwd };
  const description = entry.description.slice(0, MAX_DESCRIPTION).toWellFormed();
  const digest = digestOf(JSON.stringify([path, body.includes("CLAUDE_PROJECT_DIR") && variables]));
  const folder = join(store, digest.slice(0, 16));
  if (nameInPi(entry) === name) {
    const { text, taken } = fillIn(entry, variables, PI_ARGUMENTS);
    const file = join(folder, `${process.platform === "win32" ? name.replaceAll(":", "-") : name}.md`);
    return save(file, { description, "argument-hint": hintOf(entry) }, taken ? text : `${text}\n\n$ARGUMENTS`);
  }
  const note = `This skill's files are in ${dirname(path)}. Resolve its relative paths against that folder.`;
  const fields = { name, description, "disable-model-invocation": true };
  return save(join(folder, name, "SKILL.md"), fields, `${note}\n\n${fillIn(entry, variables).text}`);
}

function save(path: string, fields: Record<string, string | boolean>, body: string): string {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const content = ["---", ...lines, "---", body, ""].join("\n");
  if (existsSync(path) && readFileSync(path, "utf8") === content) return path;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Another pi may be reading it.
  writeFileSync(`${path}.${process.pid}`, content, { mode: 0o600 });
  renameSync(`${path}.${process.pid}`, path);
  return path;
}
