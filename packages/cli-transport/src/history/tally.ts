// Three ways to tell whether a history has arrived whole: the CLI's own count of what it has loaded, its copy of the
// transcript, and the number of tokens that the service has read.
import { type ContentBlock, contentBlocks, type TranscriptEntry, type Usage } from "@pi-claude/wire-protocol";
import type { Entry } from "./entries.ts";

/** The size of a history by kind of content, in the CLI's measure and under its names. */
type Tally = Map<string, number>;

/** The response to `get_context_usage`. */
export interface ContextUsage {
  messageBreakdown?: { attachmentsByType?: { name: string; tokens: number }[]; [kind: string]: unknown };
  /** The CLAUDE.md files that it will send. */
  memoryFiles?: { tokens: number }[];
}

const KINDS = ["userMessageTokens", "assistantMessageTokens", "toolCallTokens", "toolResultTokens"] as const;
const MARGIN_WORDS = 500;

export function tallyOf(entries: Entry[]): Tally {
  const tally: Tally = new Map();
  const add = (kind: string, part: unknown): unknown =>
    tally.set(kind, (tally.get(kind) ?? 0) + Math.round(JSON.stringify(part).length / 4));
  for (const entry of entries) {
    // Notes are left out: they are the CLI's own, and losing one costs only the cache.
    if (entry.type === "change") add((entry.line.attachment as { type: string }).type, entry.line.attachment);
    else if (entry.type !== "note" && !isEmptyReply(entry))
      for (const block of entry.content) add(kindOf(entry.type, block), block);
  }
  return tally;
}

/** The CLI drops these. The words are what it writes itself in place of none. */
function isEmptyReply({ type, content }: Extract<Entry, { content: unknown }>): boolean {
  return (
    type === "assistant" && content.every((one) => one.type === "text" && /^\s*(?:\(no content\))?\s*$/.test(one.text))
  );
}

function kindOf(speaker: "user" | "assistant", { type }: ContentBlock): (typeof KINDS)[number] {
  if (type === "tool_use") return "toolCallTokens";
  return type === "tool_result" ? "toolResultTokens" : `${speaker}MessageTokens`;
}

/** Undefined if the CLI has given no count that we can read. */
export function countedTally({ messageBreakdown: breakdown }: ContextUsage): Tally | undefined {
  if (!KINDS.every((kind) => typeof breakdown?.[kind] === "number")) return undefined;
  const attachments = (breakdown?.attachmentsByType ?? []).map(({ name, tokens }) => [name, tokens] as const);
  return new Map([...KINDS.map((kind) => [kind, breakdown?.[kind] as number] as const), ...attachments]);
}

export function fallsShort(found: Tally, given: Tally): boolean {
  return [...given].some(([kind, size]) => (found.get(kind) ?? 0) < size);
}

/** Whether the mirror of the transcript lacks part of the turns that were sent on stdin. */
export function mirrorLacks(mirrored: TranscriptEntry[], sent: Entry[]): boolean {
  const turns = mirrored.flatMap(({ type, message }): Entry[] =>
    type === "user" || type === "assistant" ? [{ type, content: contentBlocks(message as { content: string }) }] : [],
  );
  return fallsShort(tallyOf(turns), tallyOf(sent));
}

/**
 * Whether the service has read too few tokens for the request to have held this history. No word takes less than a
 * token, so this has room to spare, and notices only a large loss.
 */
export function usageLacks(usage: Usage | undefined, entries: Entry[]): boolean {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens } = usage ?? {};
  const read = (input_tokens ?? 0) + (cache_read_input_tokens ?? 0) + (cache_creation_input_tokens ?? 0);
  const texts = entries.flatMap((entry) => ("content" in entry ? entry.content.flatMap(textsOf) : []));
  const mostWords = 2 * read + MARGIN_WORDS;
  // Nearly always the length settles it, which saves counting the words.
  if (read === 0 || texts.reduce((length, text) => length + text.length, 0) < 4 * mostWords) return false;
  return texts.reduce((words, text) => words + (text.match(/\S+/g)?.length ?? 0), 0) > mostWords;
}

function textsOf(block: ContentBlock): string[] {
  if (block.type === "tool_result") return contentBlocks({ content: block.content ?? "" }).flatMap(textsOf);
  return block.type === "text" ? [block.text] : [];
}
