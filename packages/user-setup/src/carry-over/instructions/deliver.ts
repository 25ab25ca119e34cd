import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Instruction } from "./read-instructions.ts";

export const SECTION = "user_instructions";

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

/** Adds a section as pi 1.10 does. */
export function withSection(prompt: string, section: string): string {
  return section ? `${prompt}\n\n<${SECTION}>\n${section}\n</${SECTION}>` : prompt;
}

export function blockOf({ path, text }: Instruction): string {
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
