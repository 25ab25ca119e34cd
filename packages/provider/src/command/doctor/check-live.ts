import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { claudeModelOf } from "@pi-claude/wire-protocol";
import type { Check } from "../../backends/backend.ts";
import { cancellable } from "../../host/terminal.ts";
import { answer, type Parts } from "../../request/answer.ts";
import { ourModel } from "../../session/session.ts";
import { failed, probe, type Send } from "./live-probe.ts";
import { tokensUsed, verdicts } from "./live-verdicts.ts";

const REQUEST_LIMIT_MS = 120_000;
const OUTPUT_TOKENS = 4096;
const CANCELLED: Check = { result: "note", name: "Live request", detail: "Cancelled, so nothing was checked." };

interface Live {
  checks: Check[];
  /** The errors that the user has not been shown yet. They could hold anything, and so stay out of the report. */
  errors: string[];
}

/** Asks the model up to three times, by the same path as any request, so the credits guard holds here too. */
export async function checkLive(parts: Parts, ctx: ExtensionContext, payer: string): Promise<Live> {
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
  const isAnswered = sent.some(({ reply }) => !failed(reply));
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
    checks: [...verdicts(trials, model.reasoning), tokens],
    errors: trials.flatMap(({ reply }) => (failed(reply) && !reply.errorDetail ? (reply.errorMessage ?? []) : [])),
  };
}
