import { basename, dirname, join } from "node:path";
import type { TextContent } from "@mariozechner/pi-ai";
import type {
  BeforeAgentStartEvent,
  ExtensionAPI,
  ExtensionContext,
  ToolResultEvent,
} from "@mariozechner/pi-coding-agent";
import { realPathOf } from "../../files/folders.ts";
import { counted } from "../../files/text.ts";
import { isYes } from "../markdown.ts";
import type { Part, Shared, Survey } from "../part.ts";
import { type CarryOverCheck, label, listed, omissionRows } from "../report.ts";
import type { Kind } from "../settings.ts";
import { approvalOfImports, variableOf } from "./choices.ts";
import { addFiles, type ContextFile, hasFile, textOfFiles, withFiles } from "./context-files.ts";
import { missingFrom, OnDemand } from "./deliver.ts";
import { InstructionFiles } from "./find-instructions.ts";
import { type Recalled, recall, record } from "./memory.ts";
import type { Instruction } from "./read-instructions.ts";

/** The instructions and the auto memory of one pi session. Each file is read once, so the prompt stays the same. */
export class Instructions implements Part {
  readonly #pi: ExtensionAPI;
  readonly #shared: Shared;
  readonly #onDemand: OnDemand;
  /** The context files that pi finds by itself, whether or not this session has them. */
  readonly #pisOwn: ContextFile[];
  #files: InstructionFiles | undefined;
  #memory: Recalled | undefined;
  /** pi's prompt as the last run began, and what we added to it. */
  #last: { prompt: string; added: ContextFile[]; isStripped?: boolean } | undefined;

  constructor(pi: ExtensionAPI, shared: Shared, ctx: ExtensionContext) {
    const { options, place, isOn } = shared;
    this.#pi = pi;
    this.#shared = shared;
    this.#onDemand = new OnDemand(place);
    const found = isOn("instructions") || isOn("memory") ? options.contextFiles?.(ctx.cwd) : [];
    this.#pisOwn = found?.filter(({ content }) => content.trim()) ?? [];
  }

