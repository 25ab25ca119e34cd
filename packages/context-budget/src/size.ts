import { contentBlocks, type Message } from "@pi-claude/wire-protocol";
import { type BudgetState, MAX_BIAS, MIN_BIAS } from "./budget-state.ts";
import { type Scale, sum, type Weighed } from "./estimate.ts";
import { imageSizes } from "./images.ts";
import { type Place, passesThrough, userSpokeSince } from "./place.ts";
import { isThinking } from "./turns.ts";

/** A request's estimate and its parts, in tokens before bias. */
export interface Weight {
  estimate: number;
  /** The system prompt, the tools and the transport's overhead. */
  preamble: number;
  thinking: number;
  /** All but thinking and images, for which the service can count next to nothing. */
  text: number;
}

/** The service counted `tokens` in a request of this weight, which was made from the history up to `place`. */
export interface Count {
  place: Place;
  weight: Weight;
  tokens: number;
}

/** What the service will count. Each figure is exact for what it has counted already, and differs on the rest. */
export interface Size {
  /** At the most hopeful reading. Only this figure can show that a request would be refused. */
  least: number;
  /** As ordinary text. */
  plain: number;
  /** At the state's bias. */
  likely: number;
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
export function biasForCut({ weight, size }: { weight: Weight; size: Size }, bias: number, scale: Scale): number {
  return Math.max(bias, scale.bytesPerToken / BYTES_PER_TOKEN.least, size.least / (weight.estimate || 1));
}
