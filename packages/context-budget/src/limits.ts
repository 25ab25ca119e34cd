import { type CacheControl, ClaudeError, contentBlocks, type MessagesRequest } from "@pi-claude/wire-protocol";
import type { BudgetState } from "./budget-state.ts";
import { type Scale, smallest, sum } from "./estimate.ts";

export interface ModelLimits {
  contextWindow: number;
  maxOutput: number;
}

export interface Thresholds {
  /** Compact a conversation of this many tokens, if it is being cut or if you chose a threshold. */
  compactAt: number;
  /** A request that has to be cut stays under this many tokens. If you chose it, every request does. */
  blockAt: number;
}

/** Always `compactAt <= blockAt < contextWindow`. With `state`, a smaller window learned from a refusal counts. */
export function thresholds(model: ModelLimits, overrides: Partial<Thresholds> = {}, state?: BudgetState): Thresholds {
  requirePositive("contextWindow", model.contextWindow);
  requirePositive("maxOutput", model.maxOutput);
  requirePositive("compactAt", overrides.compactAt ?? 1);
  requirePositive("blockAt", overrides.blockAt ?? 1);
  const window = smallest(model.contextWindow, state?.statedWindow, state?.assumedWindow);
  // The fixed margins would leave a small window nothing.
  const usual = Math.max(window - Math.min(model.maxOutput, 20_000) - 3000, window / 2);
  const blockAt = Math.floor(Math.min(overrides.blockAt ?? usual, largestInput(window)));
  const lower = Math.min(blockAt, usual);
  const compactAt = overrides.compactAt ?? Math.max(lower - 10_000, lower * 0.6);
  return { compactAt: Math.floor(Math.min(compactAt, blockAt)), blockAt };
}

/** In tokens. A limit that nothing has set is absent. */
export interface Limits {
  /** As advertised, or as the service has stated it. */
  window?: number;
  /** The window that a cut aims for, which may rest on a guess. */
  workWindow?: number;
  blockAt?: number;
}

export function limitsFor(
  given: Partial<ModelLimits & Thresholds> & { maxOutput: number },
  state: BudgetState,
): Limits {
  const { maxOutput, blockAt } = given;
  const window = smallest(given.contextWindow, state.statedWindow);
  const workWindow = smallest(window, state.assumedWindow);
  const contextWindow = given.contextWindow ?? workWindow;
  if (contextWindow !== undefined) {
    return { window, workWindow, blockAt: thresholds({ contextWindow, maxOutput }, { blockAt }, state).blockAt };
  }
  requirePositive("maxOutput", maxOutput);
  requirePositive("blockAt", blockAt ?? 1);
  return { blockAt: blockAt && Math.floor(blockAt) };
}

/** The most input that leaves room for a short reply. */
export function largestInput(window: number): number {
  return window - Math.min(1024, Math.ceil(window / 8));
}

function requirePositive(name: string, value: number): void {
  if (Number.isFinite(value) && value >= 1) return;
  throw new ClaudeError("config", `${name} must be a positive number of tokens, not ${value}.`);
}

/** What the messages of a cut request may take up. Tokens are before bias. */
export interface Room {
  /** No text is in the way, so what an earlier cut took of it comes back. */
  onlyImages: boolean;
  /** Absent if nothing limits the text. */
  tokens?: number;
  /** The most that `tokens` grows to, when the user's newest turn takes all or nearly all of it. */
  stretchedTokens?: number;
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

export function maxImages(window: number | undefined): number {
  return window !== undefined && window <= 200_000 ? 100 : 600;
}

/** Text counts twice, for JSON escapes. */
export function maxImageBytes(textTokens: number, scale: Scale, state: BudgetState): number {
  const bytes = Math.max(0, SAFE_REQUEST_BYTES - 2 * textTokens * scale.bytesPerToken);
  return Math.min(bytes, state.assumedImageBytes ?? bytes);
}

export function imagesFit(sizes: number[], room: Pick<Room, "images" | "imageBytes">): boolean {
  return sizes.length <= room.images && sum(sizes, (size) => size) <= room.imageBytes;
}

/** The service refuses a request with more. */
const MAX_MARKERS = 4;

/** A marker like the request's own, if it may hold one more. With mixed lifetimes their order matters, so there is none. */
export function spareMarker({ system = [], tools = [], messages }: MessagesRequest): CacheControl | undefined {
  const blocks = [{ content: system }, ...messages].flatMap(contentBlocks);
  const results = blocks.flatMap((block) =>
    block.type === "tool_result" && Array.isArray(block.content) ? block.content : [],
  );
  const markers = [...tools, ...blocks, ...results].flatMap(
    (part) => (part as { cache_control?: CacheControl }).cache_control ?? [],
  );
  const [first] = markers;
  return markers.length < MAX_MARKERS && markers.every(({ ttl }) => ttl === first?.ttl) ? first : undefined;
}
