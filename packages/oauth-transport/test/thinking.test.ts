import { reply, text, thinking } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { connect, newAi, oldAi, tool, user } from "./helpers.ts";

const BINDING = { block_binding: { prefix_mismatch_behavior: "drop_block" } };
const BETA = "thinking-binding-controls-2026-08-01";

async function requestOf(ai, changes, options) {
  const { server, model, ask } = await connect(ai);
  Object.assign(model, changes);
  await ask(undefined, options);
  const [{ body, headers }] = server.requests;
  return [body.thinking, body.output_config?.effort, headers["anthropic-beta"]?.split(BETA).length === 2];
}

test.each([
  ["claude-sonnet-4-5", "high", [{ type: "enabled", budget_tokens: 16_384, display: "summarized" }, undefined, false]],
  ["claude-opus-4-8", "minimal", [{ type: "adaptive", display: "summarized" }, "low", false]],
  ["claude-fable-5-2", "high", [{ type: "adaptive", display: "summarized", ...BINDING }, "high", true]],
  ["claude-haiku-5-5", undefined, [{ type: "disabled" }, undefined, false]],
])("pi-ai 0.73 asks %s for thinking level %s in the form that it takes", async (id, reasoning, expected) => {
  expect(await requestOf(oldAi, { id }, { reasoning })).toEqual(expected);
});

test("a model that always thinks is not told to stop", async () => {
  const model = { id: "claude-fable-5-2", thinkingLevelMap: { off: null } };
  expect(await requestOf(oldAi, model)).toEqual([{ type: "adaptive", display: "summarized", ...BINDING }, "low", true]);
});

test("with thinking switched off, thinking that was bound to another prefix is not sent", async () => {
  const { server, ask } = await connect(newAi, { modelId: "claude-haiku-5-5" });
  server.reply(reply(thinking("Hmm"), text("Yes")));
  const first = await ask(undefined, { reasoning: "high" });
  expect((await ask({ messages: [user("A summary"), first, user("Go on")] })).errorMessage).toBeUndefined();
  expect(server.requests[1].body.messages[1].content).toEqual([{ type: "text", text: "Yes" }]);
});

test("a change of tools moves on to the next reply when its own, which held only thinking, is left out", async () => {
  const { server, ask } = await connect(newAi, { modelId: "claude-haiku-5-5" });
  server.reply(reply(thinking("Hmm")));
  const system = (name) => ({ role: "system", content: "", toolsAdded: [tool(name)], timestamp: 0 });
  const start = [system("a"), system("b"), user("one")];
  const first = await ask({ messages: start }, { reasoning: "high" });
  expect((await ask({ messages: [...start, first, user("two")] })).errorMessage).toBeUndefined();
  expect(server.requests[1].body.messages.map(({ role }) => role)).toEqual(["user", "user", "system"]);
});
