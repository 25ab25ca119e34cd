import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { hasFailed } from "@pi-claude/pi-stream";
import { claudeModelOf } from "@pi-claude/wire-protocol";
import type { Check, Checkup, SignIn } from "../../backends/backend.ts";
import { cancellable, isAttended } from "../../host/terminal.ts";
import { answer, type Parts } from "../../request/answer.ts";
import { ourModel } from "../../session/session.ts";
import { counted, short } from "../../words.ts";
import { inputOf, total } from "../replies.ts";
import { isSigned, probe, readsConversation, type Send, TOOL_NAME, type Trial } from "./live-probe.ts";

const REQUEST_LIMIT_MS = 120_000;
const OUTPUT_TOKENS = 4096;
const CANCELLED: Check = { result: "note", name: "Live request", detail: "Cancelled, so nothing was checked." };

interface Live {
  checks: Check[];
  /** The errors that the user has not been shown yet. They could hold anything, and so stay out of the report. */
  errors: string[];
}

/** From the checks that ask no model. */
type Known = Pick<SignIn, "payer"> & Pick<Checkup, "mayDropThinking">;

/** Asks the model up to three times, by the same path as any request, so the credits guard holds here too. */
export async function checkLive(parts: Parts, ctx: ExtensionContext, { payer, mayDropThinking }: Known): Promise<Live> {
  const { session, backends } = parts;
  const { liveRequests, plan, standing } = backends.current;
  const model = ourModel(ctx);
  const auth = model && (await ctx.modelRegistry.getApiKeyAndHeaders(model));
  if (!model || !auth?.ok) {
    const detail = "pi could not get a token, so no request was made.";
    return { checks: [{ result: "fix", name: "Live request", detail, remedy: "Run /login." }], errors: [] };
  }

  const startedAt = Date.now();
  const sendUntil =
    (cancel: AbortSignal): Send =>
    (context, options) =>
      answer(parts, model, context, {
        ...options,
        apiKey: auth.apiKey,
        headers: auth.headers,
        reasoning: model.reasoning ? "medium" : undefined,
        thinkingBudgets: { medium: OUTPUT_TOKENS / 2 },
        maxTokens: OUTPUT_TOKENS,
        maxRetries: 0,
        // A gateway may refuse the one-hour cache that this session's turns ask for.
        attended: isAttended(ctx),
        signal: AbortSignal.any([session.signal, cancel, AbortSignal.timeout(REQUEST_LIMIT_MS)]),
      }).result();
  const { result: trials, cancelled } = await cancellable(ctx, "Asking the model…", (cancel) =>
    probe(sendUntil(cancel), liveRequests),
  );
  // A tool call is handed over ahead of the program's last reports on it. They are in once another process has started.
  if (trials.at(-1)?.reply.stopReason === "toolUse") await plan?.ask();
  // What the credits guard refused was never sent.
  const sent = trials.filter(({ reply }) => reply.errorCode !== "usage_credits");
  const onCredits = standing.stops(model.id).some(({ reason, since }) => reason !== "spent" && since >= startedAt);
  const isAnswered = sent.some(({ reply }) => !hasFailed(reply));
  const paid = isAnswered ? `\nPaid by ${onCredits ? "your usage credits" : payer}.` : "";
  // An alias or an ARN can name a team or an account.
  const shown = claudeModelOf(model.id) ?? "a model of your own";
  const tokens: Check = {
    result: onCredits ? "note" : "ok",
    name: "Live tokens",
    detail: `${shown}, ${tokensUsed(sent)}.${paid}`,
  };
  if (cancelled) return { checks: [CANCELLED, tokens], errors: [] };
  return {
    checks: [...verdicts(trials, thinkingVerdict(trials, model.reasoning, mayDropThinking)), tokens],
    errors: trials.flatMap(({ reply }) => (hasFailed(reply) && !reply.errorDetail ? (reply.errorMessage ?? []) : [])),
  };
}

const GATEWAY = "If a gateway is in between, check that it passes on";

