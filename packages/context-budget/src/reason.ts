import type { BudgetState } from "./budget-state.ts";
import { type Scale, sum } from "./estimate.ts";
import { MAX_REQUEST_BYTES, maxImages } from "./room.ts";
import type { Size, Weight } from "./size.ts";
import { largestInput } from "./thresholds.ts";

/**
 * Why a request cannot be sent whole.
 * - `"blockAt"`: it is over the caller's own limit.
 * - `"window"`: the service's count, or the most hopeful estimate, is over the window.
 * - `"refusal"`: the service has refused it for its size, and gave no figures.
 * - `"images"`: it has too many images, too many bytes of them, or one that the service does not take.
 */
export type Reason = "blockAt" | "window" | "refusal" | "images";

export interface Whole {
  weight: Weight;
  size: Size;
  /** The bytes of each image. */
  images: number[];
}

interface Limits {
  /** As advertised, or as the service has stated it. */
  window: number;
  blockAt?: number;
  tryWhole?: boolean;
}

/** The one place that decides whether to cut. Undefined means that the request goes out whole. */
export function reasonToCut(whole: Whole, limits: Limits, state: BudgetState, scale: Scale): Reason | undefined {
  const { weight, size, images } = whole;
  const { window, blockAt = window, tryWhole } = limits;
  if (blockAt < largestInput(window) && size.likely >= blockAt) return "blockAt";
  if (!tryWhole && size.least > window) return "window";
  if (!tryWhole && (state.unexplained || state.refused?.whole === weight.estimate)) return "refusal";
  const bytes = sum(images, (imageBytes) => imageBytes) + weight.text * scale.bytesPerToken;
  const isTooMuch = images.length > (state.statedImages ?? maxImages(window)) || bytes > MAX_REQUEST_BYTES;
  return images.length > 0 && (isTooMuch || state.badImages) ? "images" : undefined;
}
