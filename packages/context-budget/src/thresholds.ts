import { ClaudeError } from "@pi-claude/wire-protocol";
import type { BudgetState } from "./budget-state.ts";

export interface ModelLimits {
  contextWindow: number;
  maxOutput: number;
}

export interface Thresholds {
  /** Compact a conversation of this many tokens, if it is being cut or if you chose a threshold. */
  compactAt: number;
  /** A request that has to be cut stays under this many tokens. If you chose it, every request does. */
  blockAt: number;
}

/** Always `compactAt <= blockAt < contextWindow`. With `state`, a smaller window learned from a refusal counts. */
export function thresholds(model: ModelLimits, overrides: Partial<Thresholds> = {}, state?: BudgetState): Thresholds {
  requirePositive("contextWindow", model.contextWindow);
  requirePositive("maxOutput", model.maxOutput);
  requirePositive("compactAt", overrides.compactAt ?? 1);
  requirePositive("blockAt", overrides.blockAt ?? 1);
  const window = workingWindow(model.contextWindow, state);
  // The fixed margins would leave a small window nothing.
  const usual = Math.max(window - Math.min(model.maxOutput, 20_000) - 3000, window / 2);
  const blockAt = Math.floor(Math.min(overrides.blockAt ?? usual, largestInput(window)));
  const lower = Math.min(blockAt, usual);
  const compactAt = overrides.compactAt ?? Math.max(lower - 10_000, lower * 0.6);
  return { compactAt: Math.floor(Math.min(compactAt, blockAt)), blockAt };
}

/** The window as advertised, or as the service has stated it. */
export function knownWindow(contextWindow: number, state?: BudgetState): number {
  return Math.min(contextWindow, state?.statedWindow ?? contextWindow);
}

/** The window that a cut aims for, which may rest on a guess. */
export function workingWindow(contextWindow: number, state?: BudgetState): number {
  return Math.min(knownWindow(contextWindow, state), state?.assumedWindow ?? contextWindow);
}

/** The most input that leaves room for a short reply. */
export function largestInput(window: number): number {
  return window - Math.min(1024, Math.ceil(window / 8));
}

function requirePositive(name: string, value: number): void {
  if (Number.isFinite(value) && value >= 1) return;
  throw new ClaudeError("config", `${name} must be a positive number of tokens, not ${value}.`);
}
