import { piModelFor } from "@pi-claude/wire-protocol";
import { expect, test } from "vitest";
import { thinkingFields } from "../src/index.ts";

const adaptive = (effort) => ({ max_tokens: 128_000, thinking: { type: "adaptive" }, output_config: { effort } });
const budget = (max_tokens, budget_tokens) => ({ max_tokens, thinking: { type: "enabled", budget_tokens } });

test.each([
  ["claude-opus-4-10", { reasoning: "xhigh" }, adaptive("xhigh")],
  ["claude-sonnet-4-6", { reasoning: "xhigh" }, adaptive("high")],
  ["claude-sonnet-4-6", { reasoning: "minimal" }, adaptive("low")],
  ["claude-sonnet-4-6", { maxTokens: 500 }, { max_tokens: 500, thinking: { type: "disabled" } }],
  ["claude-fable-5", {}, adaptive("low")],
  ["claude-haiku-4-5", { reasoning: "max" }, budget(64_000, 16_384)],
  ["claude-haiku-4-5", { reasoning: "low", maxTokens: 100 }, budget(2148, 2048)],
  ["claude-haiku-4-5", { reasoning: "low", thinkingBudgets: { low: 99_000 } }, budget(64_000, 62_976)],
  ["team-fast", { reasoning: "high" }, { max_tokens: 32_000 }],
])("%s with %j", (id, options, fields) => {
  expect(thinkingFields(piModelFor(id), options)).toEqual(fields);
});
