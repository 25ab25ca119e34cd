import { type Effort, type MessagesRequest, modelTraits } from "@pi-claude/wire-protocol";
import type { Model, StreamOptions } from "./pi-types.ts";

export type ThinkingFields = Pick<MessagesRequest, "max_tokens" | "thinking" | "output_config">;

const EFFORTS: Readonly<Record<string, Effort>> = { minimal: "low", low: "low", medium: "medium" };
const BUDGETS = { minimal: 1024, low: 2048, medium: 8192, high: 16_384 };
const SMALLEST_BUDGET = 1024;
const ANSWER_ROOM = 1024;

/**
 * pi's thinking level and output cap as request fields, with the meaning that pi's own provider gives them.
 * "Off" on a model that always thinks is its lowest effort. A model that is not known to think gets no `thinking`.
 */
export function thinkingFields(
  model: Model,
  options: Pick<StreamOptions, "reasoning" | "maxTokens" | "thinkingBudgets">,
): ThinkingFields {
  const { thinking, alwaysThinks } = modelTraits(model);
  const cap = Math.min(options.maxTokens ?? model.maxTokens, model.maxTokens);
  if (thinking === "none") return { max_tokens: cap };
  const adaptive = (effort: Effort): ThinkingFields => ({
    max_tokens: cap,
    thinking: { type: "adaptive" },
    output_config: { effort },
  });
  const off = { max_tokens: cap, thinking: { type: "disabled" } } as const;
  const level = options.reasoning;
  if (!level) return alwaysThinks ? adaptive("low") : off;
  if (thinking === "adaptive") {
    return adaptive((model.thinkingLevelMap?.[level] as Effort | null | undefined) ?? EFFORTS[level] ?? "high");
  }
  const step = level in BUDGETS ? (level as keyof typeof BUDGETS) : "high";
  const wanted = Math.max(options.thinkingBudgets?.[step] ?? BUDGETS[step], SMALLEST_BUDGET);
  // The caller's cap is meant for the answer, and the service counts thinking against it.
  const total = Math.min(cap + wanted, model.maxTokens);
  const budget = total > wanted ? wanted : total - ANSWER_ROOM;
  return budget < SMALLEST_BUDGET ? off : { max_tokens: total, thinking: { type: "enabled", budget_tokens: budget } };
}
