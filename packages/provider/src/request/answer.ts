import type {
  AssistantMessageEvent,
  AssistantMessageEventStream,
  Context,
  Model,
  SimpleStreamOptions,
} from "@mariozechner/pi-ai";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport";
import { emptyReply, failedReply, type Reply } from "@pi-claude/pi-stream";
import type { CarryOver, Guards, Mcp } from "@pi-claude/user-setup";
import { printable } from "@pi-claude/user-setup/files";
import { ClaudeError, readOverflow } from "@pi-claude/wire-protocol";
import type { Backends } from "../backends/backends.ts";
import { withAdvice } from "../backends/limits/describe-stop.ts";
import { hasTools, promptOf, withInstructions } from "../host/context.ts";
import { ai } from "../host/pi-ai.ts";
import { isAttended, isOneShot } from "../host/terminal.ts";
import type { FirstModel } from "../models/first-model.ts";
import type { Core } from "../session/settings.ts";
import type { Conversations } from "./budget/conversation.ts";
import { afterLongWindow, isAboutWindow, tellIfCramped } from "./budget/long-window.ts";
import { openBudget } from "./budget/open-budget.ts";
import { tellOmitted, tellTooManyBytes } from "./budget/tell.ts";
import { type Call, callOf, isBeside, isOwnLoop, isOwnTurn } from "./call.ts";
import { isPlanRefusal, type Waiter } from "./wait/waiter.ts";
import { keepForWarming, takeWarming } from "./warming.ts";

/** The whole extension, as requests and `/claude` are handed it. */
export interface Parts extends Core {
  backends: Backends;
  conversations: Conversations;
  waiter: Waiter;
  mcp: Mcp;
  carryOver: CarryOver;
  guards: Guards;
  firstModel: FirstModel;
}

/** With `attended`, a side call gets the cache lifetime of a person's turns. */
type Options = SimpleStreamOptions & { attended?: boolean };

interface Request {
  call: Call;
  model: Model<string>;
  context: Context;
  options: Options;
}

/** The last event of a reply. */
type Ending = Extract<AssistantMessageEvent, { type: "done" | "error" }>;

/** Each retry is smaller than the one before. An unknown limit can take several to find. */
const MAX_ATTEMPTS = 6;

/** One request, from pi's call to its last event. Never throws, and ends in exactly one `done` or `error`. */
export function answer(
  parts: Parts,
  model: Model<string>,
  context: Context,
  options: Options = {},
): AssistantMessageEventStream {
  const { pi, session, notices, firstModel, guards } = parts;
  const events = ai.createAssistantMessageEventStream();
  const fail = (error: unknown): Ending => failedReply(emptyReply(model), error);

  async function reachEnding(): Promise<Ending> {
    const call = callOf(context, options, session.id);
    if (call.type === "warming") return warm(parts, { call, model, context, options });
    const replacement = isOwnTurn(call) && (await firstModel.replacementFor(model, options.signal));
    if (replacement) {
      const level = pi.getThinkingLevel();
      model = replacement;
      options = { ...options, reasoning: level === "off" ? undefined : level };
    }
    const rules = !isOwnTurn(call) && hasTools(context) && session.ctx ? await guards.rules(session.ctx) : undefined;
    const borrowed = rules?.borrowers.open(promptOf(context), context.messages);
    if (borrowed) context = { ...context, messages: borrowed.messages };
    const ending = await sendOrHold(parts, { call, model, context, options }, (event) => events.push(event)).catch(
      fail,
    );
    if (ending.type === "done") borrowed?.bind(ending.message);
    // pi takes an aborted summary for a finished one, so only the caller's own abort may be reported as such.
    const isCutOff =
      ending.reason === "aborted" && session.signal.aborted && !isOwnTurn(call) && !options.signal?.aborted;
    return isCutOff ? fail(new ClaudeError("crashed", "the session that was serving this request has ended.")) : ending;
  }

  function end(ending: Ending): void {
    events.push(ending);
    events.end();
    // pi shows only `errorMessage`, which leaves out words that would mislead pi about retrying.
    const detail = ending.type === "error" && (ending.error as Reply).errorDetail;
    if (detail) notices.notify(detail.split("\n").map(printable).join("\n"), "error");
  }

  // A notice that cannot be shown must not end pi.
  reachEnding()
    .catch(fail)
    .then(end)
    .catch(() => {});
  return events;
}

/** The key that pi passes, unless it is the one that we registered so that pi would offer the provider. */
export function realKey(apiKey: string | undefined): string | undefined {
  return apiKey === PLACEHOLDER_API_KEY ? undefined : apiKey;
}

/** On a plan, pi's own requests can wait for its reset. A turn that fails instead tells the user of that. */
async function sendOrHold(
  parts: Parts,
  request: Request,
  show: (event: AssistantMessageEvent) => void,
): Promise<Ending> {
  const { call, model, options } = request;
  const { plan } = parts.backends.current;
  const isTurn = call.type === "turn" && call.mayWait;
  if (!plan || !(isTurn || call.type === "summary")) return send(parts, request, show);
  let hasShown = false;
  const ending = await parts.waiter.serve({
    plan,
    model: model.id,
    kind: isOwnTurn(call) ? "turn" : isTurn ? "beside" : "summary",
    signal: options.signal,
    send: () =>
      send(parts, request, (event) => {
        hasShown = true;
        show(event);
      }),
    failureOf: (ended) => (ended.type === "done" || hasShown ? undefined : (ended.error as Reply).errorCode),
  });
  if (!isTurn || ending.type === "done" || !isPlanRefusal((ending.error as Reply).errorCode)) return ending;
  const hasReset = plan.resetFor(model.id) !== undefined;
  const errorMessage = withAdvice(ending.error.errorMessage, plan.stops(model.id), hasReset, parts);
  return { ...ending, error: { ...ending.error, errorMessage } };
}

