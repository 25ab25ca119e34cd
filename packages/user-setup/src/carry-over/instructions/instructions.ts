import type { TextContent } from "@mariozechner/pi-ai";
import type { BeforeAgentStartEvent, ExtensionContext, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { addSection, withSection } from "../../pi-versions.ts";
import type { Part, Shared, Survey } from "../part.ts";
import { type CarryOverCheck, label, listed, omissionRows } from "../report.ts";
import type { Kind } from "../settings.ts";
import { fileOf, missingFrom, OnDemand, sectionOf } from "./deliver.ts";
import { type Instruction, InstructionReader } from "./read-instructions.ts";

/** The instructions of one pi session. Each file is read once, so the prompt stays the same until `/reload`. */
export class Instructions implements Part {
  readonly #shared: Shared;
  readonly #onDemand = new OnDemand();
  #reader: InstructionReader | undefined;

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  addToPrompt(event: BeforeAgentStartEvent): { systemPrompt: string } | undefined {
    const section = sectionOf(missingFrom(event.systemPrompt, this.#always()));
    this.#shared.notices.omitted("instructions", this.#reader?.omissions ?? []);
    return section ? addSection(event, section) : undefined;
  }

  completePrompt(prompt: string): string {
    return withSection(prompt, sectionOf(missingFrom(prompt, this.#always())));
  }

  withoutPrompt(): string {
    return sectionOf(this.#always().filter(({ local }) => local));
  }

  addToResult(event: ToolResultEvent, ctx: ExtensionContext): Pick<ToolResultEvent, "content"> | undefined {
    const { place, notices } = this.#shared;
    const texts = this.#reader ? this.#onDemand.textsFor(event, fileOf(event, place), this.#reader, ctx) : [];
    notices.omitted("instructions", this.#reader?.omissions ?? []);
    const added = texts.map((text): TextContent => ({ type: "text", text }));
    return added.length > 0 ? { content: [...event.content, ...added] } : undefined;
  }

  startTurn(): void {
    this.#onDemand.startTurn();
  }

  check(): CarryOverCheck[] {
    const { place, isOn } = this.#shared;
    if (!isOn("instructions")) return [];
    const { files, omissions } = this.#read();
    const names = (always: boolean): string[] => [
      ...new Set(files.filter(({ appliesTo }) => !appliesTo === always).map(({ path }) => label(path, place))),
    ];
    const later = names(false).length > 0 ? ` With matching files: ${listed(names(false))}.` : "";
    const name = "Instructions";
    return [
      { result: "ok", name, detail: `In use: ${listed(names(true))}.${later}` },
      ...omissionRows(name, omissions, place),
    ];
  }

  survey(kinds: Kind[], ctx: ExtensionContext): Survey[] {
    if (!kinds.includes("instructions")) return [];
    const files = missingFrom(ctx.getSystemPrompt(), (this.#reader ?? new InstructionReader(this.#shared.place)).files);
    const text = sectionOf(files.filter(({ appliesTo }) => !appliesTo));
    return files.length > 0 ? [{ kind: "instructions", found: `${files.length} files`, text }] : [];
  }

  #read(): InstructionReader {
    this.#reader ??= new InstructionReader(this.#shared.place);
    return this.#reader;
  }

  /** The instructions that hold for all files. */
  #always(): Instruction[] {
    return this.#shared.isOn("instructions") ? this.#read().files.filter(({ appliesTo }) => !appliesTo) : [];
  }
}
