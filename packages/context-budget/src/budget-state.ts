import type { Usage } from "@pi-claude/wire-protocol";
import { type Cut, oldestImagesGone } from "./cut.ts";
import type { Weighed, Weight } from "./estimate.ts";
import { sum } from "./estimate.ts";
import { isPlainUser, settledLength } from "./turns.ts";

/** What is known about one conversation on one model. It is plain JSON. Pass it on as it is. */
export interface BudgetState extends Lessons {
  /** Real tokens for each estimated one. */
  readonly bias: number;
  /** The service's latest count of this history. */
  readonly counted?: Count;
  /** What requests leave out. */
  readonly cut?: Cut;
  /** The cut and the guess that the latest request did without. They come back if it is refused. */
  readonly lifted?: Pick<BudgetState, "cut" | "assumedWindow" | "assumedImageBytes">;
  readonly sent?: Sent;
  /** The request whose uncut estimate was `whole` has no chance with an estimate of `from` or more. */
  readonly refused?: { whole: number; from: number };
}

/** What refusals taught. "Stated" figures are the service's own. "Assumed" ones are guesses. */
interface Lessons {
  /** The `now` of the latest refused fit. */
  readonly learnedAt?: number;
  /** It lifts the cap on `bias`. */
  readonly statedBias?: number;
  readonly statedWindow?: number;
  /** How many images a request may hold. */
  readonly statedImages?: number;
  /** One of the first `count` images of this history is an image that the service does not take. */
  readonly badImages?: { place: Place; count: number };
  /** This history was refused for its size, with no figures. The guesses hold until the user's next message. */
  readonly unexplained?: { place: Place; unit: "tokens" | "bytes" };
  readonly assumedWindow?: number;
  readonly assumedImageBytes?: number;
}

/** The latest fit, for making sense of its reply or its refusal. */
export interface Sent {
  place: Place;
  /** The request before and after the fit. */
  whole: Weight;
  fitted: Weight;
  /** Whether all of the text was sent. */
  allText: boolean;
  /** The window that it aimed for, if any was known. */
  window?: number;
  /** In the history, whether they were sent or not. */
  images: number;
  imageBytes: number;
  textBytes: number;
  now?: number;
}

/** The service counted `tokens` in a request of this weight, which was made from the history up to `place`. */
interface Count {
  place: Place;
  weight: Weight;
  tokens: number;
}

/** The end of a history at some moment. A later history has passed through it if it begins with the same weight. */
interface Place {
  length: number;
  tokens: number;
}

const NO_GUESSES = { unexplained: undefined, assumedWindow: undefined, assumedImageBytes: undefined };

/**
 * What a model that advertises more is most likely to serve.
 * @internal
 */
export const STANDARD_WINDOW = 200_000;
export const MIN_BIAS = 0.6;
/** @internal */
export const MAX_BIAS = 2;

export function initialBudget(): BudgetState {
  return { bias: 1.2 };
}

/** The state after a successful reply to a request that `fit` estimated at `estimate`. */
export function calibrate(state: BudgetState, estimate: number, usage: Usage): BudgetState {
  const tokens =
    (usage.input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  const { refused: _answered, lifted: _notNeeded, ...kept } = withoutAcceptedImages(state);
  // A request larger than the stated window went through, so that window no longer holds.
  const rest = tokens > (state.statedWindow ?? tokens) ? { ...kept, statedWindow: undefined } : kept;
  // Some gateways report no usage.
  if (!(tokens > 0 && estimate > 0)) return rest;
  const bias = Math.min(Math.max(tokens / estimate, MIN_BIAS), Math.max(MAX_BIAS, state.statedBias ?? 0));
  const { sent, unexplained } = state;
  if (!sent) return { ...rest, bias };
  const { place, whole, fitted } = sent;
  if (sent.allText) {
    const isDisproved = unexplained && fitted.estimate === whole.estimate;
    return { ...rest, ...(isDisproved && NO_GUESSES), bias, counted: { place, weight: fitted, tokens } };
  }
  // The new bias explains a refusal that gave no figures, so the whole history need not be tried again.
  const { assumedWindow = STANDARD_WINDOW } = state;
  const isOverWindow = sent.window !== undefined && whole.estimate * bias > sent.window;
  if (unexplained?.unit === "tokens" && isOverWindow && assumedWindow === STANDARD_WINDOW) {
    const counted = { place, weight: whole, tokens: Math.ceil(whole.estimate * bias) };
    return { ...rest, ...NO_GUESSES, bias, counted, statedWindow: sent.window };
  }
  return { ...rest, bias };
}

/** The images that a request held when it was answered are not the ones that the service refuses. */
function withoutAcceptedImages(state: BudgetState): BudgetState {
  const { badImages, cut } = state;
  if (!badImages) return state;
  const count = Math.min(badImages.count, oldestImagesGone(cut));
  return { ...state, badImages: count > 0 ? { ...badImages, count } : undefined };
}

/**
 * A limit can be raised, and a gateway can route to another server. Finding out costs one refusal.
 * @internal
 */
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
  return sum(weights.slice(0, length), (weight) => weight);
}
