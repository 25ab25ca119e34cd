import { type Fields, valuesOf } from "./fields.ts";

/** The length that a local server has loaded the model with. */
const LOADED = ["loaded_context_length", "loaded_instances.config.context_length", "n_ctx"];
const TOTAL = [
  "context_window",
  "context_window_tokens",
  "context_length",
  "context_size",
  "max_context_length",
  "max_context_tokens",
  "max_context_window_tokens",
  "max_model_len",
  "available_context_tokens",
  "limit.context",
];
/** The length that the model was trained for. A server may run it with less, or more. */
const TRAINED = ["n_ctx_train", "max_position_embeddings"];
const INPUT = ["max_input_tokens", "max_prompt_tokens", "input_token_limit", "limit.input"];
const OUTPUT = [
  "max_output_tokens",
  "max_completion_tokens",
  "max_output_length",
  "output_token_limit",
  "limit.output",
];
/** Some gateways mean the window by this, so any other name for the output limit comes first. */
const VAGUE_OUTPUT = ["max_tokens"];

/** A figure outside these stands for "unknown" or "no limit". */
const LEAST_WINDOW = 1000;
const LEAST_OUTPUT = 100;
const MOST_TOKENS = 100_000_000;

const UNITS: Readonly<Record<string, number>> = { k: 1000, m: 1_000_000 };

/** The window and the output limit that a gateway states for a model, in tokens. */
export function statedLimits(fields: Fields): { contextWindow?: number; maxTokens?: number } {
  const window = (names: string[]): number | undefined => smallest(valuesOf(fields, names), LEAST_WINDOW);
  const output = (names: string[]): number | undefined => smallest(valuesOf(fields, names), LEAST_OUTPUT);
  // pi has one figure, and a prompt has to be within both limits.
  const contextWindow = smallest([window(INPUT), window(LOADED) ?? window(TOTAL) ?? window(TRAINED)], LEAST_WINDOW);
  const maxTokens = output(OUTPUT) ?? output(VAGUE_OUTPUT);
  return { ...(contextWindow && { contextWindow }), ...(maxTokens && { maxTokens }) };
}

function smallest(values: unknown[], least: number): number | undefined {
  const counts = values.map(toCount).filter((count) => count >= least && count <= MOST_TOKENS);
  return counts.sort((a, b) => a - b)[0];
}

/** Reads `32000`, `"32000"`, `"32,000"` and `"32k"`. Anything else is NaN. */
function toCount(value: unknown): number {
  if (typeof value !== "string") return typeof value === "number" ? Math.floor(value) : Number.NaN;
  const [, digits, unit = ""] = /^(\d+(?:,\d{3})*(?:\.\d+)?) ?([km])?$/.exec(value.trim().toLowerCase()) ?? [];
  return Math.round(Number(digits?.replaceAll(",", "")) * (UNITS[unit] ?? 1));
}
