import { basename, dirname, join } from "node:path";
import type { ExtensionContext, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { foldersUp, isInside, realPathOf } from "../../files/folders.ts";
import { pathOpenedBy } from "../../files/spellings.ts";
import { textOf } from "../../files/text.ts";
import { isCalledByScript } from "../../pi-versions.ts";
import type { Place } from "../settings.ts";
import type { InstructionFiles } from "./find-instructions.ts";
import type { Instruction } from "./read-instructions.ts";

/** Those that a prompt lacks, each text once. pi reads some of the same files, and users keep copies of them for pi. */
export function missingFrom(prompt: string, files: Instruction[]): Instruction[] {
  const lines = plain(prompt);
  const has = (text: string): boolean => lines.includes(plain(text));
  const texts = new Set<string>();
  return files.filter(({ text, source }) => !texts.has(text) && texts.add(text) && !has(source) && !has(text));
}

function plain(text: string): string {
  const lines = text
    .replaceAll("\ufeff", "")
    .trim()
    .split(/\r\n?|\n/);
  return `\n${lines.map((line) => line.trim()).join("\n")}\n`;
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

/** The file that a call of pi's `read`, `edit` or `write` has worked on, with no link among its folders. */
export function fileOf(event: ToolResultEvent, place: Place): string | undefined {
  const path = event.isError ? undefined : pathOf(event, place);
  return path && join(realPathOf(dirname(path)), basename(path));
}

/** The path that such a call names, even one that failed. Claude Code follows no link below the working folder. */
function pathOf({ toolName, input }: ToolResultEvent, place: Place): string | undefined {
  if (!["read", "edit", "write"].includes(toolName) || typeof input.path !== "string") return undefined;
  try {
    const path = pathOpenedBy(toolName, input.path, place);
    const entry = foldersUp(dirname(path)).findLast((folder) => isInside(place.cwd, realPathOf(folder)));
    return entry ? join(realPathOf(entry), path.slice(entry.length)) : path;
  } catch {
    // A file URL that pi cannot open either.
    return undefined;
  }
}

/**
 * Instructions that are for some files only. They follow the result of the first call that works on such a file, so the
 * system prompt and the prompt cache stay as they are.
 */
export class OnDemand {
  readonly #place: Place;
  /** Added in this turn, and not yet in the session. */
  readonly #added = new Set<string>();
  readonly #calls: { path: string; hasFailed: boolean }[] = [];

  constructor(place: Place) {
    this.#place = place;
  }

  startTurn(): void {
    this.#added.clear();
  }

  /** The texts to add to a result. */
  textsFor(event: ToolResultEvent, files: InstructionFiles, ctx: ExtensionContext): string[] {
    const path = pathOf(event, this.#place);
    if (path) this.#calls.push({ path, hasFailed: event.isError });
    // The result of a call that a script made goes to the script. The model sees the script's own result.
    if (isCalledByScript(event)) return [];
    const due = this.#calls.splice(0).flatMap((call) => files.dueFor(call.path, call.hasFailed));
    if (due.length === 0) return [];
    const results = [...resultTexts(ctx), textOf(event.content)];
    const known = new Set([...results, ...this.#added]);
    // The model may have read the file of instructions itself.
    const wasRead = ({ source }: Instruction): boolean =>
      results.some((text) => text.length < 2 * source.length + 100 && plain(text) === plain(source));
    const blocks = missingFrom([ctx.getSystemPrompt(), ...files.atStart.map(({ text }) => text)].join("\n"), due)
      .filter((file) => !known.has(blockOf(file)) && !wasRead(file))
      .map(blockOf);
    for (const block of blocks) this.#added.add(block);
    return blocks;
  }
}
