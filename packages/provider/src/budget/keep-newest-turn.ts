import type { SessionBeforeCompactEvent, SessionEntry } from "@mariozechner/pi-coding-agent";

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

/** Whatever reaches the model as a user message: a prompt, an extension's message, a branch summary, shell output. */
function isInput(message: AgentMessage): boolean {
  return !isReply(message) && (message.role as string) !== "system";
}

function isInputEntry(entry: SessionEntry): boolean {
  if (entry.type === "message") return isInput(entry.message);
  return entry.type === "custom_message" || entry.type === "branch_summary";
}
