import type { Weighed } from "./estimate.ts";
import { isPlainUser, settledLength } from "./turns.ts";

/** The end of a history at some moment. A later history has passed through it if it begins with the same weight. */
export interface Place {
  length: number;
  tokens: number;
}

export function placeOf(history: Weighed): Place {
  const length = settledLength(history.messages);
  return { length, tokens: tokensUpTo(history, length) };
}

/** False once the history was compacted, branched or edited. */
export function passesThrough(history: Weighed, { length, tokens }: Place): boolean {
  return length <= history.messages.length && tokensUpTo(history, length) === tokens;
}

export function userSpokeSince({ messages }: Weighed, { length }: Place): boolean {
  return messages.findLastIndex(isPlainUser) >= length;
}

function tokensUpTo({ weights }: Weighed, length: number): number {
  let total = 0;
  for (let index = 0; index < length; index++) total += weights[index] ?? 0;
  return total;
}
