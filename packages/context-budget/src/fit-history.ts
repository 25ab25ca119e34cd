import type { CacheControl } from "@pi-claude/wire-protocol";
import type { BudgetState } from "./budget-state.ts";
import {
  applyCut,
  type Cut,
  type CutHistory,
  cutApplies,
  emptyCut,
  oldestImagesGone,
  takesOnlyThinking,
  takesText,
} from "./cut.ts";
import type { Scale, Weighed } from "./estimate.ts";
import { imageSizes } from "./images.ts";
import { imagesFit, type Room } from "./limits.ts";
import { planCut } from "./plan-cut.ts";
import { hasThinking } from "./turns.ts";

type Cuts = Pick<BudgetState, "cut" | "lifted">;

interface Earlier extends Cuts {
  /** The service would refuse thinking that was signed under another cut. */
  refusesUnboundThinking: boolean;
}

interface FittedHistory extends CutHistory, Cuts {
  tokens: number;
}

/** Every message. A standing cut is lifted. */
export function wholeHistory(history: Weighed, earlier: Earlier, scale: Scale): FittedHistory {
  const { cut, lifted } = earlier;
  if (!cut || (takesOnlyThinking(cut) && earlier.refusesUnboundThinking))
    return under(history, standingCut(history, cut, earlier, scale), scale);
  return { ...under(history, afterCut(history, earlier, scale), scale), lifted: { ...lifted, cut } };
}

/** The history under the previous cut while that fits, else under a new one. */
export function cutHistory(history: Weighed, earlier: Earlier, room: Room, scale: Scale): FittedHistory {
  const previous = earlier.lifted?.cut ?? earlier.cut;
  // Text comes back once only images are in the way.
  const isOver = previous && room.onlyImages && takesText(previous);
  const standing = isOver ? afterCut(history, earlier, scale) : standingCut(history, previous, earlier, scale);
  const current = { ...under(history, standing, scale, room.spareMarker), lifted: undefined };
  const { tokens } = current;
  const imagesOk = imagesFit(imageSizes(current.messages), room) && oldestImagesGone(standing) >= room.badImages;
  if (imagesOk && tokens <= (room.tokens ?? tokens)) return current;

  const { cut, limit } = planCut(history, room, scale, standing !== undefined && takesText(standing));
  if (imagesOk && tokens <= (limit ?? tokens)) return current;
  const next = { ...under(history, cut, scale, room.spareMarker), lifted: undefined };
  // With nothing left to take, a new cut would cost the cache for no gain.
  const gains = next.tokens < tokens || (!imagesOk && next.omitted.images > current.omitted.images);
  return gains ? next : current;
}

function standingCut(history: Weighed, previous: Cut | undefined, earlier: Earlier, scale: Scale): Cut | undefined {
  return !previous || cutApplies(previous, history, scale) ? previous : afterCut(history, earlier, scale);
}

/** Thinking that outlives a cut may have been signed under it, and some models then refuse it. */
function afterCut(history: Weighed, earlier: Earlier, scale: Scale): Cut | undefined {
  return earlier.refusesUnboundThinking && history.messages.some(hasThinking) ? emptyCut(history, scale) : undefined;
}

function under(
  { messages, tokens }: Weighed,
  cut: Cut | undefined,
  scale: Scale,
  marker?: CacheControl,
): FittedHistory {
  if (!cut) return { messages, tokens, omitted: { messages: 0, toolResults: 0, images: 0 }, cut };
  const applied = applyCut(messages, cut, marker);
  return { ...applied, tokens: scale.messages(applied.messages), cut };
}
