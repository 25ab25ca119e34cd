// parity/versions plays a whole conversation on each of several versions.
import { reply, text } from "@pi-claude/model-server";
import { OLDEST_CLAUDE_PATH } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { shortcomingsOf, withoutCut } from "../src/launch/older-versions.ts";
import { TESTED_VERSION } from "../src/version.ts";
import { modelOf, newAi, rig, user } from "./helpers.ts";

test("the tested version and later ones are launched as one that has yet to name itself, so a spare fits", () => {
  expect([undefined, TESTED_VERSION, "2.1.1000", "3.0.0"].flatMap(shortcomingsOf)).toEqual([]);
});

test("a long description goes on in its schema, between two characters and before the schema's own", () => {
  for (const description of ["😀".repeat(1500), `a${"😀".repeat(1500)}`]) {
    const tool = withoutCut({ description, inputSchema: { description: "Its own." } });
    expect(tool.description.length).toBeLessThanOrEqual(2048);
    expect(tool.description.isWellFormed()).toBe(true);
    expect(tool.description.split("\n")[0] + tool.inputSchema.description).toBe(`${description}\n\nIts own.`);
  }
});

test("the oldest CLI asks a model that it does not know as pi would", { tags: "slow" }, async () => {
  const env = { CLAUDE_CODE_EXTRA_BODY: '{"service_tier":"auto"}' };
  const { server, ask } = await rig({ ai: newAi, settings: { command: OLDEST_CLAUDE_PATH }, env });
  server.script = () => reply(text("Yes."));
  for (const reasoning of ["low", undefined]) {
    const answer = await ask([user("Hi")], { model: modelOf("claude-opus-4-8"), reasoning });
    expect(answer.errorMessage).toBeUndefined();
  }
  const [thinks, plain] = server.requests.map(({ body }) => body);
  expect(server.requests).toHaveLength(2);
  expect(thinks).toMatchObject({
    thinking: { type: "adaptive" },
    output_config: { effort: "low" },
    service_tier: "auto",
  });
  expect(plain.thinking).toBeUndefined();
});
