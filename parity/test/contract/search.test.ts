import { expect, test } from "vitest";
import { bareCli, stage } from "./bare-cli.ts";

const input = { query: "tides" };

/** A CLI whose history ends in a search that was put off. Its host denies every call. */
function resumed(box) {
  const deferred = { toolUseID: "toolu_1", toolName: "WebSearch", toolInput: input, permissionMode: "default" };
  const content = [{ type: "tool_use", id: "toolu_1", name: "WebSearch", input }];
  const history = [
    { type: "user", message: { role: "user", content: "Search." } },
    { type: "assistant", message: { role: "assistant", id: "msg_1", model: "claude-sonnet-4-6", content } },
    {
      type: "attachment",
      attachment: { type: "hook_deferred_tool", hookName: "pi", hookEvent: "PreToolUse", ...deferred },
    },
  ];
  return bareCli(box, { builtins: "WebSearch", history, env: { CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE: "1" } });
}

test("a resumed CLI asks its host's hook about a deferred call before any model request", async () => {
  const { server, box } = await stage();
  const cli = await resumed(box);
  await cli.result();
  const asked = cli.frames.filter(({ request }) => request?.subtype === "hook_callback");
  expect(asked).toMatchObject([{ request: { input: { tool_name: "WebSearch", tool_input: input } } }]);
  expect(server.requests).toEqual([]);
});

test("it does not run the call before its host has introduced itself", { tags: "slow" }, async () => {
  const { server, box } = await stage();
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify({ permissions: { allow: ["WebSearch"] } }));
  const { spawn } = box;
  // The host's first frame is held back, as when pi is busy.
  box.spawn = (...args) => {
    const child = spawn(...args);
    child.stdin.cork();
    setTimeout(() => child.stdin.uncork(), 5000);
    return child;
  };
  await (await resumed(box)).result();
  expect(server.requests).toEqual([]);
});
