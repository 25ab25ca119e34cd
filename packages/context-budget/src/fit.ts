// A request is estimated from its bytes, and the service's count of the latest reply corrects the part that it covers.
// The rest is read in two ways. The most hopeful size decides whether to cut, so that a request which may fit is sent
// whole, and a refusal settles the matter. The likely size, which is the estimate times the bias, decides how much a
// cut takes. Each new cut misses the prompt cache, so one is applied again for as long as it fits, and is not made
// milder until its reason has ended. Every cut keeps the newest turn, each tool call with its result, and the effect
// of the system messages that it drops.
import { type Message, type MessagesRequest, modelTraits } from "@pi-claude/wire-protocol";
import { type BudgetState, expire, placeOf } from "./budget-state.ts";
import { Scale, sum } from "./estimate.ts";
import { cutHistory, wholeHistory } from "./fit-history.ts";
import { imageSizes } from "./images.ts";
import {
  FILL,
  knownWindow,
  largestInput,
  type ModelLimits,
  maxImageBytes,
  maxImages,
  type Room,
  spareMarker,
  thresholds,
  workingWindow,
} from "./limits.ts";
import {
  biasForCut,
  type Reason,
  reasonToCut,
  requireFit,
  type Size,
  sizeOf,
  sizeOfWhole,
  type Whole,
  weightOf,
} from "./size.ts";
import { isSummaryRequest, shrinkSummary } from "./summary.ts";
import { firstReply, hasThinking } from "./turns.ts";

export interface FitOptions extends Pick<ModelLimits, "maxOutput"> {
  /** Without it, text is cut only for `blockAt`, or for what a refusal has taught. */
  contextWindow?: number;
  /** Every request stays under this many tokens, unless the newest turn alone is larger. */
  blockAt?: number;
  /** What the transport adds to the request. */
  overheadTokens?: number;
  /** How many of the user's last messages were sent together, and so are never cut. Default 1. */
  newestMessages?: number;
  /** Cuts no text for the window's sake. For a caller that will answer a refusal with a summary. */
  tryWhole?: boolean;
  /** The request tells the service to ignore thinking whose prefix has changed, so it can stay when a cut ends. */
  dropsUnboundThinking?: boolean;
  /** The time in milliseconds. With it, what a refusal taught is forgotten after an hour. */
  now?: number;
}

/** What this request lacks, whether it was cut now or earlier. */
export interface Omitted {
  /** Dropped, or sent without the middle of their text. */
  messages: number;
  /** Elided or clipped, in messages that are sent. */
  toolResults: number;
  /** Taken from messages that are sent. */
  images: number;
  summaryText: boolean;
}

export interface Fitted {
  /** The same object if nothing had to change. */
  request: MessagesRequest;
  state: BudgetState;
  /** Of the fitted request, before bias: what `calibrate` and `learnFromRefusal` take. */
  estimate: number;
  omitted: Omitted;
  /** Why it could not be sent whole. */
  reason?: Reason;
}

