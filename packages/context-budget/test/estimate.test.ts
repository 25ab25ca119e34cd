import { expect, test } from "vitest";
import { calibrate, estimate, initialBudget, thresholds } from "../src/index.ts";
import { assistant, image, MODEL, request, step, text, thought, user, withCacheMarker } from "./conversation.ts";

test.each([
  ["claude-3-5-haiku-20241022", 300],
  ["claude-3-7-sonnet-20250219", 300],
  ["claude-sonnet-4-20250514", 300],
  ["claude-opus-4-1-20250805", 300],
  ["claude-haiku-4-5-20251001", 300],
  ["claude-sonnet-4-6[1m]", 300],
  ["us.anthropic.claude-opus-4-6-v1:0", 300],
  ["claude-opus-4-7", 400],
  ["claude-opus-4-10", 400],
  ["claude-opus-4-8-20260101", 400],
  ["claude-fable-5-1", 400],
  ["house-model", 400],
])("1,200 bytes on %s are %i tokens", (model, tokens) => {
  expect(estimate(request([{ role: "user", content: "語".repeat(400) }], { model }))).toBe(tokens);
});

test("rounds each block, and counts the prompt, tools and overhead", () => {
  const tools = [{ name: "read", description: "Read it.", input_schema: { type: "object" } }];
  const messages = [user("123456", "123456"), ...step("a", [text("12345678"), image(1e6)], { before: [thought("s")] })];
  const body = request(messages, { system: "12345678", tools });
  expect(estimate(body, { overheadTokens: 100 })).toBe(100 + 2 + 7 + (2 + 2) + (1 + 5) + (2 + 1600));
});

test("counts an unknown block as its JSON, and no cache marker", () => {
  const messages = [assistant("1234"), user({ type: "novel", body: "123456789012345" })];
  expect([messages, withCacheMarker(messages)].map((list) => estimate(request(list)))).toEqual([11, 11]);
});

test.each([
  [{ input_tokens: 100, cache_read_input_tokens: 1000, cache_creation_input_tokens: 400, output_tokens: 9 }, 1.5],
  [{ input_tokens: 500, cache_read_input_tokens: null }, 0.6],
  [{ input_tokens: 800 }, 0.8],
  [{ input_tokens: 5000 }, 2],
  [{}, 1.2],
])("usage %j for an estimate of 1,000 gives a bias of %d", (usage, bias) => {
  expect(calibrate(initialBudget(), 1000, usage)).toEqual({ bias });
});

test.each([
  [MODEL, {}, 167_000, 177_000],
  [{ contextWindow: 1_000_000, maxOutput: 128_000 }, {}, 967_000, 977_000],
  [{ contextWindow: 200_000, maxOutput: 8192 }, {}, 178_808, 188_808],
  [{ contextWindow: 8000, maxOutput: 64_000 }, {}, 2400, 4000],
  [MODEL, { compactAt: 100_000 }, 100_000, 177_000],
  [MODEL, { blockAt: 100_000 }, 90_000, 100_000],
  [MODEL, { compactAt: 150_000, blockAt: 100_000 }, 100_000, 100_000],
  [MODEL, { blockAt: 900_000 }, 167_000, 198_976],
])("thresholds of %j with %j", (model, overrides, compactAt, blockAt) => {
  expect(thresholds(model, overrides)).toEqual({ compactAt, blockAt });
});

test.each([0, -1, Number.NaN])("a threshold of %d is refused by name", (blockAt) => {
  expect(() => thresholds(MODEL, { blockAt })).toThrow(`blockAt must be a positive number of tokens, not ${blockAt}.`);
});
