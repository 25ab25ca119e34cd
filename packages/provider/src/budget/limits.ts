import type { Model } from "@mariozechner/pi-ai";
import { type BudgetState, type ModelLimits, thresholds } from "@pi-claude/context-budget";
import type { Config } from "../config/index.ts";

export function limitsOf({ contextWindow, maxTokens }: Model<string>): ModelLimits {
  return { contextWindow, maxOutput: maxTokens };
}

export function hasOwnThreshold({ compactAt, blockAt }: Config["budget"]): boolean {
  return compactAt !== undefined || blockAt !== undefined;
}

/** The size from which the guard compacts. A conversation that is sent whole is left to pi, unless the user chose. */
export function guardThreshold(
  model: Model<string>,
  settings: Config["budget"],
  state: BudgetState,
  isOverWindow: boolean,
): number {
  if (!settings.enabled || !(isOverWindow || hasOwnThreshold(settings))) return Number.POSITIVE_INFINITY;
  // A guessed window is no reason to give up history for good.
  return thresholds(limitsOf(model), settings, { ...state, assumedWindow: undefined }).compactAt;
}
