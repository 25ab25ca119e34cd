import type { Message } from "@mariozechner/pi-ai";
import type { SessionBeforeCompactEvent, SessionEntry } from "@mariozechner/pi-coding-agent";
import { estimate } from "@pi-claude/context-budget";
import type { MessagesRequest } from "@pi-claude/wire-protocol";
import { isCompactionSummary } from "../../host/compaction.ts";
import { isInput, itemOf } from "../../host/take-up.ts";

/**
 * The user's last message and those that came with it, such as an extension's. It is read from pi's messages, since a
 * request leaves out the failed reply that parts one turn from the next.
 */
export class NewestTurn {
  readonly length: number;
  /** The latest of its timestamps. */
  readonly spokeAt: number;

  /** A message from `gaveUpAt` or before belongs to an earlier turn. */
  constructor(history: Message[], gaveUpAt: number | undefined) {
    const messages = history.filter(
      (message) => (message.role as string) !== "system" && !isCompactionSummary(message),
    );
    const end = messages.findLastIndex(({ role }) => role === "user") + 1;
    const before = messages.findLastIndex(
      ({ role, timestamp }, index) =>
        index < end - 1 && (role !== "user" || (gaveUpAt !== undefined && timestamp <= gaveUpAt)),
    );
    const turn = messages.slice(before + 1, end);
    this.length = turn.length;
    this.spokeAt = Math.max(0, ...turn.map(({ timestamp }) => timestamp || 0));
  }

  /** The estimates of this turn's largest message, and of a request that holds the whole turn and no history. */
  estimateIn(request: MessagesRequest, overheadTokens: number): { largest: number; asRequest: number } {
    const messages = request.messages.filter(({ role }) => role === "user").slice(-this.length);
    const { model, max_tokens } = request;
    return {
      largest: Math.max(0, ...messages.map((message) => estimate({ model, max_tokens, messages: [message] }))),
      asRequest: estimate({ ...request, messages }, { overheadTokens }),
    };
  }
}

type Preparation = SessionBeforeCompactEvent["preparation"];
type AgentMessage = Preparation["messagesToSummarize"][number];

/**
 * pi keeps only about 20,000 recent tokens, so it would summarise a long prompt that the model has never read. This
 * moves the start of what it keeps back to the user's first unanswered message. pi goes on with the changed object.
 */
export function keepNewestTurn({ preparation, branchEntries }: SessionBeforeCompactEvent): void {
  const newest = branchEntries.findLastIndex(isInputEntry);
  const replies = branchEntries.map((entry) =>
    entry.type === "message" && isReply(entry.message) ? entry.message : undefined,
  );
  // In the middle of a run, the model has read the prompt.
  if (replies.slice(newest).some((reply) => reply?.role === "toolResult")) return;
  const lastReply = replies.findLastIndex((reply, index) => reply && index < newest);
  const keptFrom = branchEntries.findIndex(({ id }) => id === preparation.firstKeptEntryId);
  const unread = branchEntries.filter((entry, index) => index > lastReply && index < keptFrom && isInputEntry(entry));
  const summarised = [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages];
  const inputs = summarised.flatMap((message, index) => (isInput(message) ? index : []));
  const older = summarised.slice(0, inputs.at(-unread.length) ?? 0);
  const [first] = unread;
  if (!first || older.length === 0) return;
  const change = { firstKeptEntryId: first.id, messagesToSummarize: older, turnPrefixMessages: [], isSplitTurn: false };
  Object.assign(preparation, change satisfies Partial<Preparation>);
}

function isReply({ role }: AgentMessage): boolean {
  return role === "assistant" || role === "toolResult";
}

function isInputEntry(entry: SessionEntry): boolean {
  return isInput(itemOf(entry));
}
