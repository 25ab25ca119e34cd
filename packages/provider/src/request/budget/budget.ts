import type { Message, Model, Usage } from "@mariozechner/pi-ai";
import {
  type BudgetState,
  calibrate,
  estimate,
  type FitOptions,
  type Fitted,
  fit,
  learnFromRefusal,
  MAX_BIAS,
  type ModelLimits,
  STANDARD_WINDOW,
  thresholds,
} from "@pi-claude/context-budget";
import { ClaudeError, type ErrorCode, type MessagesRequest } from "@pi-claude/wire-protocol";
import type { Config } from "../../config/index.ts";
import type { Conversation } from "./conversation.ts";
import { NewestTurn } from "./newest-turn.ts";
import { storedState } from "./stored-state.ts";

interface BudgetInput {
  model: Model<string>;
  /** Whether `model` has a smaller window than pi knows of, since the service refuses the account the long one. */
  isNarrowed: boolean;
  /** pi's messages for this request. */
  history: Message[];
  conversation: Conversation;
  /** Which of the conversation's states to use. */
  key: string;
  settings: Config["budget"];
  overheadTokens: number;
  /**
   * Whether pi would answer a refusal for size with a summary. It is asked only when a cut is the alternative.
   * `mayPass` means that nothing explains the refusal, so that a second try can help by itself.
   */
  piWouldSummarise(mayPass: boolean): boolean;
}

/** Room for the summary that will stand before the user's newest messages. */
const SUMMARY_TOKENS = 4000;

/** One request on its way through the budget. It decides what is sent, and what happens after a refusal. */
export class Budget {
  #input: BudgetInput;
  readonly #turn: NewestTurn;
  #request: MessagesRequest | undefined;
  #latest: Fitted | undefined;
  #overflowed = false;
  /** From before any refusal of this request. */
  #firstBias: number | undefined;

