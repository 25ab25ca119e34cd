import { reply, text } from "@pi-claude/model-server";
import { piModelFor } from "@pi-claude/wire-protocol";
import { expect, test } from "vitest";
import { checkSettings } from "../src/launch/check-settings.ts";
import { describeLaunch } from "../src/launch/describe-launch.ts";
import { SignedInReader } from "../src/launch/signed-in.ts";
import { modelOf, newAi, rig, user } from "./helpers.ts";
import { answer, notices } from "./observe.ts";

const ARN = "arn:aws:bedrock:us-east-1:1:application-inference-profile/abc";
const modelLike = (id, like) => ({ ...piModelFor(id, like), provider: "claude", api: "claude" });

test.for([
  ["team-fast", "claude-haiku-4-5", { thinking: { type: "enabled", budget_tokens: 16_384 }, max_tokens: 64_000 }],
  [ARN, "claude-opus-5-5", { thinking: { type: "adaptive" }, output_config: { effort: "xhigh" }, max_tokens: 128_000 }],
])("%s gets the thinking and output cap of %s, in one request", async ([id, like, expected]) => {
  const { server, ask, events } = await rig({ plan: false, server: { aliases: { [id]: like } } });
  server.script = answer;
  await ask([user("Hi")], { model: modelLike(id, like), reasoning: "xhigh" });
  expect(server.requests).toMatchObject([{ body: { model: id, ...expected } }]);
  expect([server.requests[0].refusal, notices(events)]).toEqual([undefined, []]);
});

test("an alias for an older model can ask for its larger window", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ plan: false, server: { aliases: { team: "claude-sonnet-4-6" } } });
  server.script = answer;
  await ask([user("Hi")], { model: modelLike("team", "claude-sonnet-4-6") });
  expect(server.requests).toMatchObject([
    { body: { model: "team" }, headers: { "anthropic-beta": expect.stringContaining("context-1m") } },
  ]);
});

test("an alias of an unknown model gets a request that an older model takes", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ plan: false, server: { aliases: { team: "claude-haiku-4-5" } } });
  server.script = () => reply(text("Yes."));
  await ask([user("Hi")], { model: modelLike("team") });
  expect(server.requests.map(({ refusal }) => refusal)).toEqual([undefined]);
});

test("the user's modelOverrides apply to an undated id, and the model that answered is named", {
  tags: "slow",
}, async () => {
  const { server, box, ask, events } = await rig({ plan: false });
  const modelOverrides = { "claude-haiku-4-5-20251001": "claude-opus-4-5" };
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify({ modelOverrides }));
  server.script = answer;
  await ask([user("Hi")], { model: modelOf("claude-haiku-4-5") });
  expect(server.requests).toMatchObject([{ body: { model: "claude-opus-4-5" } }]);
  expect(notices(events)).toEqual([expect.stringContaining("claude-haiku-4-5, and claude-opus-4-5 answered")]);
});

test("a family that only pi's catalog knows gets the catalog's window", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ ai: newAi, server: { aliases: { "claude-saga-7": "claude-opus-5-6" } } });
  server.reply(reply(text("Read.")));
  const model = modelOf("claude-opus-5-6", { id: "claude-saga-7", contextWindow: 1_000_000 });
  const { stopReason, usage } = await ask([user("word ".repeat(300_000))], { model });
  expect([stopReason, server.requests.map(({ body }) => body.model)]).toEqual(["stop", ["claude-saga-7"]]);
  expect(usage.input + usage.cacheWrite).toBeGreaterThan(200_000);
});

test.for([
  ["CLAUDE_CODE_USE_BEDROCK", "claude-haiku-4-5", "claude-haiku-4-5-20251001"],
  ["CLAUDE_CODE_USE_VERTEX", "claude-sonnet-4-5[1m]", "claude-sonnet-4-5-20250929[1m]"],
  ["CLAUDE_CODE_USE_VERTEX", "claude-opus-5-5", undefined],
  ["CLAUDE_CODE_USE_FOUNDRY", "claude-haiku-4-5", undefined],
])("with %s in the user's settings, %s is renamed to %s", ([cloud, model, expected]) => {
  const place = { settings: {}, env: { HOME: "/nowhere" }, cwd: "/", form: "turns", signedIn: new SignedInReader() };
  const launch = describeLaunch(place, { model, messages: [] }, { mode: "pi", builtins: [], contextWindow: 0 });
  const report = { sources: [{ source: "userSettings", settings: { env: { [cloud]: "1" } } }], applied: { model } };
  expect(checkSettings(report, launch).model).toBe(expected);
});
