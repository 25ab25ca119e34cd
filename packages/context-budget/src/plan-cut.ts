import type { Message } from "@pi-claude/wire-protocol";
import { CarriedInstructions } from "./carried-instructions.ts";
import { clipOlder } from "./clip-older.ts";
import { type Cut, emptyCut, marker, shortened } from "./cut.ts";
import { findEssentials, LARGE, stepMessages } from "./essentials.ts";
import { type Scale, sum, type Weighed } from "./estimate.ts";
import { noteImages } from "./images.ts";
import { planImages } from "./plan-images.ts";
import { BULK, FILL, type Room } from "./room.ts";
import { bytesToKeep, shorten, withoutThinking } from "./shorten.ts";
import { isBoundary } from "./turns.ts";

/** In place of `FILL` for a run that keeps outgrowing the room. Each new cut misses the cache, so they must be rare. */
const DEEP_FILL = 0.2;
/** The share of a cut's fill in which recent steps stay whole, even if older ones must then go altogether. */
const RECENT = 0.5;

/**
 * The mildest cut that leaves headroom, or the hardest there is, and the token limit that it was made for. It gives
 * up old images, then earlier turns, then the run's old tool results, then its old steps.
 */
export function planCut(history: Weighed, room: Room, scale: Scale, isRepeat: boolean): { cut: Cut; limit: number } {
  const cut: Cut = { ...emptyCut(history, scale), ...planImages(history.messages, room, scale) };
  if (room.tokens === Number.POSITIVE_INFINITY) return { cut, limit: room.tokens };
  const messages = noteImages(history.messages, cut).map(withoutThinking);
  const { keep, clipped, task, step, tokens: floor, stubTokens } = findEssentials(messages, room, scale);
  const kept = new Set(keep);
  const stretched = Math.min(room.stretchedTokens, floor + room.tokens / 8);
  const forResults = stubTokens > 0 && !room.isFirm ? Math.max(room.tokens, stretched) : room.tokens;
  const limit = floor + stubTokens > room.tokens ? stretched : forResults;
  const spare = Math.max(0, limit - floor);

  cut.clipped = clipped;
  const newest = stepMessages(messages, step);
  if (scale.messages(newest) > spare * FILL) cut.clip = { from: step, bytes: bytesToKeep(newest, spare * BULK, scale) };
  const costOf = (message: Message, index: number): number => {
    const sent = shortened(message, index, cut);
    return sent === history.messages[index] ? (history.weights[index] ?? 0) : scale.message(sent);
  };
  const costs = messages.map(costOf);
  const optional = costs.map((cost, index) => (kept.has(index) || messages[index]?.role === "system" ? 0 : cost));
  const runTokens = sum(optional.slice(task), (cost) => cost);
  const stepTokens = sum(optional.slice(step), (cost) => cost);
  const isDeep = runTokens > stepTokens && (isRepeat || runTokens > spare * FILL);
  const fill = isDeep ? Math.min(spare * FILL, spare * DEEP_FILL + stepTokens) : spare * FILL;
  const target = Math.min(limit, floor + fill);

  Object.assign(clipped, clipOlder(messages, optional.slice(0, task), fill - runTokens, scale));
  for (const [index, message] of messages.entries()) if (index in clipped) costs[index] = costOf(message, index);
  let total = sum(costs, (cost) => cost);

  const carried = new CarriedInstructions();
  const markerTokens = scale.message(marker());
  let inGap = false;
  const dropUpTo = (end: number, canResume: (index: number) => boolean): void => {
    for (; cut.dropBefore < end; cut.dropBefore++) {
      const index = cut.dropBefore;
      const message = messages[index];
      if (!message || (total <= target && (index === 0 || canResume(index)))) return;
      if (message.role === "system") total -= scale.blocks(carried.add(message));
      else if (kept.has(index)) inGap = false;
      else {
        total += (inGap ? 0 : markerTokens) - (costs[index] ?? 0);
        inGap = true;
      }
    }
  };

  // The marker is a user message, so an earlier turn can resume at a reply too.
  dropUpTo(task, (index) => isBoundary(messages, index));

  let recent = sum(costs.slice(cut.dropBefore), (cost) => cost) - floor;
  for (const [index, message] of messages.entries()) {
    if (index < cut.dropBefore) continue;
    if (index >= step || total <= target || recent <= fill * RECENT) break;
    if (message.role === "system" || kept.has(index)) continue;
    const cost = costs[index] ?? 0;
    const stub = scale.message(shorten(message, 0));
    costs[index] = stub;
    total += stub - cost;
    recent -= cost;
    cut.elideBefore = index + 1;
  }

  dropUpTo(step, (index) => isBoundary(messages, index));
  cut.keep = keep.filter((index) => index < cut.dropBefore);
  cut.cacheAt = keep.findLast((index) => (costs[index] ?? 0) > room.tokens * LARGE);
  return { cut, limit };
}
