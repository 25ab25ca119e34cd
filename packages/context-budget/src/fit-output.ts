import type { Message, MessagesRequest } from "@pi-claude/wire-protocol";
import { smallest } from "./estimate.ts";
import type { Limits } from "./limits.ts";
import type { Size } from "./size.ts";
import { firstReply, hasThinking } from "./turns.ts";

const MIN_THINKING_BUDGET = 1024;
/** What a reply gets if the request may be ordinary text, though the bias says otherwise. */
const AMPLE = 32_000;
/** What it gets if only the most hopeful estimate leaves room. */
const SHORT = 4000;
/** The smallest cap with which `fitOutput` leaves a thinking budget on. */
export const ROOM_TO_THINK = 3000;

/**
 * The tokens left for a reply, if a window is known. A cap that is too high costs at most a refusal; one that is too low
 * costs the reply.
 */
export function outputRoom(size: Size, { window, workWindow }: Limits, trustsBias: boolean): number | undefined {
  if (workWindow === undefined) return undefined;
  const ample = trustsBias ? 0 : smallest(AMPLE, window && window - size.plain - SHORT);
  const room = Math.max(workWindow - size.likely, ample);
  if (room >= MIN_THINKING_BUDGET) return room;
  return window !== undefined && window > size.least ? Math.min(SHORT, window - size.least) : SHORT;
}

/** The request with these messages, an output cap within `room`, and thinking that agrees with both. */
export function fitOutput(given: MessagesRequest, messages: Message[], room: number | undefined): MessagesRequest {
  const request = messages === given.messages ? given : withMessages(given, messages);
  if (room === undefined || request.max_tokens <= room) return request;
  // In coarse steps, since a change of thinking budget costs the cache, and a change of cap a prepared process.
  const step = room >= 40_000 ? 10_000 : room >= 8000 ? 4000 : room >= 2000 ? 1000 : 1;
  const fitted = { ...request, max_tokens: Math.max(1, Math.floor(room / step) * step) };
  const { thinking } = request;
  if (thinking?.type !== "enabled" || thinking.budget_tokens + MIN_THINKING_BUDGET <= fitted.max_tokens) return fitted;
  const budget = Math.floor(fitted.max_tokens / 2);
  return {
    ...fitted,
    thinking: budget < MIN_THINKING_BUDGET ? { type: "disabled" } : { ...thinking, budget_tokens: budget },
  };
}

/** With a thinking budget, the service wants the run in progress to open with thinking. A cut can have taken that. */
function withMessages(request: MessagesRequest, messages: Message[]): MessagesRequest {
  const reply = request.thinking?.type === "enabled" ? firstReply(messages) : undefined;
  const lostIt = reply !== undefined && !hasThinking(reply) && hasThinking(firstReply(request.messages));
  return { ...request, messages, ...(lostIt && { thinking: { type: "disabled" } }) };
}
