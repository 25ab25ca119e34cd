import { blocksOf, type Line } from "./line.ts";

/** The line that Claude Code last noted as the end of the conversation. Null is before the first one. */
export interface Mark {
  uuid: string | null;
  /** The user rewound to it, and nothing has been said since. */
  isFinal: boolean;
}

/**
 * A rewind, or a second `claude` on the same session, leaves other branches in the file. The one in use ends at the last
 * line if that leads through the mark, and at the mark otherwise.
 */
export function liveBranch(lines: Line[], mark?: Mark): Line[] {
  if (mark?.isFinal && mark.uuid === null) return [];
  const parents = parentsOf(lines);
  const marked = lines.findLastIndex(({ uuid }) => uuid === mark?.uuid);
  const branchTo = (end: number): Line[] => withSideLines(pathTo(end, parents), lines, parents);
  if (marked >= 0 && mark?.isFinal) return branchTo(marked);
  // Older versions log a hook's or a subagent's progress late, on a line that the conversation has long left behind.
  const canEnd = (end: number): boolean =>
    lines[end]?.type !== "progress" && pathTo(end, parents).some((at) => lines[at]?.message);
  const latest = branchTo(lines.findLastIndex((_line, at) => canEnd(at)));
  // After a compaction that kept lines, Claude Code heeds only a mark that is on a message.
  const hasKept = lines.findLast(({ compactMetadata }) => compactMetadata)?.compactMetadata?.preservedSegment;
  const isHeeded = hasKept ? lines[marked]?.message : canEnd(marked);
  return !isHeeded || latest.some(({ uuid }) => uuid === mark?.uuid) ? latest : branchTo(marked);
}

/** For each line the index of the one that it follows, or -1. */
function parentsOf(lines: Line[]): number[] {
  // A line can be written twice, or after its child. Its latest copy so far counts, else its first.
  const places = new Map([...lines.entries()].reverse().map(([at, { uuid }]) => [uuid, at]));
  /** What follows the last line that a compaction kept comes after that compaction. */
  const summaries = new Map<string | undefined, string | undefined>();
  return lines.map(({ uuid, parentUuid, logicalParentUuid, compactMetadata, isCompactSummary }, at) => {
    const kept = compactMetadata?.preservedSegment;
    const named = parentUuid ?? (kept?.anchorUuid === uuid ? kept?.tailUuid : logicalParentUuid);
    const summary = isCompactSummary ? undefined : places.get(summaries.get(named));
    // If the parent's line was damaged, the line before stands in for it.
    const parent = named ? (summary ?? places.get(named) ?? at - 1) : -1;
    places.set(uuid, at);
    if (kept?.tailUuid && kept.anchorUuid !== uuid) summaries.set(kept.tailUuid, kept.anchorUuid);
    return parent;
  });
}

/** A compaction can name a line as its parent that was written below it. Such a circle follows the line before it. */
function pathTo(end: number, parents: number[]): number[] {
  const path = new Set<number>();
  for (let [at, earliest] = [end, end]; at >= 0; ) {
    path.add(at);
    earliest = Math.min(earliest, at);
    const parent = parents[at] ?? -1;
    at = path.has(parent) ? earliest - 1 : parent;
  }
  return [...path].reverse();
}

/**
 * The path goes on from the call that ended last. The other calls of that reply hang beside it, and so do their results
 * and whatever came with those, such as a skill's text or a message that the user typed meanwhile.
 */
function withSideLines(path: number[], lines: Line[], parents: number[]): Line[] {
  const onPath = path.flatMap((at) => lines[at] ?? []);
  const taken = new Set(onPath.map(({ uuid }) => uuid));
  const owners = new Set(onPath.flatMap(idsIn));
  const abandoned = leadingToOtherReplies(lines, parents, owners);
  const beside = new Set<number>();
  for (const [at, line] of lines.entries()) {
    const isOwned = ownersOf(line).some((id) => owners.has(id));
    const follows = beside.has(parents[at] ?? -1) && !abandoned.has(at);
    if (taken.has(line.uuid) || !(isOwned || follows)) continue;
    beside.add(at);
    taken.add(line.uuid);
    for (const id of idsIn(line)) owners.add(id);
  }
  const waiting = [...beside].reverse();
  const dueBefore = (at: number): number[] => waiting.splice(waiting.findLastIndex((side) => side > at) + 1).reverse();
  return [...path.flatMap((at) => [...dueBefore(at), at]), ...waiting.reverse()].flatMap((at) => lines[at] ?? []);
}

/** Each reply that is not among `owners`, and all the lines above it. */
function leadingToOtherReplies(lines: Line[], parents: number[], owners: Set<string>): Set<number> {
  const found = new Set<number>();
  for (const [start, { type, message }] of lines.entries()) {
    if (type !== "assistant" || owners.has(message?.id ?? "")) continue;
    for (let at = start; at >= 0 && !found.has(at); at = parents[at] ?? -1) found.add(at);
  }
  return found;
}

/** The ids of a reply and of its calls. */
function idsIn({ message }: Line): string[] {
  return [message ?? {}, ...blocksOf(message?.content)].flatMap(({ id }) => id || []);
}

/** The reply that a line is part of, or the calls that it answers. */
function ownersOf({ message, sourceToolUseID }: Line): string[] {
  const calls = blocksOf(message?.content).map((block) => block.tool_use_id);
  return [message?.id, sourceToolUseID, ...calls].flatMap((id) => id || []);
}
