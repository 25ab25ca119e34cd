import { getModels } from "@earendil-works/pi-ai/compat";
import { getModels as getOldModels } from "@mariozechner/pi-ai";
import { expect, test } from "vitest";
import { CLAUDE_MODELS, claudeModelOf, modelTraits, piModelFor } from "../src/models.ts";

test.each([
  ["claude-haiku-4-5-20251001", "claude-haiku-4-5"],
  ["us.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"],
  ["arn:aws:bedrock:us-east-1:123456789012:inference-profile/global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"],
  ["claude-opus-4-5@20251101", "claude-opus-4-5"],
  ["vertex_ai/claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet"],
  ["anthropic/claude-sonnet-5.5", "claude-sonnet-5-5"],
  ["Team_Claude_Opus_4_7", "claude-opus-4-7"],
  ["claude-4.5-sonnet", "claude-sonnet-4-5"],
  ["claude-sonnet-4-20250514", "claude-sonnet-4-0"],
  ["claude-sonnet-4-1m", "claude-sonnet-4-0"],
  ["claude-sonnet-4-6[1m]", "claude-sonnet-4-6"],
  ["claude-opus-4-10", "claude-opus-4-10"],
  ["claude-3-opus-20240229", "claude-3-opus"],
  ["team-fast", undefined],
  ["opus", undefined],
  ["octopus-5", undefined],
  ["arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a4-5b", undefined],
])("%s names %s", (id, named) => {
  expect(claudeModelOf(id)).toBe(named);
});

test("each id in the table names itself", () => {
  expect(CLAUDE_MODELS.map(claudeModelOf)).toEqual(CLAUDE_MODELS);
});

test.each(getModels("anthropic"))("the table agrees with pi's catalog on $id", (model) => {
  const { cost, contextWindow, maxTokens, reasoning, thinkingLevelMap, compat } = model;
  const ours = piModelFor(model.id);
  expect(ours).toMatchObject({ cost, contextWindow, maxTokens, reasoning });
  expect(ours.compat.forceAdaptiveThinking).toBe(compat.forceAdaptiveThinking ?? false);
  for (const level of ["off", "xhigh", "max"]) expect(ours.thinkingLevelMap[level]).toBe(thinkingLevelMap?.[level]);
});

test("the table agrees with pi 0.73's catalog on the older models", () => {
  const older = getOldModels("anthropic").filter(({ contextWindow }) => contextWindow === 200_000);
  const facts = ({ id, maxTokens, reasoning, cost }) => [id, maxTokens, reasoning, cost.input, cost.output];
  expect(older.map(({ id }) => facts(piModelFor(id)))).toEqual(older.map(facts));
});

test("version 4.10 comes after 4.8 and before 5", () => {
  expect(modelTraits("claude-opus-4-10")).toEqual({
    ...modelTraits("claude-opus-4-8"),
    id: "claude-opus-4-10",
    name: "Claude Opus 4.10",
  });
});

test("an id that names no model gets traits that every model accepts", () => {
  const traits = { id: undefined, thinking: "none", contextWindow: 200_000, maxTokens: 32_000 };
  expect(modelTraits(piModelFor("team-fast"))).toMatchObject(traits);
});

test("an alias follows the model that it is like, whatever its own id says", () => {
  expect(modelTraits(piModelFor("opus-5-cheap", "claude-haiku-4-5"))).toEqual(modelTraits("claude-haiku-4-5"));
});

test("what pi's model object states comes before the id", () => {
  const stated = { thinkingLevelMap: { off: null }, maxTokens: 9, compat: { forceAdaptiveThinking: true } };
  const traits = { thinking: "adaptive", alwaysThinks: true, maxTokens: 9 };
  expect(modelTraits({ id: "claude-haiku-4-5", ...stated })).toMatchObject(traits);
});
