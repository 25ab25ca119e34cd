import { basename, dirname, join, resolve } from "node:path";
import type { ExtensionContext, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { realPathOf } from "../../files/read-text.ts";
import type { Place } from "../types.ts";
import { blockOf, missingFrom, resultTexts } from "./deliver.ts";
import type { InstructionReader } from "./read-instructions.ts";

/** The file that a call of pi's `read`, `edit` or `write` has worked on. */
export function fileOf({ toolName, input, isError }: ToolResultEvent, { cwd, home }: Place): string | undefined {
  if (isError || !["read", "edit", "write"].includes(toolName) || typeof input.path !== "string") return undefined;
  const path = resolve(
    cwd,
    input.path.replace(/^@/, "").replace(/^~(?=\/)/, () => home),
  );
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
    if ("parentToolCallId" in event && event.parentToolCallId) return [];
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
