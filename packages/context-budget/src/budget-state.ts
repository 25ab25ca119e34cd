import type { Usage } from "@pi-claude/wire-protocol";
import { type Cut, oldestImagesGone } from "./cut.ts";
import type { Place } from "./place.ts";
import type { Count, Weight } from "./size.ts";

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
export interface Lessons {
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
  window: number;
  /** In the history, whether they were sent or not. */
  images: number;
  imageBytes: number;
  textBytes: number;
  now?: number;
}

const NO_GUESSES = { unexplained: undefined, assumedWindow: undefined, assumedImageBytes: undefined };

/** What a model that advertises more is most likely to serve. */
export const STANDARD_WINDOW = 200_000;
export const MIN_BIAS = 0.6;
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
  if (unexplained?.unit === "tokens" && whole.estimate * bias > sent.window && assumedWindow === STANDARD_WINDOW) {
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
