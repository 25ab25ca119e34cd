import { createReadStream } from "node:fs";
import { type Block, blocksOf, type Line, parseLine } from "./lines.ts";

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
