import type { CacheControl } from "@pi-claude/wire-protocol";
import type { BudgetState } from "./budget-state.ts";
import { type Scale, sum } from "./estimate.ts";

/** What the messages of a cut request may take up. Tokens are before bias. */
export interface Room {
  tokens: number;
  /** The most that `tokens` grows to, when the user's newest turn takes all or nearly all of it. */
  stretchedTokens: number;
  /** `tokens` is the caller's own limit, so it grows only for a newest turn that is over it. */
  isFirm: boolean;
  images: number;
  imageBytes: number;
  /** This many of the oldest images have to go, whatever their size. */
  badImages: number;
  /** This many of the user's last messages are never cut. */
  newestMessages: number;
  /** A cache marker that the request has room for. */
  spareMarker?: CacheControl;
}

/** The share of the room that a new cut fills. The rest is for the steps to come. */
export const FILL = 0.75;
/** The share of the room that an oversized newest step is clipped to, and the most that images keep. */
export const BULK = 0.5;

/** The service's 32 MB, at its most generous reading. */
export const MAX_REQUEST_BYTES = 32 * 2 ** 20;

/** What a cut aims for. It leaves an allowance for JSON structure, signatures and what a transport adds. */
const SAFE_REQUEST_BYTES = 30_000_000;

export function maxImages(window: number): number {
  return window <= 200_000 ? 100 : 600;
}

/** Text counts twice, for JSON escapes. */
export function maxImageBytes(textTokens: number, scale: Scale, state: BudgetState): number {
  const bytes = Math.max(0, SAFE_REQUEST_BYTES - 2 * textTokens * scale.bytesPerToken);
  return Math.min(bytes, state.assumedImageBytes ?? bytes);
}

export function imagesFit(sizes: number[], room: Pick<Room, "images" | "imageBytes">): boolean {
  return sizes.length <= room.images && sum(sizes, (size) => size) <= room.imageBytes;
}