/** What the live check's requests have shown. No word of the model or the service is quoted. */
function verdicts(trials: Trial[], thinking: Check): Check[] {
  const answered = trials.filter(({ reply }) => !hasFailed(reply));
  const failures = trials.flatMap(({ reply, status, sentThinking }, at): Check[] => {
    if (!hasFailed(reply) || (sentThinking && thinking.result === "fix")) return [];
    const cause = [reply.errorCode ?? reply.stopReason, status && status >= 400 && `HTTP ${status}`].filter(Boolean);
    const detail = `Request ${at + 1} failed (${cause.join(", ")}).`;
    return [
      { result: "fix", name: "Live request", detail, remedy: "The whole error is shown apart from this report." },
    ];
  });
  if (answered.length === 0) return failures;
  return [...failures, toolVerdict(answered), thinking, cacheVerdict(answered)];
}

function tokensUsed(trials: Trial[]): string {
  const sum = total(trials.map(({ reply }) => reply.usage));
  const cache = `${short(sum.cacheWrite)} written to the cache, ${short(sum.cacheRead)} read`;
  const repeats = trials.filter(({ reply }) => reply.thinkingRefused).length;
  return `${counted(trials.length + repeats, "request")}: ${short(inputOf(sum))} tokens in (${cache}), ${short(sum.output)} out`;
}

function toolVerdict(answered: Trial[]): Check {
  const name = "Live tool call";
  const calls = answered.flatMap(({ reply }) => reply.content.filter((block) => block.type === "toolCall"));
  if (calls.some((call) => call.name === TOOL_NAME && call.arguments.number !== undefined)) {
    return { result: "ok", name, detail: "The model called the tool." };
  }
  const detail = calls.length > 0 ? "A call came back with the wrong name or arguments." : "No tool call came back.";
  return { result: "fix", name, detail, remedy: `${GATEWAY} tools and their calls unchanged.` };
}

function thinkingVerdict(trials: Trial[], modelThinks: boolean, mayBeDropped = false): Check {
  const name = "Live thinking";
  const remedy = `${GATEWAY} thinking blocks unchanged, and sends a conversation to one upstream.`;
  const sent = trials.filter(({ sentThinking }) => sentThinking);
  const last = trials.at(-1);
  if (sent.some(({ reply }) => !hasFailed(reply) && !reply.thinkingRefused)) {
    if (mayBeDropped) {
      return { result: "note", name, detail: "Not checked: the claude program is not known to send thinking back." };
    }
    return { result: "ok", name, detail: "Signed thinking was sent back, and accepted." };
  }
  if (sent.length > 0 && last && !hasFailed(last.reply)) {
    return { result: "fix", name, detail: "Signed thinking was refused. The same request passed without it.", remedy };
  }
  const replies = trials.map(({ reply }) => reply).filter((reply) => !hasFailed(reply));
  const thoughts = replies.filter(({ content }) => content.some(({ type }) => type === "thinking"));
  if (thoughts.some((reply) => !isSigned(reply))) {
    return { result: "fix", name, detail: "Thinking came without its signature.", remedy };
  }
  const none = modelThinks ? "no thinking came back" : "this model does not think";
  return {
    result: "note",
    name,
    detail: `Not checked: ${thoughts.length > 0 ? "no reply followed the thinking" : none}.`,
  };
}

function cacheVerdict([first, ...later]: Trial[]): Check {
  const name = "Live cache";
  if (!first || later.length === 0)
    return { result: "note", name, detail: "Not checked: only one request was answered." };
  const read = Math.max(...later.map(({ reply }) => reply.usage.cacheRead));
  if (later.some((trial) => readsConversation(trial, first))) {
    return { result: "ok", name, detail: `A later request read ${short(read)} tokens from the cache.` };
  }
  const remedy = `Look above for DISABLE_PROMPT_CACHING and oauth.cacheRetention. ${GATEWAY} "cache_control".`;
  const detail =
    read > 0
      ? `A later request read only ${short(read)} of ${short(inputOf(first.reply.usage))} tokens from the cache, so each pays for the conversation.`
      : "No request read the cache, so each pays for its whole input.";
  return { result: "fix", name, detail, remedy };
}
