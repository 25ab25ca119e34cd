import { createReadStream } from "node:fs";
import type { ImageContent, TextContent } from "@mariozechner/pi-ai";

/** The fields that are read of a line in a session file of Claude Code's. */
export interface Line {
  type: string;
  subtype?: string;
  uuid?: string;
  parentUuid?: string | null;
  /** On a compaction, whose `parentUuid` is null: the line that it followed. */
  logicalParentUuid?: string;
  timestamp?: string;
  cwd?: string;
  /** Part of a subagent's thread. */
  isSidechain?: boolean;
  /** Written by Claude Code, though in the user's name. */
  isMeta?: boolean;
  isCompactSummary?: boolean;
  /** On the text of a skill: the call that loaded it. */
  sourceToolUseID?: string;
  message?: { id?: string; model?: string; content?: string | Block[] };
  attachment?: { type?: string; commandMode?: string; prompt?: string | Block[] };
  compactMetadata?: { preTokens?: number; preservedSegment?: { headUuid?: string } };
  customTitle?: string;
  aiTitle?: string;
  summary?: string;
  lastPrompt?: string;
}

export interface Block {
  type: string;
  text?: string;
  source?: { type?: string; media_type?: string; data?: string };
  id?: string;
  name?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  content?: string | Block[];
  is_error?: boolean;
}

export interface Transcript {
  /** The live branch, from the first line to the last, through each compaction. */
  branch: Line[];
  /** By the id of their call. The results of parallel calls hang beside the branch, not on it. */
  results: Map<string, Block>;
  damagedLines: number;
}

export async function readSession(path: string, signal?: AbortSignal): Promise<Transcript> {
  const lines: Line[] = [];
  const results = new Map<string, Block>();
  let damagedLines = 0;
  for await (const { text, ended } of linesOf(path, signal)) {
    const line = parseLine(text);
    // Claude Code may still be writing the last line.
    if (!line && ended && text.trim()) damagedLines++;
    if (!line?.uuid || line.isSidechain) continue;
    lines.push(withoutBulk(line));
    for (const block of blocksOf(line.message?.content)) if (block.tool_use_id) results.set(block.tool_use_id, block);
  }
  return { branch: liveBranch(lines), results, damagedLines };
}

/** A rewind leaves the abandoned lines in the file. The branch in use is the one that was written to last. */
function liveBranch(lines: Line[]): Line[] {
  const places = new Map<string | undefined, number>();
  for (const [at, { uuid }] of lines.entries()) if (!places.has(uuid)) places.set(uuid, at);
  const live = new Set<Line>();
  let at = lines.findLastIndex(({ type }) => type === "user" || type === "assistant");
  for (let line = lines[at]; line; line = lines[at]) {
    live.add(line);
    const parent = line.parentUuid ?? line.logicalParentUuid;
    if (!parent) break;
    // If the parent's line was damaged, the line before stands in for it.
    at = Math.min(places.get(parent) ?? at, at - 1);
  }
  const firstCopies = lines.filter((line, at) => live.has(line) || places.get(line.uuid) === at);
  return withWholeReplies(live, firstCopies);
}

/** The branch goes on from the call that ended last. Later calls of its reply, and a skill's text, hang beside it. */
function withWholeReplies(live: Set<Line>, lines: Line[]): Line[] {
  const ids = new Set<string | undefined>();
  return lines.filter((line) => {
    const owner = line.message?.id ?? line.sourceToolUseID;
    if (!live.has(line) && !(owner && ids.has(owner))) return false;
    for (const { id } of [line.message ?? {}, ...blocksOf(line.message?.content)]) ids.add(id);
    return true;
  });
}

/** Most of a file is further copies of tool output, and notes, which need not stay in memory. */
function withoutBulk(line: Line): Line {
  const { toolUseResult: _output, rendered: _note, attachment, ...rest } = line as Line & Record<string, unknown>;
  return attachment?.type === "queued_command" ? { ...rest, attachment } : rest;
}

/** `readline` would also end a line at a U+2028 inside a string. */
async function* linesOf(path: string, signal?: AbortSignal): AsyncGenerator<{ text: string; ended: boolean }> {
  let text = "";
  for await (const chunk of createReadStream(path, { encoding: "utf8", highWaterMark: 2 ** 20, signal })) {
    const [rest = "", ...later] = (chunk as string).split("\n");
    text += rest;
    for (const next of later) {
      yield { text: text.trim(), ended: true };
      text = next;
    }
  }
  yield { text: text.trim(), ended: false };
}

/** Undefined for a damaged line. */
export function parseLine(text: string): Line | undefined {
  try {
    const line = JSON.parse(text);
    return typeof line.type === "string" ? line : undefined;
  } catch {
    return undefined;
  }
}

export function blocksOf(content: string | Block[] | undefined): Block[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter((block) => typeof block?.type === "string") : [];
}

const REMINDER = { start: "<system-reminder>", end: "</system-reminder>" };

/** What a user or a tool said, in pi's form, without the reminders that Claude Code added. */
export function convertContent(content: string | Block[] | undefined): (TextContent | ImageContent)[] {
  return blocksOf(content).flatMap(({ type, text: given, source }): (TextContent | ImageContent)[] => {
    if (type === "image" && source?.data && source.media_type) {
      return [{ type: "image", data: source.data, mimeType: source.media_type }];
    }
    if (type === "image" || type === "document") return [{ type: "text", text: `[The ${type} was not imported]` }];
    const text = type === "text" && typeof given === "string" ? withoutReminders(given) : "";
    return text.trim() ? [{ type: "text", text }] : [];
  });
}

/** Claude Code puts them at the end. One in the middle belongs to the text, such as a file that was read. */
function withoutReminders(given: string): string {
  let text = given;
  while (text.trimEnd().endsWith(REMINDER.end) && text.includes(REMINDER.start)) {
    text = text.slice(0, text.lastIndexOf(REMINDER.start)).trimEnd();
  }
  return text;
}
