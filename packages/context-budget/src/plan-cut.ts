import type { Message } from "@pi-claude/wire-protocol";
import { CarriedInstructions, type Cut, emptyCut, marker, shortened } from "./cut.ts";
import { findEssentials, LARGE, stepMessages } from "./essentials.ts";
import { type Scale, smallest, sum, type Weighed } from "./estimate.ts";
import { type ImageCut, imageSizes, isSpared, noteImages } from "./images.ts";
import { BULK, FILL, imagesFit, type Room } from "./limits.ts";
import { bytesToKeep, clipMessage, shorten, withoutThinking } from "./shorten.ts";
import { isBoundary, newestTurn, settledLength } from "./turns.ts";

/** In place of `FILL` for a run that keeps outgrowing the room. Each new cut misses the cache, so they must be rare. */
const DEEP_FILL = 0.2;
/** The share of a cut's fill in which recent steps stay whole, even if older ones must then go altogether. */
const RECENT = 0.5;

/**
 * The mildest cut that leaves headroom, or the hardest there is, and the token limit that it was made for. It gives
 * up old images, then earlier turns, then the run's old tool results, then its old steps.
 */
export function planCut(history: Weighed, room: Room, scale: Scale, isRepeat: boolean): { cut: Cut; limit?: number } {
  const cut: Cut = { ...emptyCut(history, scale), ...planImages(history.messages, room, scale) };
  if (room.tokens === undefined) return { cut };
  const { tokens } = room;
  const messages = noteImages(history.messages, cut).map(withoutThinking);
  const { keep, clipped, task, step, tokens: floor, stubTokens } = findEssentials(messages, tokens, room, scale);
  const kept = new Set(keep);
  const stretched = smallest(floor + tokens / 8, room.stretchedTokens);
  const forResults = stubTokens > 0 && !room.isFirm ? Math.max(tokens, stretched) : tokens;
  const limit = floor + stubTokens > tokens ? stretched : forResults;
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
  const dropUpTo = (end: number): void => {
    for (; cut.dropBefore < end; cut.dropBefore++) {
      const index = cut.dropBefore;
      const message = messages[index];
      if (!message || (total <= target && (index === 0 || isBoundary(messages, index)))) return;
      if (message.role === "system") total -= scale.blocks(carried.add(message));
      else if (kept.has(index)) inGap = false;
      else {
        total += (inGap ? 0 : markerTokens) - (costs[index] ?? 0);
        inGap = true;
      }
    }
  };

  // The marker is a user message, so an earlier turn can resume at a reply too.
  dropUpTo(task);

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

  dropUpTo(step);
  cut.keep = keep.filter((index) => index < cut.dropBefore);
  cut.cacheAt = keep.findLast((index) => (costs[index] ?? 0) > tokens * LARGE);
  return { cut, limit };
}

/**
 * Keeps the newest images, and always those that the user has just sent. In the run that follows, the user's stay
 * unless they may be the ones that the service refused, or would take most of the room from the run's own.
 */
function planImages(history: Message[], room: Room, scale: Scale): ImageCut {
  const sizes = imageSizes(history);
  const turn = newestTurn(history).slice(-room.newestMessages);
  const from = imageSizes(history.slice(0, turn[0])).length;
  const users = imageSizes(turn.flatMap((index) => history[index] ?? []));
  const most = smallest(room.images * FILL, room.tokens && (room.tokens * BULK) / scale.imageTokens);
  const isJustSent = turn.at(-1) === settledLength(history) - 1;
  const areFew = imagesFit(users, { images: most / 2, imageBytes: (room.imageBytes * FILL) / 2 });
  const spared = isJustSent || (areFew && from >= room.badImages) ? users : [];
  const sparedImages = spared.length > 0 ? { from, to: from + spared.length } : undefined;

  let count = spared.length;
  let bytes = sum(spared, (size) => size);
  let notedImages = sizes.length;
  for (; notedImages > 0; notedImages--) {
    const index = notedImages - 1;
    if (isSpared(index, { sparedImages })) continue;
    bytes += sizes[index] ?? 0;
    count++;
    const isNewest = notedImages === sizes.length;
    const fits = isNewest ? bytes <= room.imageBytes : count <= most && bytes <= room.imageBytes * FILL;
    if (!fits || index < room.badImages) break;
  }
  return { notedImages, ...(sparedImages && from < notedImages && { sparedImages }) };
}

/**
 * Which of the earlier turns' messages to clip, and to how many bytes, so that they take up `room`. A cut drops a
 * prefix, so one large message that does not fit would take everything before it along. It gives up its middle instead.
 * `costs` is 0 for a message that has its room already.
 */
function clipOlder(messages: Message[], costs: number[], room: number, scale: Scale): Record<number, number> {
  const clipped: Record<number, number> = {};
  let left = room;
  let before = sum(costs, (cost) => cost);
  for (let index = costs.length - 1; index >= 0; index--) {
    const [message, cost = 0] = [messages[index], costs[index]];
    before -= cost;
    if (!message || cost === 0) continue;
    if (cost > left && cost <= room * LARGE) break;
    // What came before gets up to half of what is left, unless this message fits as it is.
    const bytes = cost > left ? bytesToKeep([message], left - Math.min(before, left / 2), scale) : undefined;
    if (bytes === 0) break;
    if (bytes) clipped[index] = bytes;
    left -= bytes ? scale.message(clipMessage(message, bytes)) : cost;
  }
  return clipped;
}
