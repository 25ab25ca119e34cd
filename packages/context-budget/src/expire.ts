import type { BudgetState } from "./budget-state.ts";
import type { Weighed } from "./estimate.ts";
import { passesThrough, userSpokeSince } from "./place.ts";

/** A limit can be raised, and a gateway can route to another server. Finding out costs one refusal. */
export const LESSON_MS = 3_600_000;

/** The state without the lessons that no longer hold for this history at this time. */
export function expire(state: BudgetState, history: Weighed, now: number | undefined): BudgetState {
  const { learnedAt, unexplained, badImages } = state;
  if (learnedAt !== undefined && now !== undefined && now - learnedAt >= LESSON_MS) {
    return { bias: state.bias, cut: state.cut, lifted: withoutGuesses(state).lifted };
  }
  const guessesHold =
    unexplained && passesThrough(history, unexplained.place) && !userSpokeSince(history, unexplained.place);
  const next = unexplained && !guessesHold ? withoutGuesses(state) : state;
  return badImages && !passesThrough(history, badImages.place) ? { ...next, badImages: undefined } : next;
}

function withoutGuesses({ unexplained: _over, assumedWindow, assumedImageBytes, ...rest }: BudgetState): BudgetState {
  return { ...rest, lifted: { ...rest.lifted, assumedWindow, assumedImageBytes } };
}