  constructor(input: BudgetInput) {
    this.#input = input;
    this.#turn = new NewestTurn(input.history, input.conversation.gaveUpAt);
    input.conversation.requested(this.#turn.spokeAt);
  }

  /** The model to send the request to. */
  get model(): Model<string> {
    return this.#input.model;
  }

  get isNarrowed(): boolean {
    return this.#input.isNarrowed;
  }

  get isEnabled(): boolean {
    return this.#input.settings.enabled;
  }

  get piWouldAskAgain(): boolean {
    return this.#input.piWouldSummarise(true);
  }

  /** Whether the latest request can have been over the standard window, if what is not counted yet is dense text. */
  get mayBeLong(): boolean {
    if (!this.#request) return false;
    const sent = this.#latest?.estimate ?? estimate(this.#request, this.#input);
    const { counted, sent: record } = this.#latest?.state ?? {};
    const known = counted && record?.allText && counted.weight.estimate <= sent ? counted : undefined;
    return (known?.tokens ?? 0) + (sent - (known?.weight.estimate ?? 0)) * MAX_BIAS > STANDARD_WINDOW;
  }

  /** Goes on with a smaller window, and weighs the latest request against that. */
  narrow(model: Model<string>, key: string): void {
    this.#input = { ...this.#input, model, key, isNarrowed: true };
    if (!this.#request || !this.#latest) return;
    this.#latest = fit(this.#request, this.#latest.state, { ...this.#options, tryWhole: true });
    this.#record(this.#latest, this.#latest.state);
  }

  /** Undefined if the budget has nothing to do with this request. Throws if the newest turn can never fit. */
  fit(payload: unknown): Fitted | undefined {
    const { conversation, key, settings } = this.#input;
    const request = payload as MessagesRequest;
    // Another extension's hook can return anything. The transport will say what is wrong with it.
    if (!Array.isArray(request.messages)) return undefined;
    this.#request = request;
    const known = conversation.states.get(key);
    // An image that the service never takes would end the conversation, so it goes even with the budget off.
    if (!settings.enabled && !known?.badImages && !known?.statedImages) return undefined;
    const state = known ?? storedState(this.#input.history, request, { ...this.#input, ...settings });
    this.#firstBias ??= state.bias;
    let isHeldBack = false;
    try {
      const fitted = fit(request, state, this.#options);
      const isWorthTrying = this.#prefersSummary(fitted) || (conversation.isSecondTry && this.#mayPass(fitted));
      const tryWhole = !this.#overflowed && isWorthTrying;
      isHeldBack = tryWhole && this.isNarrowed && fitted.reason === "window";
      this.#latest = tryWhole ? fit(request, state, { ...this.#options, tryWhole }) : fitted;
    } catch (error) {
      this.#latest = undefined;
      conversation.gaveUpAt = this.#turn.spokeAt;
      throw error;
    }
    this.#record(this.#latest, this.#latest.state);
    if (!isHeldBack) return this.#latest;
    // The service has said what it would answer, so pi compacts without asking it again.
    this.#latest = undefined;
    throw overNarrowWindow();
  }

  succeeded({ input, output, cacheRead, cacheWrite }: Usage): void {
    const { conversation } = this.#input;
    const fitted = this.#latest;
    if (!fitted) return;
    const tokens = input + cacheRead + cacheWrite;
    this.#record(fitted, calibrate(fitted.state, fitted.estimate, { input_tokens: tokens }), tokens, output);
    conversation.answered({ wasCut: !fitted.state.sent?.allText });
    if (!fitted.reason) conversation.told.delete("omitted");
  }

  /** Learns from a failure. Returns whether to send the request again. If not, pi is shown the failure. */
  failed(code: ErrorCode | undefined, words: string, canRetry: boolean): boolean {
    const { conversation, settings } = this.#input;
    const isOverflow = code === "context_overflow";
    if (isOverflow ? !settings.enabled : code !== "refused") return false;
    this.#overflowed ||= isOverflow;
    const again = this.#learn(code, words, isOverflow) && canRetry;
    if (isOverflow && !again)
      conversation.handedOver({ keepsNewestTurn: this.#newestTurnFits("afterSummary"), now: Date.now() });
    return again;
  }

  #learn(code: ErrorCode | undefined, words: string, isOverflow: boolean): boolean {
    const { conversation, key } = this.#input;
    const request = this.#request;
    // With the budget off, the request has not been weighed yet.
    const refused = this.#latest ?? (request && !this.#input.settings.enabled && this.#tryFit(request, { bias: 1 }));
    if (!request || !refused) return false;
    const state = learnFromRefusal(refused.state, refused.estimate, words, code);
    if (state === refused.state) return false;
    conversation.states.set(key, state);
    const next = this.#tryFit(request, state);
    if (next) return !(isOverflow && this.#prefersSummary(next)) && isSmaller(next, refused);
    // No cut is enough. The next attempt will say so, unless the message could still be read in a summary request.
    const isHopeless = !state.unexplained && !this.#newestTurnFits("inSummary");
    return isOverflow && (isHopeless || !conversation.mayHandOver);
  }

  #tryFit(request: MessagesRequest, state: BudgetState): Fitted | undefined {
    try {
      return fit(request, state, this.#options);
    } catch (error) {
      if (ClaudeError.from(error).code !== "too_large") throw error;
      return undefined;
    }
  }

  /** The user's own limit, and a limit on images, are not a summary's business. */
  #prefersSummary(fitted: Fitted): boolean {
    const { conversation, piWouldSummarise } = this.#input;
    const isForSize = fitted.reason === "window" || fitted.reason === "refusal";
    return isForSize && conversation.mayHandOver && piWouldSummarise(this.#mayPass(fitted));
  }

  /** Whether the only reason to cut is a refusal that neither the service's figures nor the estimate explain. */
  #mayPass({ reason, state: { unexplained, sent } }: Fitted): boolean {
    const fits = sent !== undefined && sent.whole.estimate <= this.#input.model.contextWindow;
    return reason === "refusal" && unexplained !== undefined && fits;
  }

  /** Whether each message of the newest turn fits in a summary request, or all of them in a request after a summary. */
  #newestTurnFits(where: "inSummary" | "afterSummary"): boolean {
    const { model, conversation, key, overheadTokens } = this.#input;
    const state = conversation.states.get(key);
    if (!this.#request || !state) return false;
    const { largest, asRequest } = this.#turn.estimateIn(this.#request, overheadTokens);
    // A refusal without figures makes the bias assume the worst, which is no ground to summarise an unread prompt.
    const bias = state.unexplained ? (this.#firstBias ?? state.bias) : state.bias;
    const rest = where === "afterSummary" ? (asRequest - largest) * state.bias + SUMMARY_TOKENS : 0;
    const tokens = largest * bias + rest;
    return tokens <= Math.min(model.contextWindow, state.statedWindow ?? tokens, state.assumedWindow ?? tokens);
  }

  /** The estimate stands in for `counted`: before the reply, and on a gateway that reports no usage. */
  #record(fitted: Fitted, state: BudgetState, counted = 0, output = 0): void {
    const { model, conversation, key, settings, isNarrowed } = this.#input;
    conversation.states.set(key, state);
    const whole = state.sent?.whole.estimate ?? fitted.estimate;
    const tokens = (counted || fitted.estimate * state.bias) + output + (whole - fitted.estimate) * state.bias;
    const size = { model: model.id, tokens: Math.round(tokens), estimate: whole };
    conversation.measured(size, guardThreshold(model, settings, state, isNarrowed || fitted.reason === "window"));
  }

  get #options(): FitOptions {
    const { model, settings, overheadTokens } = this.#input;
    const limits = settings.enabled
      ? { ...limitsOf(model), blockAt: settings.blockAt }
      : { maxOutput: model.maxTokens };
    // The transports ask the service to drop thinking whose earlier messages have changed, as a compaction changes them.
    const dropsUnboundThinking = true;
    return { ...limits, overheadTokens, newestMessages: this.#turn.length, dropsUnboundThinking, now: Date.now() };
  }
}

export function overNarrowWindow(): ClaudeError {
  return new ClaudeError("context_overflow", "Prompt is too long for the context window that this account has.");
}

function isSmaller(next: Fitted, refused: Fitted): boolean {
  return next.estimate < refused.estimate || next.request.max_tokens < refused.request.max_tokens;
}

export function limitsOf({ contextWindow, maxTokens }: Model<string>): ModelLimits {
  return { contextWindow, maxOutput: maxTokens };
}

export function hasOwnThreshold({ compactAt, blockAt }: Config["budget"]): boolean {
  return compactAt !== undefined || blockAt !== undefined;
}

/** The size from which the guard compacts. A conversation whose size and window pi knows is left to pi, unless the user chose. */
function guardThreshold(
  model: Model<string>,
  settings: Config["budget"],
  state: BudgetState,
  isHiddenFromPi: boolean,
): number | undefined {
  if (!settings.enabled || !(isHiddenFromPi || hasOwnThreshold(settings))) return undefined;
  // A guessed window is no reason to give up history for good.
  return thresholds(limitsOf(model), settings, { ...state, assumedWindow: undefined }).compactAt;
}
