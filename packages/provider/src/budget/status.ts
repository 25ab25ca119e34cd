import type { Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type BudgetState, LESSON_MS, thresholds } from "@pi-claude/context-budget";
import { short } from "../command/session-figures.ts";
import { compactionSettings } from "../host/compaction.ts";
import { PROVIDER } from "../names.ts";
import type { Settings } from "../session/settings.ts";
import { stateKey } from "./conversation.ts";
import type { Conversations } from "./conversations.ts";
import { hasOwnThreshold, limitsOf } from "./limits.ts";
import { inBytes } from "./tell.ts";

interface Needs {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  settings: Pick<Settings, "config" | "transport">;
  conversations: Conversations;
}

type Row = [label: string, text: string];

/** The rows of `/claude` on the context: its size, what the budget does, and what refusals have taught it. */
export function budgetRows({ pi, ctx, settings, conversations }: Needs, model: Model<string>): Row[] {
  const { budget } = settings.config;
  const { states, size } = conversations.get(ctx.sessionManager.getSessionId());
  const known = states.get(stateKey(settings.transport, model));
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
  const ownRule = hasOwnThreshold(budget) ? `compacts at ${short(compactAt)}` : "pi compacts";
  const cutRule = budget.blockAt ? `requests stay under ${short(blockAt)}` : "a request is cut only if it cannot fit";
  const rules = budget.enabled ? `${compacts ? ownRule : "pi's auto-compaction is off"}; ${cutRule}` : undefined;
  return [
    ["Context", used],
    ["Budget", rules ?? "off (budget.enabled)"],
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
  const messages = ctx.sessionManager.getBranch().flatMap((entry) => (entry.type === "message" ? entry.message : []));
  const last = messages.findLast((message) => message.role === "assistant");
  return !last || (last.provider === PROVIDER && last.model === model.id);
}
