import type { Message } from "@pi-claude/wire-protocol";
import { CarriedInstructions, marker } from "./cut.ts";
import { type Scale, sum } from "./estimate.ts";
import type { Room } from "./limits.ts";
import { bytesToKeep, clipMessage, shorten } from "./shorten.ts";
import { isCompactionSummary } from "./summary.ts";
import { isBoundary, isPlainUser, newestTurn, runStart, settledLength } from "./turns.ts";

/** A message that takes more than this share of the room is clipped where a smaller one would be dropped. */
export const LARGE = 0.25;

/** What no cut takes away. */
export interface Essentials {
  /** The user's messages that stay, in order. */
  keep: number[];
  /** Those of them that stay only in part, and the bytes that each of their texts keeps. */
  clipped: Record<number, number>;
  /** The first of them that belongs to the run in progress. */
  task: number;
  /** Where the run's newest step begins; the end of the history if it has none, or none that can be kept. */
  step: number;
  /** Of `keep`, markers and standing instructions. */
  tokens: number;
  /** Of the newest step as a stub. */
  stubTokens: number;
}

export function findEssentials(messages: Message[], room: number, limits: Room, scale: Scale): Essentials {
  const { stretchedTokens, newestMessages } = limits;
  const start = runStart(messages);
  const end = settledLength(messages);
  const newest = messages.findLastIndex(isPlainUser);
  const markerTokens = scale.message(marker());
  const cost = (index: number): number => scale.messages(messages.slice(index, index + 1)) + markerTokens;
  const keep = newestTurn(messages).slice(-newestMessages);
  let tokens = instructionTokens(messages, end, scale) + sum(keep, cost) + markerTokens;

  let step = messages.findLastIndex(({ role }, index) => role === "assistant" && isBoundary(messages, index));
  if (step < start) step = end;
  let stubTokens = scale.messages(stepMessages(messages, step).map((message) => shorten(message, 0)));
  // The user has spoken since, so the step can go like any other.
  if (newest > step && tokens + stubTokens > room) [step, stubTokens] = [end, 0];

  const clipped: Essentials["clipped"] = {};
  const spare = room - tokens - stubTokens;
  let used = 0;
  const admit = (index: number, limit: number): void => {
    const message = messages[index];
    if (!message || keep.includes(index)) return;
    let price = cost(index);
    if (used + price > limit) {
      // A large message gets half of what is left. A small one has only come too late.
      const bytes = price > limit * LARGE ? bytesToKeep([message], (limit - used) / 2 - markerTokens, scale) : 0;
      if (bytes === 0) return;
      clipped[index] = bytes;
      price = scale.message(clipMessage(message, bytes)) + markerTokens;
    }
    keep.push(index);
    used += price;
  };
  const spoken = messages.flatMap((message, index) => (index >= start && isPlainUser(message) ? [index] : []));
  const reply = messages.findIndex(({ role }, index) => index > start && role === "assistant");
  const isTask = (index: number): boolean => reply < 0 || index < reply;
  for (const index of spoken.filter(isTask).reverse()) admit(index, spare);
  // Steering and an earlier summary may take half of what the task leaves.
  const share = (used + spare) / 2;
  for (const index of spoken.filter((index) => !isTask(index)).reverse()) admit(index, share);
  const task = keep.reduce((a, b) => Math.min(a, b), end);
  // A newest turn that overfills the room stretches it, and the summary is all that is left of what came before.
  const stretchedShare =
    stretchedTokens === undefined ? room / 8 : Math.min(room / 8, (stretchedTokens - tokens - stubTokens) / 2);
  if (start > 0 && messages[0] && isCompactionSummary(messages[0])) admit(0, spare < 0 ? stretchedShare : share);
  tokens += used;
  // A cut is a prefix, so the step has to give way to reach an oversized message behind it.
  if (spoken.some((index) => index > step && !keep.includes(index))) [step, stubTokens] = [end, 0];
  return { keep: keep.sort((a, b) => a - b), clipped, task, step, tokens, stubTokens };
}

/** The replies and tool results from `from` on. */
export function stepMessages(messages: Message[], from: number): Message[] {
  return messages.slice(from).filter((message) => message.role !== "system" && !isPlainUser(message));
}

function instructionTokens(messages: Message[], end: number, scale: Scale): number {
  const carried = new CarriedInstructions();
  for (const message of messages.slice(0, end)) if (message.role === "system") carried.add(message);
  return scale.messages([...carried.take(), ...messages.slice(end)]);
}