  addToPrompt(event: BeforeAgentStartEvent, ctx: ExtensionContext): { systemPrompt: string } | undefined {
    const { notices } = this.#shared;
    const prompt = event.systemPrompt;
    this.#last = { prompt, added: this.#additionsTo(prompt, ctx) };
    notices.omitted("instructions", this.#files?.omissions ?? []);
    for (const problem of this.#memory?.problems ?? []) notices.once(`Claude Code's memory: ${problem}`);
    if (this.#memory) record(this.#pi, this.#memory);
    return addFiles(event, this.#last.added);
  }

  completePrompt(prompt: string, ctx: ExtensionContext): string {
    return withFiles(prompt, this.#additionsTo(prompt, ctx));
  }

  withoutPrompt(ctx: ExtensionContext): string {
    if (this.#isRunStripped(ctx)) return "";
    const files = missingFrom("", this.#instructions()?.unreadByCli ?? []).map(asContextFile);
    return textOfFiles([...files, ...this.#index(ctx)]);
  }

  addToResult(event: ToolResultEvent, ctx: ExtensionContext): Pick<ToolResultEvent, "content"> | undefined {
    if (!this.#files || this.#isRunStripped(ctx)) return undefined;
    const texts = this.#onDemand.textsFor(event, this.#files, ctx);
    this.#shared.notices.omitted("instructions", this.#files.omissions);
    const added = texts.map((text): TextContent => ({ type: "text", text }));
    return added.length > 0 ? { content: [...event.content, ...added] } : undefined;
  }

  startTurn(ctx: ExtensionContext): void {
    // Now every extension has had its say. After a change of tools, pi may report a prompt that the run does not use.
    if (this.#last) this.#last.isStripped = this.#isRunStripped(ctx);
    this.#onDemand.startTurn();
    const { isOn, notices } = this.#shared;
    // A subagent does this on purpose, and has nobody to tell.
    if (this.#last?.isStripped && ctx.hasUI && (isOn("instructions") || isOn("memory")))
      notices.once(
        "Claude Code's instructions and memory are left out, since an extension took out pi's context files.",
      );
  }

  check(ctx: ExtensionContext): CarryOverCheck[] {
    const { isOn } = this.#shared;
    const isStripped = this.#isRunStripped(ctx);
    const rowsOf = (name: string, rows: (name: string) => CarryOverCheck[]): CarryOverCheck[] =>
      isStripped ? [{ result: "note", name, detail: "Left out, since pi's own context files are too." }] : rows(name);
    return [
      ...(isOn("instructions") ? rowsOf("Instructions", (name) => this.#instructionRows(name)) : []),
      ...(isOn("memory") ? rowsOf("Memory", (name) => this.#memoryRows(name, ctx)) : []),
    ];
  }

  survey(kinds: Kind[], ctx: ExtensionContext): Survey[] {
    const { options } = this.#shared;
    if (this.#isRunStripped(ctx)) return [];
    const isReplaced = options.settings().replacesPrompt && ctx.model?.provider === options.provider;
    const prompt = isReplaced ? "" : (this.#last?.prompt ?? ctx.getSystemPrompt());
    const surveys: Survey[] = [];
    const files = kinds.includes("instructions") ? (this.#files ?? this.#find()) : undefined;
    const always = missingFrom(prompt, (isReplaced ? files?.unreadByCli : files?.atStart) ?? []);
    const total = always.length + missingFrom(prompt, files?.later ?? []).length;
    if (total > 0)
      surveys.push({
        kind: "instructions",
        found: counted(total, "file"),
        text: textOfFiles(always.map(asContextFile), prompt),
      });
    const index = kinds.includes("memory") ? (this.#memory ?? recall(this.#shared, ctx)).index : undefined;
    if (index?.content)
      surveys.push({ kind: "memory", found: counted(index.files, "file"), text: textOfFiles([index], prompt) });
    return surveys;
  }

  #instructionRows(name: string): CarryOverCheck[] {
    const { place } = this.#shared;
    const files = this.#instructions();
    if (!files) return [{ result: "note", name, detail: "None in use, since CLAUDE_CODE_DISABLE_CLAUDE_MDS is set." }];
    const names = (some: Instruction[]): string => listed([...new Set(some.map(({ path }) => label(path, place)))]);
    const later = files.later.length > 0 ? ` With matching files: ${names(files.later)}.` : "";
    return [
      { result: "ok", name, detail: `In use: ${names(files.atStart)}.${later}` },
      ...omissionRows(name, files.omissions, place),
    ];
  }

  #memoryRows(name: string, ctx: ExtensionContext): CarryOverCheck[] {
    const { index, problems, isTurnedOff } = this.#memory ?? recall(this.#shared, ctx);
    const notes = isTurnedOff ? ["None in use, since it is turned off for Claude Code.", ...problems] : problems;
    const detail = index?.content
      ? `In use: MEMORY.md. Its folder has ${counted(index.files, "file")}.`
      : "Claude Code had none for this project when the session began.";
    return [
      ...(index ? [{ result: "ok" as const, name, detail }] : []),
      ...notes.map((note) => ({ result: "note" as const, name, detail: note })),
    ];
  }

  /** What a prompt lacks. Each goes ahead of the next file that pi has read by itself, which keeps Claude Code's order. */
  #additionsTo(prompt: string, ctx: ExtensionContext): ContextFile[] {
    if (this.#isStripped(prompt)) return [];
    const { atStart = [], order = [] } = this.#instructions() ?? {};
    const own = new Map<unknown, string>(
      this.#pisOwn.map(({ path }) => [join(realPathOf(dirname(path)), basename(path)), path]),
    );
    // A file that was edited after pi read it would otherwise arrive in both versions.
    const sent = this.#pisOwn.filter(({ content }) => prompt.includes(content)).map(({ path }) => realPathOf(path));
    const unsent = atStart.filter(({ realPath }) => !sent.includes(realPath));
    const files = missingFrom(prompt, unsent).map((file) => {
      const next = order.slice(order.indexOf(file)).find((each) => own.has(each));
      return { ...asContextFile(file), before: own.get(next) };
    });
    return [...files, ...this.#index(ctx).filter(({ content }) => !prompt.includes(content))];
  }

  /** Whether a program or another extension has taken the context files out of a prompt. */
  #isStripped(prompt: string, added: ContextFile[] = []): boolean {
    // pi-subagents sets this for a child, and cuts the prompt before we see it, even if pi itself has no such file.
    if (this.#shared.options.env.PI_SUBAGENT_INHERIT_PROJECT_CONTEXT === "0") return true;
    const expected = [...this.#pisOwn, ...added];
    return expected.length > 0 && !expected.some((file) => hasFile(prompt, file));
  }

  #isRunStripped(ctx: ExtensionContext): boolean {
    return this.#last?.isStripped ?? this.#isStripped(ctx.getSystemPrompt(), this.#last?.added);
  }

  #instructions(): InstructionFiles | undefined {
    if (this.#shared.isOn("instructions")) this.#files ??= this.#find();
    return this.#files;
  }

  #find(): InstructionFiles | undefined {
    if (isYes(variableOf("CLAUDE_CODE_DISABLE_CLAUDE_MDS", this.#shared))) return undefined;
    let answer: { isApproved?: boolean } | undefined;
    return new InstructionFiles(this.#shared.place, () => {
      answer ??= { isApproved: approvalOfImports(this.#shared) };
      return answer.isApproved;
    });
  }

  #index(ctx: ExtensionContext): ContextFile[] {
    if (this.#shared.isOn("memory")) this.#memory ??= recall(this.#shared, ctx);
    return this.#memory?.index?.content ? [this.#memory.index] : [];
  }
}

function asContextFile({ path, text }: Instruction): ContextFile {
  return { path, content: text };
}
