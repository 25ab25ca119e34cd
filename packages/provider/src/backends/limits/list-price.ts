// pi prices every reply, whoever pays. This finds out how much of its total a plan has covered.
import type { AssistantMessage } from "@mariozechner/pi-ai";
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

interface Charge {
  entry: SessionEntry;
  dollars: number;
  isCovered: boolean;
}

/** A pi that serves many sessions can run for months. The replies of payments that are dropped count as not known. */
const MAX_PAYMENTS = 50_000;

export function recordPayment(payment: Payment): void {
  const all = payments();
  all.splice(firstFrom(payment.at + 1), 0, payment);
  if (all.length > MAX_PAYMENTS) all.shift();
}

export function sessionCost({ sessionManager }: ExtensionContext): SessionCost {
  const cost = { total: 0, covered: 0 };
  for (const { dollars, isCovered } of charges(sessionManager.getEntries())) {
    cost.total += dollars;
    if (isCovered) cost.covered += dollars;
  }
  return cost;
}

/** Returns a function that says what pi's own dollar amount is, for our line below it. Nothing, while pi shows none. */
export function createFooterMark(): (ctx: ExtensionContext) => string | undefined {
  /** The plan has covered everything up to this reply. The footer is drawn often, so it goes on from there. */
  let checked: SessionEntry | undefined;
  return ({ sessionManager }) => {
    const entries = sessionManager.getEntries();
    let hasDollars = false;
    for (const { entry, isCovered } of charges(entries, checked ? entries.lastIndexOf(checked) : 0)) {
      if (!isCovered) return LIST_PRICE;
      hasDollars = true;
      if (replyOf(entry)) checked = entry;
    }
    if (!hasDollars) return undefined;
    // The latest reply may not be in the session yet.
    return payments().at(-1)?.byPlan ? `${LIST_PRICE}, covered by the plan` : LIST_PRICE;
  };
}

const LIST_PRICE = "$ is list price";

export function describeCost({ total, covered }: SessionCost): string {
  const price = `$${total.toFixed(3)} at list prices`;
  if (covered === 0) return price;
  return covered === total
    ? `${price}, covered by your plan`
    : `${price}; your plan is known to cover $${covered.toFixed(3)} of it`;
}

/** Each entry that has a price, from the reply at index `from` on. */
function* charges(entries: SessionEntry[], from = 0): Generator<Charge> {
  let repliedAt = 0;
  for (const entry of entries.slice(Math.max(0, from))) {
    const [dollars, reply] = [dollarsOf(entry), replyOf(entry)];
    if (!reply && !dollars) continue;
    const storedAt = Date.parse(entry.timestamp);
    // The requests of a tool or a summary come after the reply before it.
    const sentAt = reply ? reply.timestamp : repliedAt;
    if (reply) repliedAt = storedAt;
    if (!dollars) continue;
    const [first, end] = [firstFrom(sentAt), firstFrom(storedAt + 1)];
    // A reply that broke off has no report, and that of a tool call can still be on its way. Those around it tell.
    const mayLackReport = reply && (hasFailed(reply) || (reply.stopReason === "toolUse" && entry === entries.at(-1)));
    const isOfThisPi = first > 0 || sentAt >= performance.timeOrigin;
    const reach = mayLackReport && isOfThisPi && first === end ? 1 : 0;
    const heard = payments().slice(Math.max(0, first - reach), end + reach);
    const isOurs = !reply || reply.provider === PROVIDER;
    yield { entry, dollars, isCovered: isOurs && heard.length > 0 && heard.every(({ byPlan }) => byPlan) };
  }
}

function replyOf(entry: SessionEntry): AssistantMessage | undefined {
  return entry.type === "message" && entry.message.role === "assistant" ? entry.message : undefined;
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
