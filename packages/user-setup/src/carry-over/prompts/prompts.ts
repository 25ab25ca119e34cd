import { join } from "node:path";
import type {
  ExtensionAPI,
  ExtensionContext,
  InputEvent,
  InputEventResult,
  ToolResultEvent,
} from "@mariozechner/pi-coding-agent";
import { afterStart } from "../../setup.ts";
import { fileOf } from "../instructions/deliver.ts";
import { STORE } from "../offer.ts";
import type { Part, Shared, Survey } from "../part.ts";
import { type CarryOverCheck, listed, omissionRows } from "../report.ts";
import type { Kind } from "../settings.ts";
import { Catalog } from "./catalog.ts";
import { Expander, limitsOf } from "./expander.ts";
import { findPrompts, type Prompt } from "./find-prompts.ts";

const TITLES: Record<Prompt["kind"], string> = { skills: "Skills", commands: "Commands" };
const KINDS = ["skills", "commands"] as const;

/** The skills and commands of one pi session. */
export class Prompts implements Part {
  readonly #shared: Shared;
  readonly #catalog: Catalog;
  readonly #expander: Expander;

  constructor(pi: ExtensionAPI, shared: Shared) {
    this.#shared = shared;
    this.#catalog = new Catalog(pi, shared.place, join(shared.options.agentDir, STORE));
    this.#expander = new Expander(pi, shared);
  }

  async discover(ctx: ExtensionContext): Promise<{ skillPaths: string[]; promptPaths: string[] }> {
    const { options, notices, isOn } = this.#shared;
    const trusted = options.trustsProject(ctx);
    const files = (kind: Prompt["kind"]): string[] => (isOn(kind) ? this.#catalog.discover(kind, trusted) : []);
    const paths = { skillPaths: files("skills"), promptPaths: files("commands") };
    const { skills, commands } = this.#catalog.found;
    const omissions = [...skills.omissions, ...commands.omissions];
    afterStart(options.signal, async () => notices.omitted("skills and commands", omissions));
    return paths;
  }

  async expand({ text, source }: InputEvent, ctx: ExtensionContext): Promise<InputEventResult | undefined> {
    // As with pi's own templates, what an extension sends is plain text.
    const [, name, typed = ""] = (source !== "extension" && /^\/(\S+)\s*([\s\S]*)$/.exec(text)) || [];
    const prompt = name ? this.#catalog.named(name) : undefined;
    return prompt && this.#expander.typed(prompt, typed, ctx);
  }

  async addToResult(
    event: ToolResultEvent,
    ctx: ExtensionContext,
  ): Promise<Pick<ToolResultEvent, "content"> | undefined> {
    const file = event.toolName === "read" ? fileOf(event, this.#shared.place) : undefined;
    const skill = file?.endsWith("SKILL.md") ? this.#catalog.skillAt(file) : undefined;
    return skill && this.#expander.chosen(skill, event, ctx);
  }

  withoutPrompt(): string {
    return this.#catalog.describeSkills();
  }

  check(): CarryOverCheck[] {
    const { place, isOn } = this.#shared;
    return KINDS.filter(isOn).flatMap((kind): CarryOverCheck[] => {
      const { prompts, omissions } = this.#catalog.found[kind];
      const name = TITLES[kind];
      const limits = prompts.flatMap((prompt) => limitsOf(prompt) ?? []);
      return [
        { result: "ok", name, detail: `In use: ${listed(prompts.map((prompt) => `/${prompt.name}`))}.` },
        ...(limits.length > 0 ? [{ result: "note" as const, name, detail: listed(limits, " ") }] : []),
        ...omissionRows(name, omissions, place),
      ];
    });
  }

  survey(kinds: Kind[], ctx: ExtensionContext): Survey[] {
    const { place, options } = this.#shared;
    return KINDS.filter((kind) => kinds.includes(kind)).flatMap((kind) => {
      const { prompts } = findPrompts(kind, place, options.trustsProject(ctx));
      const text = kind === "skills" ? this.#catalog.describeSkills() : "";
      return prompts.length > 0 ? { kind, found: `${prompts.length} ${kind}`, text } : [];
    });
  }
}
