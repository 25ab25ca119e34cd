import { ClaudeError, contentBlocks, type Message } from "@pi-claude/wire-protocol";
import { type BudgetState, MAX_BIAS, MIN_BIAS, passesThrough, userSpokeSince } from "./budget-state.ts";
import { type Scale, sum, type Weighed, type Weight } from "./estimate.ts";
import { imageSizes } from "./images.ts";
import { type Limits, largestInput, MAX_REQUEST_BYTES, maxImages } from "./limits.ts";
import { isThinking } from "./turns.ts";

/** What the service will count. Each figure is exact for what it has counted already, and differs on the rest. */
export interface Size {
  /** At the most hopeful reading. Only this figure can show that a request would be refused. */
  least: number;
  /** As ordinary text. */
  plain: number;
  /** At the state's bias. */
  likely: number;
}

export interface Whole {
  weight: Weight;
  size: Size;
  /** The bytes of each image. */
  images: number[];
}

const BYTES_PER_TOKEN = { least: 5, plain: 4 };

export function weightOf(messages: Message[], tokens: number, preamble: number, scale: Scale): Weight {
  const thinking = sum(messages, (message) =>
    message.role === "assistant" ? scale.blocks(contentBlocks(message).filter(isThinking)) : 0,
  );
  const estimate = preamble + tokens;
  return { estimate, preamble, thinking, text: estimate - thinking - imageSizes(messages).length * scale.imageTokens };
}

/** The size of a request that holds the whole of `history`. */
export function sizeOfWhole(weight: Weight, history: Weighed, state: BudgetState, scale: Scale): Size {
  const { counted, bias } = state;
  const applies = counted?.weight.preamble === weight.preamble && passesThrough(history, counted.place);
  if (!applies) return sizeOf(weight, bias, scale);
  const { estimate, text, thinking } = counted.weight;
  const added = sizeOf({ estimate: weight.estimate - estimate, text: weight.text - text }, bias, scale);
  // Some models stop counting a run's thinking at the user's next message.
  const forgotten = userSpokeSince(history, counted.place) ? thinking * MAX_BIAS : 0;
  return {
    least: counted.tokens - forgotten + added.least,
    plain: counted.tokens + added.plain,
    // A gateway's usage can leave out what was cached.
    likely: Math.max(counted.tokens + added.likely, Math.ceil(weight.text * MIN_BIAS)),
  };
}

/** The size of something that the service has not counted. */
export function sizeOf({ estimate, text }: Pick<Weight, "estimate" | "text">, bias: number, scale: Scale): Size {
  return {
    least: Math.floor((text * scale.bytesPerToken) / BYTES_PER_TOKEN.least),
    plain: Math.ceil((estimate * scale.bytesPerToken) / BYTES_PER_TOKEN.plain),
    likely: Math.ceil(estimate * bias),
  };
}

/** Never under the most hopeful reading, or a cut would take too little from a request that is over the window by that. */
export function biasForCut({ weight, size }: Whole, bias: number, scale: Scale): number {
  return Math.max(bias, scale.bytesPerToken / BYTES_PER_TOKEN.least, size.least / (weight.estimate || 1));
}

/**
 * Why a request cannot be sent whole.
 * - `"blockAt"`: it is over the caller's own limit.
 * - `"window"`: the service's count, or the most hopeful estimate, is over the window.
 * - `"refusal"`: the service has refused it for its size, and gave no figures.
 * - `"images"`: it has too many images, too many bytes of them, or one that the service does not take.
 */
export type Reason = "blockAt" | "window" | "refusal" | "images";

/** The one place that decides whether to cut. Undefined means that the request goes out whole. */
export function reasonToCut(
  whole: Whole,
  limits: Limits & { tryWhole?: boolean },
  state: BudgetState,
  scale: Scale,
): Reason | undefined {
  const { weight, size, images } = whole;
  const { window, blockAt, tryWhole } = limits;
  const isBelowWindow = blockAt !== undefined && (window === undefined || blockAt < largestInput(window));
  if (isBelowWindow && size.likely >= blockAt) return "blockAt";
  if (!tryWhole && window !== undefined && size.least > window) return "window";
  if (!tryWhole && (state.unexplained || state.refused?.whole === weight.estimate)) return "refusal";
  const bytes = sum(images, (imageBytes) => imageBytes) + weight.text * scale.bytesPerToken;
  const isTooMuch = images.length > (state.statedImages ?? maxImages(window)) || bytes > MAX_REQUEST_BYTES;
  return images.length > 0 && (isTooMuch || state.badImages) ? "images" : undefined;
}

interface FitLimits extends Limits {
  /** The estimate from which the service is known to refuse this request. */
  refusedFrom?: number;
  onlyImages: boolean;
}

/** Throws `too_large` if a request that was cut as far as it can be would still be refused. */
export function requireFit({ weight, size, images }: Whole, limits: FitLimits, scale: Scale): void {
  const { window, refusedFrom, onlyImages } = limits;
  const imageBytes = sum(images, (bytes) => bytes);
  if (refusedFrom !== undefined && weight.estimate >= refusedFrom) {
    const andImages = imageBytes > 0 ? ` and ${count(imageBytes)} bytes of images` : "";
    const refused = `The service refused the newest message for its size, about ${count(size.likely)} tokens${andImages}`;
    // A gateway's limit is not known.
    throw tooLarge(
      window !== undefined && size.likely > window ? `${refused}; the limit is ${count(window)} tokens` : refused,
    );
  }
  const subject = "The newest message brings the request";
  if (window !== undefined) {
    const preamble = sizeOf({ estimate: weight.preamble, text: weight.preamble }, 1, scale);
    if (preamble.least > window) throw over("The system prompt and tools come", preamble.plain, window, "tokens");
    if (size.least > window && !onlyImages) throw over(subject, size.plain, window, "tokens");
  }
  if (images.length > maxImages(window)) throw over(subject, images.length, maxImages(window), "images");
  if (imageBytes > MAX_REQUEST_BYTES) throw over(subject, imageBytes, MAX_REQUEST_BYTES, "bytes of images");
}

function over(subject: string, size: number, limit: number, unit: string): ClaudeError {
  return tooLarge(`${subject} to about ${count(size)} ${unit}; the limit is ${count(limit)}`);
}

function tooLarge(fact: string): ClaudeError {
  return new ClaudeError("too_large", `${fact}. Send less at once, or choose a model with more room.`);
}

function count(value: number): string {
  return value.toLocaleString("en-US");
}
