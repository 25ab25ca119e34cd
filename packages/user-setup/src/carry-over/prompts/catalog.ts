import { basename, dirname } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { realPathOf } from "../../files/read-text.ts";
import { isYes } from "../frontmatter.ts";
import type { Place } from "../types.ts";
import { descriptionOf, fileForPi } from "./file-for-pi.ts";
import { fillIn, parseArguments } from "./fill-in.ts";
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

  /** What the model gets for `/name arguments`, if that is one of ours. A skill also answers to `/skill:name`. */
  expand(input: string, ctx: ExtensionContext): { prompt: Prompt; text: string } | undefined {
    const [, name, typed = ""] = /^\/(\S+)\s*([\s\S]*)$/.exec(input) ?? [];
    if (!name) return undefined;
    const command = this.#pi.getCommands().find((each) => each.name === name);
    const prompt = command ? this.#listed.get(command.sourceInfo.path) : this.#skill(name);
    if (!prompt) return undefined;
    const args = parseArguments(typed.trim());
    const variables = {
      ...this.#variables(),
      CLAUDE_SESSION_ID: ctx.sessionManager.getSessionId(),
      CLAUDE_EFFORT: this.#pi.getThinkingLevel(),
    };
    const { text, taken } = fillIn(prompt, variables, args);
    const rest = args.all && !taken ? `\n\nARGUMENTS: ${args.all}` : "";
    if (prompt.kind === "commands") return { prompt, text: text + rest };
    // pi's own form, which its interface folds away.
    const heading = `<skill name="${prompt.name}" location="${prompt.path}">\nReferences are relative to ${dirname(prompt.path)}.`;
    return { prompt, text: `${heading}\n\n${text}\n</skill>${rest}` };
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
