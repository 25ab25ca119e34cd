import type { Model } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type BudgetState, LESSON_MS, thresholds } from "@pi-claude/context-budget";
import type { Row } from "../backends/backend.ts";
import { compactionSettings } from "../host/compaction.ts";
import { PROVIDER } from "../host/host.ts";
import type { Parts } from "../request/answer.ts";
import { hasOwnThreshold, limitsOf } from "../request/budget/budget.ts";
import { stateKey } from "../request/budget/conversation.ts";
import { narrowed, WAY_BACK } from "../request/budget/long-window.ts";
import { clockTime, counted, inBytes, short } from "../words.ts";
import { connection } from "./connection.ts";
import { costs } from "./costs.ts";
import { spentRows } from "./plan.ts";
import { inputOf, ourUsage, repliesOf, type Tokens, total } from "./replies.ts";
import type { Report } from "./report.ts";
import { costRows } from "./usage.ts";

export async function status(parts: Parts, ctx: ExtensionContext): Promise<Report> {
  const { standing } = parts.backends.current;
  const { lines, failed } = await connection(parts, ctx, true);
  const spent = spentRows(parts, ctx).map(({ detail, remedy }) => (remedy ? `${detail}\n${remedy}` : detail));
  const limits = spent.join("\n") || standing.limits.summary();
  if (limits) lines.push([standing.isGateway ? "Limits" : "Plan", limits]);
  const { model } = ctx;
  if (model?.provider === PROVIDER) lines.push(["Model", model.id], ...budgetRows(parts, ctx, model));
  else lines.push(["Model", `none of provider "${PROVIDER}" is selected; choose one with /model`]);
  lines.push(["Set-up", await costs(parts, ctx)], ["Cache", cache(ourUsage(ctx))], ...costRows(ctx));
  return { lines, failed };
}

function cache(usages: Tokens[]): string {
  const last = usages.at(-1);
  if (!last) return "no request yet";
  const rate = (usage: Tokens): string => `${Math.floor((100 * usage.cacheRead) / inputOf(usage))}%`;
  return `${rate(total(usages))} hit rate over ${counted(usages.length, "request")}; ${rate(last)} in the last`;
}

/** The rows of `/claude` on the context: its size, what the budget does, and what refusals have taught it. */
function budgetRows(
  { pi, settings, backends, conversations }: Parts,
  ctx: ExtensionContext,
  selected: Model<string>,
): Row[] {
  const until = backends.current.refusals.narrowedUntil(selected.id);
  const model = until ? narrowed(selected) : selected;
  const { budget } = settings.config;
  const { states, size } = conversations.get(ctx.sessionManager.getSessionId());
  const known = states.get(stateKey(backends.current.name, model, until !== undefined));
  const minutesLeft = Math.ceil(((known?.learnedAt ?? 0) + LESSON_MS - Date.now()) / 60_000);
  const state = minutesLeft > 0 ? known : undefined;
  // Our own count includes what requests leave out, but another model's turns have passed it by.
  const tokens = size?.model === model.id && spokeLast(ctx, model) ? size.tokens : ctx.getContextUsage()?.tokens;
  const window = Math.min(model.contextWindow, state?.statedWindow ?? model.contextWindow);
  const used = tokens
    ? `${short(tokens)} of ${short(window)} tokens (${Math.round((100 * tokens) / window)}%)`
    : `room for ${short(window)} tokens; the next reply tells how many are used`;

  const compacts = budget.compactAt !== undefined || compactionSettings(pi, ctx.cwd, model).enabled;
  const { compactAt, blockAt } = thresholds(limitsOf(model), budget, state && { ...state, assumedWindow: undefined });
  const ownRule = hasOwnThreshold(budget) || until ? `compacts at ${short(compactAt)}` : "pi compacts";
  const cutRule = budget.blockAt ? `requests stay under ${short(blockAt)}` : "a request is cut only if it cannot fit";
  const rules = budget.enabled ? `${compacts ? ownRule : "pi's auto-compaction is off"}; ${cutRule}` : undefined;
  const refused = `the service refuses this account the window of ${short(selected.contextWindow)} tokens`;
  return [
    ["Context", used],
    ["Budget", rules ?? "off (budget.enabled)"],
    ...(until ? [["Learned", `${refused} (tried again after ${clockTime(until)})\n${WAY_BACK}`] satisfies Row] : []),
    ...(state ? lessons(state, model, minutesLeft).map((lesson): Row => ["Learned", lesson]) : []),
  ];
}

function lessons(state: BudgetState, model: Model<string>, minutesLeft: number): string[] {
  const { statedWindow = model.contextWindow, statedImages, badImages, unexplained } = state;
  const stated = [
    statedWindow < model.contextWindow &&
      `the server takes ${short(statedWindow)} tokens, not ${short(model.contextWindow)}`,
    statedImages && `the server takes ${statedImages} images of this size in a request`,
    badImages && "the server refused an image, so the images up to then are left out",
  ].flatMap((lesson) => (lesson ? `${lesson} (forgotten in ${minutesLeft} min)` : []));
  if (!unexplained) return stated;
  const cause = unexplained.unit === "bytes" ? "as too large (HTTP 413)" : "as too long";
  const limits = [
    state.assumedWindow && `a window of ${short(state.assumedWindow)} tokens`,
    state.assumedImageBytes && `room for ${inBytes(state.assumedImageBytes)} of images`,
  ].filter((limit) => limit);
  const guess = limits.length > 0 ? `assuming ${limits.join(" and ")}` : "cutting";
  return [...stated, `a request was refused ${cause}; ${guess} until your next message`];
}

function spokeLast(ctx: ExtensionContext, model: Model<string>): boolean {
  const last = repliesOf(ctx).at(-1);
  return !last || (last.provider === PROVIDER && last.model === model.id);
}
