// A turn that was taken up has a failed reply and a mark in it. pi would take those for places to cut and for the start
// of a turn. These changes to its plan make the compaction the one that the turn would have had anyway.
import type { SessionBeforeCompactEvent } from "@mariozechner/pi-coding-agent";
import { hasFailed, type Reply } from "@pi-claude/pi-stream";
import { IS_OLD_PI } from "./host.ts";
import { type Item, isInput, isMark, itemOf } from "./take-up.ts";

type Preparation = SessionBeforeCompactEvent["preparation"];

/** `isResuming`: pi compacts before it starts the run that takes the turn up, so there is no mark yet. */
export function compactTakenUp(
  { preparation, branchEntries }: SessionBeforeCompactEvent,
  isResuming: boolean,
): { cancel: true } | undefined {
  const items = branchEntries.map(itemOf);
  const keptFrom = branchEntries.findIndex(({ id }) => id === preparation.firstKeptEntryId);
  const lastWork = items.findLastIndex(isWork);
  const after = items.slice(lastWork + 1);
  const hasOverflowed = after.some((item) => (item as Partial<Reply>).errorCode === "context_overflow");
  // pi sends a turn's first request before it looks at that request's size.
  if (isResuming && isInput(items[lastWork]) && !hasOverflowed) return { cancel: true };

  const older = [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages];
  // The newest prompt or results would be summarised unread. pi 0.73 gets here only after an overflow, and means to.
  if (!IS_OLD_PI && keptFrom > lastWork && (isResuming || after.some(isMark))) {
    const step = items.findLastIndex(opensStep);
    const start = older.findLastIndex(opensStep);
    if (start < 1) return isResuming ? { cancel: true } : undefined;
    preparation.firstKeptEntryId = branchEntries[step]?.id ?? preparation.firstKeptEntryId;
    summarise(preparation, older.slice(0, start), !isInput(items[step]));
  } else if (isMark(preparation.turnPrefixMessages[0] ?? items.slice(keptFrom).find(isMessage) ?? {})) {
    summarise(preparation, older, true);
  }
  return undefined;
}

/** Where the cut is within a turn, pi summarises that turn's first part by itself, so that its task stands out. */
function summarise(preparation: Preparation, older: Preparation["messagesToSummarize"], isInTurn: boolean): void {
  const messages = older.filter((message) => !isMark(message));
  const start = isInTurn ? messages.findLastIndex(isInput) : -1;
  preparation.turnPrefixMessages = start < 0 ? [] : messages.splice(start);
  preparation.messagesToSummarize = messages;
  preparation.isSplitTurn = start >= 0;
}

function isMessage({ role }: Item): boolean {
  return role !== "system";
}

function isWork(item: Item): boolean {
  return isMessage(item) && !isMark(item) && !(item.role === "assistant" && hasFailed(item as Reply));
}

function opensStep(item: Item): boolean {
  return isWork(item) && item.role !== "toolResult";
}
