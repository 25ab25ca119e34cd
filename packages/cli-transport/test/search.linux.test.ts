import { expect, test } from "vitest";
import { modelOf, rig } from "./helpers.ts";

const hook = (command) => ({ hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } });
const ASK = JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask" } });

test.each([
  ["a rule that wants a person's approval", { permissions: { ask: ["WebSearch"] } }, /approve each search/],
  ["a hook that wants a person's approval", hook(`echo '${ASK}'`), /approve each search/],
  ["a hook that blocks it", hook("echo Not here >&2; exit 2"), /not run.*Not here/],
])("an organisation stops a search with %s", { tags: "slow" }, async (_how, settings, message) => {
  const { server, transport } = await rig({ managed: { settings } });
  await expect(transport.search(modelOf(), { query: "tides" })).rejects.toThrow(message);
  expect(server.requests).toEqual([]);
});
