import { startModelServer } from "@pi-claude/model-server";
import { createSandbox, HOSTS, startPi } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { claudeModels, expectToolLoop, recipe } from "./helpers.ts";

const PLACES = HOSTS.flatMap((host) => ["oauth", "cli"].map((transport) => ({ host, transport })));

test.for(PLACES)("an alias is asked as its model is, on $transport and $host.name", async ({ host, transport }) => {
  await using server = await startModelServer({ aliases: { "team-fast": "claude-haiku-4-5" } });
  const { json, env } = recipe("A gateway with a fixed token and its own aliases", server.url);
  await using box = await createSandbox({ server, plan: false, env, config: { ...json[0], transport } });
  await using pi = await startPi(box, host, { model: "team-fast" });
  const alias = (await claudeModels(pi)).find(({ id }) => id === "team-fast");
  expect(alias).toMatchObject({ contextWindow: 200_000, cost: { input: 1, output: 5 } });
  const [{ body, headers }] = await expectToolLoop(pi, server);
  expect(body).toMatchObject({ model: "team-fast", thinking: { type: "enabled" } });
  expect(headers.authorization).toBe(`Bearer ${env.ANTHROPIC_AUTH_TOKEN}`);
});
