// pi prices every reply, whoever pays. This finds out how much of its total a plan has covered.
import type { ExtensionContext, SessionEntry } from "@mariozechner/pi-coding-agent";
import { hasFailed } from "@pi-claude/pi-stream";
import { PROVIDER } from "../../host/host.ts";
import { type Payment, sharedState } from "../../session/shared-state.ts";

/** In dollars at list prices. */
export interface SessionCost {
  /** As in pi's footer: of every branch and provider, with summaries and what tools report. */
  total: number;
  /** The part for which this pi has heard that the plan paid. */
  covered: number;
}

export function recordPayment(payment: Payment): void {
  payments().splice(firstFrom(payment.at + 1), 0, payment);
}

export function sessionCost({ sessionManager }: ExtensionContext): SessionCost {
  const cost = { total: 0, covered: 0 };
  const entries = sessionManager.getEntries();
  let repliedAt = 0;
  for (const entry of entries) {
    const dollars = dollarsOf(entry);
    const reply = entry.type === "message" && entry.message.role === "assistant" ? entry.message : undefined;
    if (!reply && !dollars) continue;
    const storedAt = Date.parse(entry.timestamp);
    // The requests of a tool or a summary come after the reply before it.
    const [first, end] = [firstFrom(reply ? reply.timestamp : repliedAt), firstFrom(storedAt + 1)];
    // A reply that broke off has no report, and that of a tool call can still be on its way. Those around it tell.
    const mayLackReport = reply && (hasFailed(reply) || (reply.stopReason === "toolUse" && entry === entries.at(-1)));
    const heard =
      mayLackReport && first === end ? payments().slice(Math.max(0, first - 1), end + 1) : payments().slice(first, end);
    const isOurs = !reply || reply.provider === PROVIDER;
    cost.total += dollars;
    if (isOurs && heard.length > 0 && heard.every(({ byPlan }) => byPlan)) cost.covered += dollars;
    if (reply) repliedAt = storedAt;
  }
  return cost;
}

/** What pi's own dollar amount is, for our line below it. Nothing, while pi shows none. */
export function footerMark(ctx: ExtensionContext): string | undefined {
  const { total, covered } = sessionCost(ctx);
  if (total === 0) return undefined;
  // The latest reply may not be in the session yet.
  const isCovered = covered === total && payments().at(-1)?.byPlan;
  return `$ is list price${isCovered ? ", covered by the plan" : ""}`;
}

export function describeCost({ total, covered }: SessionCost): string {
  const price = `$${total.toFixed(3)} at list prices`;
  if (covered === 0) return price;
  return covered === total
    ? `${price}, covered by your plan`
    : `${price}; your plan is known to cover $${covered.toFixed(3)} of it`;
}

function dollarsOf(entry: SessionEntry): number {
  const { usage } = (entry.type === "message" ? entry.message : entry) as { usage?: { cost?: { total?: number } } };
  return usage?.cost?.total ?? 0;
}

/** The index of the first payment at `time` or later. A long session has thousands, and looks each one up. */
function firstFrom(time: number): number {
  const all = payments();
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((all[middle]?.at ?? time) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function payments(): Payment[] {
  const shared = sharedState();
  shared.payments ??= [];
  return shared.payments;
}
