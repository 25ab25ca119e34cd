import type { Message } from "@pi-claude/wire-protocol";
import { type Scale, sum } from "./estimate.ts";
import { type ImageCut, imageSizes, isSpared } from "./images.ts";
import { BULK, FILL, imagesFit, type Room } from "./room.ts";
import { newestTurn, settledLength } from "./turns.ts";

/**
 * Keeps the newest images, and always those that the user has just sent. In the run that follows, the user's stay
 * unless they may be the ones that the service refused, or would take most of the room from the run's own.
 */
export function planImages(history: Message[], room: Room, scale: Scale): ImageCut {
  const sizes = imageSizes(history);
  const turn = newestTurn(history).slice(-room.newestMessages);
  const from = imageSizes(history.slice(0, turn[0])).length;
  const users = imageSizes(turn.flatMap((index) => history[index] ?? []));
  const most = Math.min(room.images * FILL, (room.tokens * BULK) / scale.imageTokens);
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
