import type { Model } from "@mariozechner/pi-ai";
import type { SessionBeforeCompactEvent } from "@mariozechner/pi-coding-agent";
import * as agent from "@mariozechner/pi-coding-agent";
import { startOfRecent } from "./compaction.ts";
import { PROVIDER } from "./host.ts";

type Preparation = SessionBeforeCompactEvent["preparation"];
type AgentMessage = Preparation["messagesToSummarize"][number];

/**
 * pi compacts 16,384 tokens before the window's end, and keeps the last 20,000. Below this window that leaves little or
 * no room, and it would compact again at every step.
 */
const SMALL_WINDOW = 56_000;
/** The share of a small window that a compaction keeps. */
const KEPT = 1 / 6;
/** The share of it from which a compaction is worth its request. */
const FULL = 2 / 3;

/** Makes a compaction in a small window leave room to work. */
export function fitSmallWindow(
  { preparation, branchEntries }: SessionBeforeCompactEvent,
  model: Model<string> | undefined,
): { cancel: true } | undefined {
  if (model?.provider !== PROVIDER || model.contextWindow >= SMALL_WINDOW) return undefined;
  const keep = model.contextWindow * KEPT;
  if (preparation.settings.keepRecentTokens <= keep) return undefined;
  const ids = new Map(branchEntries.flatMap((entry) => (entry.type === "message" ? [[entry.message, entry.id]] : [])));
  const messages = agent
    .buildSessionContext(branchEntries)
    .messages.filter(({ role }) => !["system", "compactionSummary"].includes(role));
  // The kept part cannot open with a tool result.
  const cut = cutPoint(messages, keep, (message) => message.role !== "toolResult" && ids.has(message));
  const older = messages.slice(0, cut);
  const planned = preparation.messagesToSummarize.length + preparation.turnPrefixMessages.length;

  // pi 0.73 asks for a summary even of nothing. After a failure it has to, since only then does it try again.
  const last = messages.at(-1);
  const hasFailed = last?.role === "assistant" && last.stopReason === "error";
  const isEarly = preparation.tokensBefore < model.contextWindow * FULL || tokensOf(older) < keep;
  if (planned === 0 && isEarly && !hasFailed) return { cancel: true };

  const firstKeptEntryId = ids.get(messages[cut] as AgentMessage);
  if (!firstKeptEntryId || older.length <= planned) return undefined;
  const change = { firstKeptEntryId, messagesToSummarize: older, turnPrefixMessages: [], isSplitTurn: false };
  Object.assign(preparation, change satisfies Partial<Preparation>);
  noteFiles(older, preparation.fileOps);
  return undefined;
}

/** By pi's rule: the first possible place among the last `keep` tokens, or else the last place before them. */
function cutPoint(messages: AgentMessage[], keep: number, mayOpen: (message: AgentMessage) => boolean): number {
  const reached = startOfRecent(messages, keep);
  const first = messages.findIndex((message, index) => index >= reached && mayOpen(message));
  return first >= 0 ? first : Math.max(0, messages.findLastIndex(mayOpen));
}

function tokensOf(messages: AgentMessage[]): number {
  return messages.reduce((sum, message) => sum + agent.estimateTokens(message), 0);
}

/** pi ends a summary with the files that the summarised messages have touched. */
function noteFiles(messages: AgentMessage[], { read, written, edited }: Preparation["fileOps"]): void {
  const lists = new Map(Object.entries({ read, write: written, edit: edited }));
  for (const block of messages.flatMap((message) => (message.role === "assistant" ? message.content : []))) {
    if (block.type === "toolCall" && typeof block.arguments?.path === "string")
      lists.get(block.name)?.add(block.arguments.path);
  }
}
