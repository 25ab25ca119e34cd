// What the service states holds for an hour: the true size and window, a limit on images, or that an image is bad.
// A refusal without figures, which is all that the `claude` program passes on, gives only a guess. The guess holds
// until the user's next message, or for the hour too if the next reply's count explains the refusal.

import { type ErrorCode, namesImage, type Overflow, readOverflow } from "@pi-claude/wire-protocol";
import { type BudgetState, MAX_BIAS, MIN_BIAS, type Sent, STANDARD_WINDOW } from "./budget-state.ts";
import { smallest } from "./estimate.ts";
import { thresholds } from "./limits.ts";

/**
 * The state with which to fit a request again after a refusal. `state` and `estimate` are from its `fit`.
 * It is `state` itself if the error teaches nothing. With a `code`, that says what kind of error it is, and `errorText`
 * is read only for its figures.
 */
export function learnFromRefusal(
  state: BudgetState,
  estimate: number,
  errorText: string,
  code?: ErrorCode,
): BudgetState {
  const { sent } = state;
  if (!sent || estimate <= 0) return state;
  const overflow = readOverflow(errorText);
  const isOverflow = code ? code === "context_overflow" : overflow !== undefined;
  const mayBeImage = sent.imageBytes > 0 && (code === undefined || code === "refused" || isOverflow);
  let lesson: Lesson;
  if (mayBeImage && namesImage(errorText) && !overflow?.tokens)
    lesson = fewerImages(state, sent, errorText, isOverflow);
  if (!lesson && isOverflow) lesson = fromFigures(state, sent, overflow) ?? guess(state, sent, overflow);
  return lesson ? { ...state, ...lesson, learnedAt: sent.now } : state;
}

type Lesson = Partial<BudgetState> | undefined;

/** No refusal makes a window smaller than this. A request that fits in it was not refused for its size. */
const SMALLEST_WINDOW = 40_000;
/** A token is at least a byte, and the estimate allows at most four bytes for one. */
const HIGHEST_RATIO = 4;
/** A request with more images than this may hold none over 2,000 pixels a side. */
const FEW_IMAGES = 20;

function fewerImages(state: BudgetState, sent: Sent, errorText: string, isOverflow: boolean): Lesson {
  if (errorText.includes("many-image") && !state.statedImages) return { statedImages: FEW_IMAGES };
  // Advice on an overflow can mention images too.
  if (isOverflow) return undefined;
  // The answer does not reliably say which image it means, so all that can go do.
  return { badImages: { place: sent.place, count: sent.images } };
}

function fromFigures(state: BudgetState, sent: Sent, overflow: Overflow | undefined): Lesson {
  const { tokens, window } = overflow ?? {};
  const { estimate } = sent.fitted;
  if (!window || window < smallest(SMALLEST_WINDOW, sent.window)) return undefined;
  if (!tokens) return { statedWindow: window, ...guess(state, { ...sent, window }, overflow) };
  if (tokens > estimate * HIGHEST_RATIO) return undefined;
  const bias = Math.max(tokens / estimate, MIN_BIAS);
  // Even if all that a retry leaves out is as dense as text gets, this much has to go.
  const excess = (tokens - window) / Math.max(bias, MAX_BIAS);
  const refused = excess > 0 ? { whole: sent.whole.estimate, from: Math.ceil(estimate - excess) + 1 } : undefined;
  // The whole history holds at least what a cut request held.
  const counted = sent.allText || excess > 0 ? { place: sent.place, weight: sent.fitted, tokens } : state.counted;
  return { bias, statedBias: bias, statedWindow: window, counted, refused };
}

function guess(state: BudgetState, sent: Sent, overflow: Overflow | undefined): Lesson {
  const unit = overflow?.unit ?? "tokens";
  const lesson = unit === "bytes" ? fewerBytes(state, sent) : fewerTokens(state, sent);
  const refused = { whole: sent.whole.estimate, from: sent.fitted.estimate };
  return lesson && { ...lesson, unexplained: { place: sent.place, unit }, refused };
}

/** A gateway's limit can be anything. So the larger part of the request is halved, unless an earlier guess worked. */
function fewerBytes({ bias, lifted }: BudgetState, sent: Sent): Lesson {
  if (sent.imageBytes > sent.textBytes) {
    if (sent.imageBytes <= SMALLEST_WINDOW * 2) return undefined;
    const earlier = lifted?.assumedImageBytes ?? sent.imageBytes;
    return { assumedImageBytes: earlier < sent.imageBytes ? earlier : Math.floor(sent.imageBytes / 2) };
  }
  const tokens = sent.fitted.estimate * bias;
  const halved = Math.max(Math.ceil(tokens / 2), SMALLEST_WINDOW);
  const assumedWindow = [lifted?.assumedWindow ?? halved, halved].find((window) => overflows(tokens, window));
  return assumedWindow ? { assumedWindow } : undefined;
}

/** Assumes the densest text. If even that would have fitted, the window is smaller than advertised. */
function fewerTokens(state: BudgetState, sent: Sent): Lesson {
  const { estimate } = sent.fitted;
  const bias = Math.max(state.bias, MAX_BIAS);
  if (sent.window !== undefined) {
    // Nothing has to be assumed if the bias explains the refusal, which also leaves a standing cut as it is.
    if (sent.allText && estimate * state.bias > sent.window) return {};
    if (overflows(estimate * bias, sent.window)) return { bias };
  }
  const windows = [
    state.lifted?.assumedWindow ?? STANDARD_WINDOW,
    STANDARD_WINDOW,
    Math.max(estimate, SMALLEST_WINDOW),
  ];
  const assumedWindow = windows.find((window) => overflows(estimate * bias, window));
  return assumedWindow && estimate >= SMALLEST_WINDOW / 2 ? { bias, assumedWindow } : undefined;
}

function overflows(tokens: number, contextWindow: number): boolean {
  return tokens >= thresholds({ contextWindow, maxOutput: contextWindow }).blockAt;
}
