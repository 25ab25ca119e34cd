import { basename, dirname, join } from "node:path";
import type { ExtensionContext, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { realPathOf, resolveFrom } from "../../files/folders.ts";
import { isCalledByScript } from "../../pi-versions.ts";
import type { Place } from "../settings.ts";
import type { Instruction, InstructionReader } from "./read-instructions.ts";

const HEADING = "Further instructions of the user and the project. Where two disagree, the later one holds.";

/** Those that a prompt lacks, each text once. pi reads some of the same files, and users keep copies of them for pi. */
export function missingFrom(prompt: string, files: Instruction[]): Instruction[] {
  const plain = (text: string): string =>
    `\n${text
      .replaceAll("\ufeff", "")
      .split(/\r\n?|\n/)
      .map((line) => line.trim())
      .join("\n")}\n`;
  const lines = plain(prompt);
  const has = (text: string): boolean => lines.includes(plain(text));
  const texts = new Set<string>();
  return files.filter(({ text, source }) => !texts.has(text) && texts.add(text) && !has(source) && !has(text));
}

/** The content of our section of the system prompt. Empty when there is nothing to add. */
export function sectionOf(files: Instruction[]): string {
  return files.length > 0 ? [HEADING, ...files.map(blockOf)].join("\n\n") : "";
}

function blockOf({ path, text }: Instruction): string {
  return `<instructions path=${JSON.stringify(path)}>\n${text}\n</instructions>`;
}

/** The texts in the tool results that the model still sees: those of this branch that no compaction has replaced. */
export function resultTexts(ctx: ExtensionContext): Set<string> {
  const branch = ctx.sessionManager.getBranch();
  const compaction = branch.findLast((entry) => entry.type === "compaction");
  const first = branch.findIndex((entry) => entry === compaction || entry.id === compaction?.firstKeptEntryId);
  const blocks = branch
    .slice(Math.max(first, 0))
    .flatMap((entry) => (entry.type === "message" && entry.message.role === "toolResult" ? entry.message.content : []));
  return new Set(blocks.flatMap((block) => (block.type === "text" ? block.text : [])));
}

/** The file that a call of pi's `read`, `edit` or `write` has worked on. */
export function fileOf({ toolName, input, isError }: ToolResultEvent, { cwd, home }: Place): string | undefined {
  if (isError || !["read", "edit", "write"].includes(toolName) || typeof input.path !== "string") return undefined;
  const path = resolveFrom(cwd, input.path.replace(/^@/, ""), home);
  return join(realPathOf(dirname(path)), basename(path));
}

/**
 * Instructions that are for some files only. They follow the result of the first call that works on such a file, so the
 * system prompt and the prompt cache stay as they are.
 */
export class OnDemand {
  /** Added in this turn, and not yet in the session. */
  readonly #added = new Set<string>();
  readonly #files: string[] = [];

  startTurn(): void {
    this.#added.clear();
  }

  /** The texts to add to a result. */
  textsFor(
    event: ToolResultEvent,
    file: string | undefined,
    reader: InstructionReader,
    ctx: ExtensionContext,
  ): string[] {
    if (file) this.#files.push(file);
    // The result of a call that a script made goes to the script. The model sees the script's own result.
    if (isCalledByScript(event)) return [];
    const files = this.#files.splice(0);
    for (const each of files) reader.readDownTo(each);
    const due = reader.files.filter(({ appliesTo }) => appliesTo && files.some(appliesTo));
    if (due.length === 0) return [];
    const always = reader.files.flatMap(({ appliesTo, text }) => (appliesTo ? [] : text));
    const known = new Set([...resultTexts(ctx), ...this.#added]);
    const blocks = missingFrom([ctx.getSystemPrompt(), ...always].join("\n"), due)
      .map(blockOf)
      .filter((block) => !known.has(block));
    for (const block of blocks) this.#added.add(block);
    return blocks;
  }
}
