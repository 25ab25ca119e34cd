import { createReadStream } from "node:fs";
import { type Block, blocksOf, type Line, parseLine } from "./line.ts";
import { liveBranch, type Mark } from "./live-branch.ts";

export type Result = Block & Pick<Line, "fromPi">;

export interface Transcript {
  /** The live branch, from the first line to the last, through each compaction. */
  branch: Line[];
  /** By the id of their call. The results of parallel calls hang beside the branch, not on it. */
  results: Map<string, Result>;
  damagedLines: number;
}

export async function readSession(path: string, signal?: AbortSignal): Promise<Transcript> {
  const lines: Line[] = [];
  const results = new Map<string, Result>();
  let damagedLines = 0;
  let mark: Mark | undefined;
  for await (const { text, ended } of linesOf(path, signal)) {
    const line = parseLine(text);
    // Claude Code may still be writing the last line.
    if (!line && ended && text.trim()) damagedLines++;
    if (line?.type === "last-prompt") mark = markOf(line, mark);
    if (!line?.uuid || line.isSidechain) continue;
    lines.push(withSegment(withoutBulk(line)));
    mark = line.subtype === "compact_boundary" ? undefined : mark && { ...mark, isFinal: false };
    for (const block of blocksOf(line.message?.content)) {
      if (block.tool_use_id) results.set(block.tool_use_id, { ...block, fromPi: line.fromPi });
    }
  }
  return { branch: liveBranch(lines, mark), results, damagedLines };
}

function markOf({ leafUuid, explicit = false }: Line, before: Mark | undefined): Mark | undefined {
  if (leafUuid === undefined || (leafUuid === before?.uuid && !explicit)) return before;
  return { uuid: leafUuid, isFinal: explicit };
}

/** Gives the lines that a compaction kept in one form. */
function withSegment(line: Line): Line {
  const { anchorUuid, uuids } = line.compactMetadata?.preservedMessages ?? {};
  if (!Array.isArray(uuids) || uuids.length === 0) return line;
  const preservedSegment = { headUuid: uuids[0], anchorUuid, tailUuid: uuids.at(-1) };
  return { ...line, compactMetadata: { preservedSegment, ...line.compactMetadata } };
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
