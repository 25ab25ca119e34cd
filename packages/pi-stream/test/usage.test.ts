import * as newAi from "@earendil-works/pi-ai/compat";
import * as oldAi from "@mariozechner/pi-ai";
import { piModelFor } from "@pi-claude/wire-protocol";
import { expect, test } from "vitest";
import { noUsage, updateUsage } from "../src/index.ts";

function after(ai, ...reports) {
  const usage = noUsage();
  for (const report of reports) updateUsage(ai, piModelFor("claude-haiku-4-5"), usage, report);
  return usage;
}

test.each([
  ["zeros", { input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 20 }, { input: 900, totalTokens: 920 }],
  ["nulls", { input_tokens: null, output_tokens: 20 }, { input: 900, totalTokens: 920 }],
  ["all input read from the cache", { input_tokens: 0, cache_read_input_tokens: 900 }, { input: 0, totalTokens: 900 }],
])("a last report of %s keeps the total right", (_name, last, expected) => {
  expect(after(newAi, { input_tokens: 900 }, last)).toMatchObject(expected);
});

test("both hosts price a one-hour write at twice the input", () => {
  const report = { cache_creation_input_tokens: 2e6, cache_creation: { ephemeral_1h_input_tokens: 1e6 } };
  for (const ai of [oldAi, newAi]) expect(after(ai, report).cost.total).toBeCloseTo(2 + 1.25);
});
