import type { Message } from "@pi-claude/wire-protocol";
import { LARGE } from "./essentials.ts";
import { type Scale, sum } from "./estimate.ts";
import { bytesToKeep, clipMessage } from "./shorten.ts";

/**
 * Which of the earlier turns' messages to clip, and to how many bytes, so that they take up `room`. A cut drops a
 * prefix, so one large message that does not fit would take everything before it along. It gives up its middle instead.
 * `costs` is 0 for a message that has its room already.
 */
export function clipOlder(messages: Message[], costs: number[], room: number, scale: Scale): Record<number, number> {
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
