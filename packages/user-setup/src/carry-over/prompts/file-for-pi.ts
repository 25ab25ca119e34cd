import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { printable } from "../../files/printable.ts";
import { isYes, strictFields } from "../frontmatter.ts";
import type { ParseFrontmatter } from "../types.ts";
import { fillIn } from "./fill-in.ts";
import type { Prompt } from "./find-prompts.ts";

const MAX_DESCRIPTION = 1024;
/** pi counts a template's arguments from 1, and Claude Code from 0. */
const PI_ARGUMENTS = { all: "$ARGUMENTS", each: Array.from({ length: 9 }, (_, index) => `$${index + 1}`) };

/**
 * The file from which pi lists a skill or command. That is the skill's own if pi reads it as Claude Code does. Otherwise
 * it is a copy in pi's format, in `store`. Its path is the same in each session, since the system prompt holds it.
 */
export function fileForPi(
  prompt: Prompt,
  variables: Record<string, string>,
  store: string,
  parse: ParseFrontmatter,
): string {
  const { kind, name, path, fields, body } = prompt;
  const description = descriptionOf(prompt);
  const folder = join(
    store,
    createHash("sha256")
      .update(JSON.stringify([path, body.includes("CLAUDE_PROJECT_DIR") && variables]))
      .digest("hex")
      .slice(0, 16),
  );
  const fileName = process.platform === "win32" ? name.replaceAll(":", "-") : name;
  if (kind === "commands") {
    const hint = fields["argument-hint"];
    // Unquoted, the usual `[file]` is a list in YAML.
    const shown = Array.isArray(hint) ? `[${hint.join(", ")}]` : typeof hint === "string" ? hint : "";
    const { text, taken } = fillIn(prompt, variables, PI_ARGUMENTS);
    const content = taken ? text : `${text}\n\n$ARGUMENTS`;
    return save(join(folder, `${fileName}.md`), { description, "argument-hint": printable(shown) }, content);
  }

  const hidden = isYes(fields["disable-model-invocation"]);
  const { text } = fillIn(prompt, variables);
  const read = strictFields(readFileSync(path, "utf8"), parse);
  const isSame =
    text === body &&
    (read?.name ?? basename(dirname(path))) === name &&
    typeof read?.description === "string" &&
    oneLine(read.description) === description &&
    (read["disable-model-invocation"] === true) === hidden;
  if (isSame) return path;
  const content = `This skill's files are in ${dirname(path)}. Resolve its relative paths against that folder.\n\n${text}`;
  return save(join(folder, fileName, "SKILL.md"), { name, description, "disable-model-invocation": hidden }, content);
}

export function descriptionOf({ name, fields, body }: Prompt): string {
  const [description, when] = [fields.description, fields.when_to_use].map((value) =>
    typeof value === "string" ? value.trim() : "",
  );
  const text = oneLine(`${description || body.split("\n", 1)[0]?.replace(/^#+/, "") || name} ${when}`);
  return text.slice(0, MAX_DESCRIPTION).toWellFormed();
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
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
