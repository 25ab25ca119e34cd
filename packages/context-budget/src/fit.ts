// A request is estimated from its bytes, and the service's count of the latest reply corrects the part that it covers.
// The rest is read in two ways. The most hopeful size decides whether to cut, so that a request which may fit is sent
// whole, and a refusal settles the matter. The likely size, which is the estimate times the bias, decides how much a
// cut takes. Each new cut misses the prompt cache, so one is applied again for as long as it fits, and is not made
// milder until its reason has ended. Every cut keeps the newest turn, each tool call with its result, and the effect
// of the system messages that it drops.

import { type MessagesRequest, modelTraits } from "@pi-claude/wire-protocol";
import { type BudgetState, expire, placeOf } from "./budget-state.ts";
import type { CutOmissions } from "./cut.ts";
import { Scale, smallest, sum } from "./estimate.ts";
import { cutHistory, wholeHistory } from "./fit-history.ts";
import { fitOutput, outputRoom, ROOM_TO_THINK } from "./fit-output.ts";
import { imageSizes } from "./images.ts";
import {
  FILL,
  largestInput,
  limitsFor,
  type ModelLimits,
  maxImageBytes,
  maxImages,
  type Room,
  spareMarker,
} from "./limits.ts";
import { biasForCut, type Reason, reasonToCut, requireFit, sizeOf, sizeOfWhole, type Whole, weightOf } from "./size.ts";
import { isSummaryRequest, shrinkSummary } from "./summary.ts";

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
export interface Omitted extends CutOmissions {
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
  const { window, workWindow, blockAt } = limitsFor(options, state);
  const preamble = scale.preamble(request) + (options.overheadTokens ?? 0);
  const weight = weightOf(history.messages, history.tokens, preamble, scale);
  const whole = { weight, size: sizeOfWhole(weight, history, state, scale), images: imageSizes(history.messages) };
  const reason = reasonToCut(whole, { ...options, window }, state, scale);

  const refusedFrom = reason && state.refused?.whole === weight.estimate ? state.refused.from : undefined;
  const onlyImages = reason === "images" || (reason === "refusal" && isAboutImages(state));
  const largestAccepted = refusedFrom === undefined ? undefined : refusedFrom - 1;
  const bias = biasForCut(whole, state.bias, scale);
  const under = (limit: number | undefined): number | undefined => {
    const most = smallest(limit === undefined ? undefined : Math.floor((limit - 1) / bias), largestAccepted);
    return onlyImages || most === undefined ? undefined : most - preamble;
  };
  const room: Room = {
    onlyImages,
    tokens: under(blockAt),
    stretchedTokens: under(workWindow && largestInput(workWindow)),
    isFirm: options.blockAt !== undefined,
    images: state.statedImages ?? maxImages(window),
    imageBytes: maxImageBytes(smallest(weight.text, blockAt), scale, state),
    badImages: state.badImages?.count ?? 0,
    newestMessages: Math.max(1, options.newestMessages ?? 1),
    spareMarker: reason && spareMarker(request),
  };

  const isSummary = isSummaryRequest(request);
  const textTokens = smallest(history.tokens, room.tokens);
  const summaryText = isSummary && reason !== undefined && textTokens > 0 && textTokens < history.tokens;
  const source = summaryText ? scale.weigh(shrinkSummary(request.messages, textTokens * FILL, scale)) : history;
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
  const advertised = { window: options.contextWindow, workWindow: options.contextWindow };
  const cap = outputRoom(sent.size, options.tryWhole ? advertised : { window, workWindow }, trustsBias);
  // A whole request gives up its thinking only once the service has counted it.
  const keepsThinking =
    !reason && request.thinking?.type === "enabled" && state.counted?.weight.estimate !== weight.estimate;
  return {
    request: fitOutput(request, messages, keepsThinking && cap !== undefined ? Math.max(cap, ROOM_TO_THINK) : cap),
    state: { ...state, ...(isSummary ? {} : cuts), sent: record },
    estimate: left.estimate,
    omitted: { ...omitted, summaryText },
    reason,
  };
}

function isAboutImages({ unexplained, assumedImageBytes, assumedWindow }: BudgetState): boolean {
  return unexplained?.unit === "bytes" && assumedImageBytes !== undefined && assumedWindow === undefined;
}