/** Sends a request through the budget, and again if a smaller one can help. Every event but the last goes to `show`. */
async function send(parts: Parts, request: Request, show: (event: AssistantMessageEvent) => void): Promise<Ending> {
  const { session, settings, notices, trace, backends, conversations, carryOver } = parts;
  const { call, model, options } = request;
  if (settings.loaded.blocked) throw new ClaudeError("config", settings.loaded.blocked);
  const backend = backends.current;
  keepForWarming(backend, model, options);
  const context = isOwnTurn(call) ? await withInstructions(request.context, session.ctx, carryOver) : request.context;
  await backend.refusals.ready();
  const budget = openBudget(parts, conversations, { backend, call, model, history: context.messages });
  // What a summary lacks is lost to the main conversation. What another side call lacks is not the user's concern.
  const concernedId = call.type === "turn" ? call.sessionId : call.type === "summary" ? session.id : undefined;
  const concerned = concernedId ? conversations.get(concernedId) : undefined;
  const underWay = { backend, notices, call, budget, concerned };
  let payloadSent: unknown;
  const sent = {
    ...options,
    apiKey: realKey(options.apiKey),
    aside: isBeside(call),
    fitted: settings.config.budget.enabled,
    lastPrompt: isOneShot(session.ctx),
    attended: options.attended ?? (isOwnLoop(call) && isAttended(session.ctx)),
    ...(call.type === "summary" && { cacheRetention: "none" as const }),
    // Other extensions come first, since what they add or take away counts.
    async onPayload(payload: unknown): Promise<unknown> {
      const changed = (await options.onPayload?.(payload, model)) ?? payload;
      const fitted = budget.fit(changed);
      if (fitted && concerned) tellOmitted(notices, concerned, fitted);
      payloadSent = fitted?.request ?? changed;
      keepForWarming(backend, model, options, payloadSent);
      return payloadSent;
    },
  };

  const startedAt = performance.now();
  for (let attempt = 1; ; attempt++) {
    const { ending, hasShown } = await forward(backend.stream(budget.model, context, sent), show);
    const reply: Reply = ending.type === "done" ? ending.message : ending.error;
    const { stopReason, usage, errorCode, errorDetail, errorMessage = "" } = reply;
    const { input, output, cacheRead, cacheWrite } = usage;
    const ms = Math.round(performance.now() - startedAt);
    const what = { transport: backend.name, model: model.id, aside: sent.aside, attempt, ms };
    trace("request", { ...what, stopReason, input, output, cacheRead, cacheWrite });
    await backend.refusals.hear(ending.type === "done" ? undefined : (errorCode ?? "unexpected"));
    if (ending.type === "done") budget.succeeded(usage);
    tellIfCramped(underWay, reply);
    if (ending.type === "done") return ending;
    const canRetry = attempt < MAX_ATTEMPTS && !hasShown;
    if (isAboutWindow(underWay, reply)) {
      const failure = await afterLongWindow(underWay, ending, canRetry);
      if (failure) return failure;
      continue;
    }
    const words = errorDetail ?? errorMessage;
    const isForBytes = errorCode === "context_overflow" && readOverflow(words)?.unit === "bytes";
    if (isForBytes && concerned) tellTooManyBytes(notices, concerned, payloadSent);
    if (!budget.failed(errorCode, words, canRetry)) return ending;
  }
}

/**
 * Answers pi's request to keep the cache warm, and changes nothing that is known of the conversation. pi ignores a
 * failure, and asks again when the next is due.
 */
async function warm({ settings, trace, backends }: Parts, { model, context, options }: Request): Promise<Ending> {
  const backend = backends.current;
  const payload = !settings.loaded.blocked && takeWarming(backend, options);
  if (!payload) throw new ClaudeError("aborted", "The cache needs no warming.");
  const sent = { ...options, apiKey: realKey(options.apiKey), onPayload: () => payload };
  const { ending } = await forward(backend.stream(model, context, sent), () => {});
  const { stopReason, usage } = ending.type === "done" ? ending.message : ending.error;
  trace("warming", { model: model.id, stopReason, cacheRead: usage.cacheRead, cacheWrite: usage.cacheWrite });
  // The user has asked for nothing, so no notice tells of it.
  if (ending.type === "error") throw new ClaudeError("aborted", "The cache was not warmed.");
  return ending;
}

async function forward(
  events: AsyncIterable<AssistantMessageEvent>,
  show: (event: AssistantMessageEvent) => void,
): Promise<{ ending: Ending; hasShown: boolean }> {
  let hasShown = false;
  for await (const event of events) {
    if (event.type === "done" || event.type === "error") return { ending: event, hasShown };
    hasShown = true;
    show(event);
  }
  throw new ClaudeError("unexpected", "The reply ended with neither a result nor an error.");
}
