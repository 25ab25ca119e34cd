import { claudeModelOf } from "@pi-claude/wire-protocol";
import { cancellable } from "../../host/cancellable.ts";
import { PROVIDER } from "../../names.ts";
import type { Needs } from "../parts.ts";
import type { Check } from "./check.ts";
import { failed, probe, type Send } from "./live-probe.ts";
import { tokensUsed, verdicts } from "./live-verdicts.ts";

const REQUEST_LIMIT_MS = 120_000;
const OUTPUT_TOKENS = 4096;
/** On `cli` the third is left to the program, which asks again by itself if thinking is refused. */
const MAX_REQUESTS = { cli: 2, oauth: 3 };
const CANCELLED: Check = { result: "note", name: "Live request", detail: "Cancelled, so nothing was checked." };

export interface Live {
  checks: Check[];
  /** The errors that the user has not been shown yet. They could hold anything, and so stay out of the report. */
  errors: string[];
}

/** Asks the model up to three times, by the same path as any request, so the credits guard holds here too. */
export async function checkLive(
  needs: Needs<"session" | "settings" | "transports" | "watch" | "stream" | "ctx">,
  payer: string,
): Promise<Live> {
  const { session, settings, transports, watch, stream, ctx } = needs;
  const ours = ctx.modelRegistry.getAll().filter(({ provider }) => provider === PROVIDER);
  const model = ctx.model?.provider === PROVIDER ? ctx.model : ours[0];
  const auth = model && (await ctx.modelRegistry.getApiKeyAndHeaders(model));
  if (!model || !auth?.ok) {
    const detail = "pi could not get a token, so no request was made.";
    return { checks: [{ result: "fix", name: "Live request", detail, remedy: "Run /login." }], errors: [] };
  }

  const startedAt = Date.now();
  const sendUntil =
    (cancel: AbortSignal): Send =>
    (context, options) =>
      stream(model, context, {
        ...options,
        apiKey: auth.apiKey,
        headers: auth.headers,
        reasoning: model.reasoning ? "medium" : undefined,
        thinkingBudgets: { medium: OUTPUT_TOKENS / 2 },
        maxTokens: OUTPUT_TOKENS,
        maxRetries: 0,
        signal: AbortSignal.any([session.signal, cancel, AbortSignal.timeout(REQUEST_LIMIT_MS)]),
      }).result();
  const { result: exchanges, cancelled } = await cancellable(ctx, "Asking the model…", (cancel) =>
    probe(sendUntil(cancel), MAX_REQUESTS[settings.transport]),
  );
  // A tool call is handed over ahead of the program's last reports on it. They are in once another process has started.
  if (settings.transport === "cli" && exchanges.at(-1)?.reply.stopReason === "toolUse")
    await transports.inspect().catch(() => {});
  // What the credits guard refused was never sent.
  const sent = exchanges.filter(({ reply }) => reply.errorCode !== "usage_credits");
  const onCredits = watch.stops(model.id).some(({ reason, since }) => reason !== "spent" && since >= startedAt);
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
    checks: [...verdicts(exchanges, model.reasoning), tokens],
    errors: exchanges.flatMap(({ reply }) => (failed(reply) && !reply.errorDetail ? (reply.errorMessage ?? []) : [])),
  };
}