/** Cuts a request if it cannot be sent whole. Throws a `too_large` error if what is never cut cannot fit. */
export function fit(request: MessagesRequest, given: BudgetState, options: FitOptions): Fitted {
  const scale = new Scale(request.model);
  const history = scale.weigh(request.messages);
  const state = expire(given, history, options.now);
  const { contextWindow = BEYOND_ANY_REQUEST, maxOutput } = options;
  const { blockAt } = thresholds({ contextWindow, maxOutput }, { blockAt: options.blockAt }, state);
  const window = knownWindow(contextWindow, state);
  const preamble = scale.preamble(request) + (options.overheadTokens ?? 0);
  const weight = weightOf(history.messages, history.tokens, preamble, scale);
  const whole = { weight, size: sizeOfWhole(weight, history, state, scale), images: imageSizes(history.messages) };
  const reason = reasonToCut(whole, { ...options, window }, state, scale);

  const refusedFrom = reason && state.refused?.whole === weight.estimate ? state.refused.from : NO_LIMIT;
  const workWindow = workingWindow(contextWindow, state);
  const onlyImages = reason === "images" || (reason === "refusal" && isAboutImages(state));
  const bias = biasForCut(whole, state.bias, scale);
  const under = (tokens: number): number =>
    onlyImages ? NO_LIMIT : Math.min(Math.floor((tokens - 1) / bias), refusedFrom - 1) - preamble;
  const room: Room = {
    tokens: under(blockAt),
    stretchedTokens: under(largestInput(workWindow)),
    isFirm: options.blockAt !== undefined,
    images: state.statedImages ?? maxImages(window),
    imageBytes: maxImageBytes(Math.min(weight.text, blockAt), scale, state),
    badImages: state.badImages?.count ?? 0,
    newestMessages: Math.max(1, options.newestMessages ?? 1),
    spareMarker: reason && spareMarker(request),
  };

  const isSummary = isSummaryRequest(request);
  const summaryText = isSummary && reason !== undefined && history.tokens > room.tokens && room.tokens > 0;
  const source = summaryText ? scale.weigh(shrinkSummary(request.messages, room.tokens * FILL, scale)) : history;
  const refusesUnboundThinking = !options.dropsUnboundThinking && modelTraits(request.model).bindsThinking;
  const standing = { ...(!isSummary && state), refusesUnboundThinking };
  const { messages, tokens, omitted, ...cuts } = reason
    ? cutHistory(source, standing, room, scale)
    : wholeHistory(source, standing, scale);

  const isWhole = messages === request.messages;
  const left = isWhole ? weight : weightOf(messages, tokens, preamble, scale);
  const sent: Whole = isWhole
    ? whole
    : { weight: left, size: sizeOf(left, state.bias, scale), images: imageSizes(messages) };
  if (reason) requireFit(sent, { window, refusedFrom, onlyImages }, scale);

  const allText = !summaryText && omitted.messages + omitted.toolResults === 0;
  const record = {
    place: placeOf(history),
    whole: weight,
    fitted: left,
    allText,
    window: workWindow,
    images: whole.images.length,
    imageBytes: sum(sent.images, (bytes) => bytes),
    textBytes: (left.text + left.thinking) * scale.bytesPerToken,
    now: options.now,
  };
  const trustsBias = reason !== undefined && !onlyImages;
  // If a request that is only tried is accepted, what refusals taught was wrong.
  const advertised = { window: contextWindow, workWindow: contextWindow };
  const cap = outputRoom(sent.size, { ...(options.tryWhole ? advertised : { window, workWindow }), trustsBias });
  // A whole request gives up its thinking only once the service has counted it.
  const keepsThinking =
    !reason && request.thinking?.type === "enabled" && state.counted?.weight.estimate !== weight.estimate;
  return {
    request: fitOutput(request, messages, keepsThinking ? Math.max(cap, ROOM_TO_THINK) : cap),
    state: { ...state, ...(isSummary ? {} : cuts), sent: record },
    estimate: left.estimate,
    omitted: { ...omitted, summaryText },
    reason,
  };
}

/** Finite, since the state records the window and must stay plain JSON. */
const BEYOND_ANY_REQUEST = Number.MAX_SAFE_INTEGER;
const NO_LIMIT = Number.POSITIVE_INFINITY;

function isAboutImages({ unexplained, assumedImageBytes, assumedWindow }: BudgetState): boolean {
  return unexplained?.unit === "bytes" && assumedImageBytes !== undefined && assumedWindow === undefined;
}

const MIN_THINKING_BUDGET = 1024;
/** What a reply gets if the request may be ordinary text, though the bias says otherwise. */
const AMPLE = 32_000;
/** What it gets if only the most hopeful estimate leaves room. */
const SHORT = 4000;
/** The smallest cap with which `fitOutput` leaves a thinking budget on. */
const ROOM_TO_THINK = 3000;

interface OutputLimits {
  window: number;
  /** The window to aim for, which may be a guess. */
  workWindow: number;
  trustsBias: boolean;
}

/** The tokens left for a reply. A cap that is too high costs at most a refusal; one that is too low costs the reply. */
function outputRoom({ least, plain, likely }: Size, { window, workWindow, trustsBias }: OutputLimits): number {
  const ample = trustsBias ? 0 : Math.min(AMPLE, window - plain - SHORT);
  const room = Math.max(workWindow - likely, ample);
  if (room >= MIN_THINKING_BUDGET) return room;
  return window > least ? Math.min(SHORT, window - least) : SHORT;
}

/** The request with these messages, an output cap within `room`, and thinking that agrees with both. */
function fitOutput(given: MessagesRequest, messages: Message[], room: number): MessagesRequest {
  const request = messages === given.messages ? given : withMessages(given, messages);
  if (request.max_tokens <= room) return request;
  // In coarse steps, since a change of thinking budget costs the cache, and a change of cap a prepared process.
  const step = room >= 40_000 ? 10_000 : room >= 8000 ? 4000 : room >= 2000 ? 1000 : 1;
  const fitted = { ...request, max_tokens: Math.max(1, Math.floor(room / step) * step) };
  const { thinking } = request;
  if (thinking?.type !== "enabled" || thinking.budget_tokens + MIN_THINKING_BUDGET <= fitted.max_tokens) return fitted;
  const budget = Math.floor(fitted.max_tokens / 2);
  return {
    ...fitted,
    thinking: budget < MIN_THINKING_BUDGET ? { type: "disabled" } : { ...thinking, budget_tokens: budget },
  };
}

/** With a thinking budget, the service wants the run in progress to open with thinking. A cut can have taken that. */
function withMessages(request: MessagesRequest, messages: Message[]): MessagesRequest {
  const reply = request.thinking?.type === "enabled" ? firstReply(messages) : undefined;
  const lostIt = reply !== undefined && !hasThinking(reply) && hasThinking(firstReply(request.messages));
  return { ...request, messages, ...(lostIt && { thinking: { type: "disabled" } }) };
}
