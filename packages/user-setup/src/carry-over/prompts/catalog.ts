import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { realPathOf } from "../../files/folders.ts";
import { digestOf, printable } from "../../files/text.ts";
import { isYes, strictFields } from "../markdown.ts";
import type { ParseFrontmatter, Place } from "../settings.ts";
import { fillIn } from "./fill-in.ts";
import { type FoundPrompts, findPrompts, type Prompt } from "./find-prompts.ts";

/** pi's interface takes these before any extension sees them, and does not list them to extensions. */
const PI_COMMANDS =
  "bug changelog clone compact copy debug export fork hotkeys import login logout model name new quit radius reload resume scoped-models session settings share thinking tree trust".split(
    " ",
  );

/** The skills and commands that pi has been given. pi lists them, and we fill in their arguments. */
export class Catalog {
  readonly found: Record<Prompt["kind"], FoundPrompts> = {
    skills: { prompts: [], omissions: [] },
    commands: { prompts: [], omissions: [] },
  };
  readonly #pi: ExtensionAPI;
  readonly #place: Place;
  readonly #store: string;
  /** By the file from which pi lists each. */
  readonly #listed = new Map<string, Prompt>();

  constructor(pi: ExtensionAPI, place: Place, store: string) {
    this.#pi = pi;
    this.#place = place;
    this.#store = store;
  }

  /** Reads one kind, and returns the files for pi to list. Skills come first, since they outrank commands. */
  discover(kind: Prompt["kind"], trusted: boolean): string[] {
    const { prompts, omissions } = findPrompts(kind, this.#place, trusted);
    const pis = new Map(this.#pi.getCommands().map(({ name, sourceInfo }) => [name, sourceInfo.path]));
    const files = new Map<string, Prompt>();
    for (const prompt of prompts) {
      const { name, path } = prompt;
      const taken = pis.get(kind === "skills" ? `skill:${name}` : name);
      const omit = (reason: string, expected?: true): void => void omissions.push({ path, reason, expected });
      if (taken && (this.#listed.has(taken) || realPathOf(taken) === realPathOf(path))) files.set(taken, prompt);
      else if (taken || (kind === "commands" && PI_COMMANDS.includes(name))) omit("pi has one of that name", true);
      else if (kind === "commands" && this.#skill(name)) omit("a skill of that name comes first", true);
      else {
        try {
          files.set(fileForPi(prompt, this.#variables(), this.#store, this.#place.parseFrontmatter), prompt);
        } catch (error) {
          omit(`its copy for pi cannot be written (${(error as NodeJS.ErrnoException).code})`);
        }
      }
    }
    for (const [file, prompt] of files) this.#listed.set(file, prompt);
    this.found[kind] = { prompts: [...files.values()], omissions };
    return [...files.keys()];
  }

  /** The skill that pi lists from this file. */
  skillAt(file: string): Prompt | undefined {
    return [...this.#listed].find(
      ([path, { kind }]) => kind === "skills" && realPathOf(path) === realPathOf(file),
    )?.[1];
  }

  /** The one of ours that `/name` starts. A skill also answers to `/skill:name`. */
  named(name: string): Prompt | undefined {
    const command = this.#pi.getCommands().find((each) => each.name === name);
    // pi names a command after its file, so on Windows it lists `git:fix` as `git-fix`. Claude Code's name works too.
    const own = this.found.commands.prompts.find((each) => each.name === name);
    return own ?? (command ? this.#listed.get(command.sourceInfo.path) : this.#skill(name));
  }

  /** For a model that does not get pi's system prompt, which lists the skills. */
  describeSkills(): string {
    const lines = [...this.#listed]
      .filter(([, { kind, fields }]) => kind === "skills" && !isYes(fields["disable-model-invocation"]))
      .map(([file, prompt]) => `- ${file}: ${descriptionOf(prompt)}`);
    return lines.length > 0 ? ["Skills. When a task fits one, read its file and follow it.", ...lines].join("\n") : "";
  }

  #skill(name: string): Prompt | undefined {
    const skills = this.found.skills.prompts;
    return skills.find((skill) => skill.name === name) ?? skills.find(({ path }) => basename(dirname(path)) === name);
  }

  #variables(): Record<string, string> {
    return { CLAUDE_PROJECT_DIR: this.#place.cwd };
  }
}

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
  const digest = digestOf(JSON.stringify([path, body.includes("CLAUDE_PROJECT_DIR") && variables]));
  const folder = join(store, digest.slice(0, 16));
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

function descriptionOf({ name, fields, body }: Prompt): string {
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
