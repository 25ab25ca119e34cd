import type { AssistantMessageEvent, Context, Model, SimpleStreamOptions } from "@mariozechner/pi-ai";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport/api-key";
import { emptyReply, failedReply, type Reply } from "@pi-claude/pi-stream";
import type { CarryOver } from "@pi-claude/user-setup";
import { ClaudeError, readOverflow } from "@pi-claude/wire-protocol";
import type { Conversations } from "../budget/conversations.ts";
import { openBudget } from "../budget/open-budget.ts";
import { tellOmitted, tellTooManyBytes } from "../budget/tell.ts";
import { hasTools, promptOf } from "../host/host.ts";
import type { Trace } from "../session/debug-log.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import type { Transports } from "./transports.ts";

export { prewarm } from "./prepare-spare.ts";

const SUMMARY_PROMPT = "You are a context summarization assistant.";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  trace: Trace;
  transports: Transports;
  conversations: Conversations;
  carryOver: CarryOver;
}

/** Each retry is smaller than the one before. An unknown limit can take several to find. */
const MAX_ATTEMPTS = 6;

/** The events of one request: passed through the budget, sent on the chosen transport, and sent again if that helps. */
export async function* answer(
  needs: Needs,
  model: Model<string>,
  given: Context,
  options: SimpleStreamOptions,
): AsyncGenerator<AssistantMessageEvent> {
  const { session, settings, notices, trace, transports, conversations } = needs;
  const { blocked } = settings.loaded;
  if (blocked) return yield failedReply(emptyReply(model), new ClaudeError("config", blocked));
  const { transport } = settings;
  const { stream } = await transports[transport]();
  const summary = promptOf(given).startsWith(SUMMARY_PROMPT);
  // An agent's own turns have tools, or pi's payload hook.
  const sessionId = !summary && (options.onPayload || hasTools(given)) ? options.sessionId : undefined;
  const aside = !sessionId;
  const context = sessionId === session.id ? await withInstructions(needs, given) : given;
  const budget = openBudget(needs, model, context, sessionId ? { type: "turn", sessionId } : { type: "aside" });
  // What a summary lacks is lost to the main conversation. What another side call lacks is not the user's concern.
  const concernedId = summary ? session.id : sessionId;
  const concerned = concernedId ? conversations.get(concernedId) : undefined;
  let payloadSent: unknown;
  const sent = {
    ...options,
    apiKey: options.apiKey === PLACEHOLDER_API_KEY ? undefined : options.apiKey,
    aside,
    ...(summary && { cacheRetention: "none" as const }),
    // Other extensions come first, since what they add or take away counts.
    async onPayload(payload: unknown): Promise<unknown> {
      const request = (await options.onPayload?.(payload, model)) ?? payload;
      const fitted = budget.fit(request);
      if (fitted && concerned) tellOmitted(notices, concerned, fitted);
      payloadSent = fitted?.request ?? request;
      return payloadSent;
    },
  };
  // pi 1.10 lowers the output cap by the size of the context before any cut, to one token if that is over the window.
  const unbounded = settings.config.budget.enabled && transport === "oauth";
  const served = unbounded ? { ...model, contextWindow: Number.MAX_SAFE_INTEGER } : model;

  function sendsAgain({ errorCode, errorDetail, errorMessage = "" }: Reply, canRetry: boolean): boolean {
    const words = errorDetail ?? errorMessage;
    const isForBytes = errorCode === "context_overflow" && readOverflow(words)?.unit === "bytes";
    if (isForBytes && concerned) tellTooManyBytes(notices, concerned, payloadSent);
    return budget.failed(errorCode, words, canRetry);
  }

  const startedAt = performance.now();
  let shown = false;
  for (let attempt = 1, again = true; again; attempt++) {
    again = false;
    for await (const event of stream(served, context, sent)) {
      if (event.type === "done" || event.type === "error") {
        const { stopReason, usage } = event.type === "done" ? event.message : event.error;
        const { input, output, cacheRead, cacheWrite } = usage;
        const ms = Math.round(performance.now() - startedAt);
        const request = { transport, model: model.id, aside, attempt, ms };
        trace("request", { ...request, stopReason, input, output, cacheRead, cacheWrite });
      }
      if (event.type === "done") budget.succeeded(event.message.usage);
      if (event.type === "error") again = sendsAgain(event.error, attempt < MAX_ATTEMPTS && !shown);
      if (again) break;
      shown = true;
      yield event;
    }
  }
}

/** pi 0.73 lets no extension add to the prompt of a run that was not prompted, such as that of `/claude wait`. */
async function withInstructions({ session: { ctx }, carryOver }: Needs, context: Context): Promise<Context> {
  if (!ctx || carryOver.hasAddedToPrompt() || context.systemPrompt !== ctx.getSystemPrompt()) return context;
  return { ...context, systemPrompt: await carryOver.completePrompt(context.systemPrompt, ctx) };
}
