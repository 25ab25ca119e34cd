// One test for each fact about the claude program that the transport relies on.
import { existsSync, readdirSync } from "node:fs";
import { servedWindow } from "@pi-claude/cli-transport/served-window";
import { apiFailure, firstDifference, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { answered, asked, bareCli, HI, stage } from "./bare-cli.ts";

const notesIn = (frames) => {
  const entries = frames.flatMap((frame) => frame.entries ?? []);
  const before = entries.slice(
    0,
    entries.findIndex(({ type }) => type === "assistant"),
  );
  return before.filter(({ type }) => type === "attachment");
};

test("the handshake gives version, account and models, and control requests ask no model", async () => {
  const { server, box } = await stage({ plan: false });
  box.write(`${box.home}/.claude/settings.json`, '{"permissions":{"deny":["mcp__pi"]}}');
  const { handshake, ask } = await bareCli(box);
  expect(handshake.claude_code_version).toMatch(/^\d+\.\d+\.\d+/);
  expect(handshake.account.tokenSource).toBe("ANTHROPIC_AUTH_TOKEN");
  expect(handshake.models).toContainEqual(
    expect.objectContaining({ resolvedModel: expect.stringMatching(/^claude-/) }),
  );
  expect(await ask({ subtype: "get_usage", skip_behaviors: true })).toHaveProperty("rate_limits");
  expect(await ask({ subtype: "get_settings" })).toMatchObject({
    effective: { permissions: { deny: ["mcp__pi"] } },
    applied: { model: "claude-sonnet-4-6" },
  });
  expect(server.requests).toEqual([]);
});

test("signed out, it says so in the handshake and in the turn", async () => {
  const { server, box } = await stage({ plan: { signedOut: true } });
  const { handshake, turn, frames } = await bareCli(box);
  await turn(HI);
  expect(handshake.account.tokenSource).toBe("none");
  expect(frames).toContainEqual(expect.objectContaining({ type: "assistant", error: "authentication_failed" }));
  expect(server.requests).toEqual([]);
});

test("an in-process MCP tool keeps its schema and a long description, and a call to it ends the turn", async () => {
  const { server, box } = await stage();
  server.reply(reply(toolCall("look", {})));
  const inputSchema = { type: "object", properties: { a: { enum: [1, 2] } }, additionalProperties: false };
  const description = "Long. ".repeat(2000).trim();
  const { turn } = await bareCli(box, { tools: [{ name: "look", description, inputSchema }] });
  expect((await turn(HI)).subtype).toBe("error_max_turns");
  expect(server.requests).toHaveLength(1);
  expect(server.requests[0].body.tools).toMatchObject([
    { name: "mcp__pi__look", description, input_schema: inputSchema },
  ]);
});

test("a PreToolUse callback keeps built-ins from running", async () => {
  const { server, box } = await stage({ files: { "a.txt": "MARK" } });
  server.reply(reply(toolCall("Read", { file_path: `${box.cwd}/a.txt` }), toolCall("Bash", { command: "touch ran" })));
  const { turn, frames } = await bareCli(box, { builtins: "Read,Bash" });
  await turn(HI);
  expect(JSON.stringify(frames)).not.toContain("MARK");
  expect([existsSync(`${box.cwd}/ran`), server.requests.length]).toEqual([false, 1]);
});

test("client_composed text is not interpreted, and safe mode keeps the project out", async () => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "touch ran" }] }] };
  const files = { "a.txt": "MARK", "CLAUDE.md": "MARK", ".claude/settings.json": JSON.stringify({ hooks }) };
  const { server, box } = await stage({ files });
  server.reply(reply(text("Yes.")));
  await (await bareCli(box)).turn([{ type: "text", text: "/cost @a.txt" }]);
  expect(requestText(server.requests[0])).toMatch(/The prompt\..*\/cost @a\.txt/s);
  expect(requestText(server.requests[0])).not.toContain("MARK");
  expect(existsSync(`${box.cwd}/ran`)).toBe(false);
});

test("mirrored notes, put back in place, make the next request start with this one", async () => {
  const { server, box } = await stage();
  server.script = () => reply(text("Yes."));
  const opening = { type: "system", subtype: "informational", content: "", level: "info" };
  const first = await bareCli(box, { history: [opening] });
  await first.turn(HI);
  const second = await bareCli(box, { history: [asked(HI), ...notesIn(first.frames)] });
  second.send(answered([{ type: "text", text: "Yes." }]));
  await second.turn([{ type: "text", text: "More" }]);

  expect(notesIn(first.frames).length).toBeGreaterThan(0);
  expect(notesIn(second.frames)).toEqual([]);
  expect(server.requests).toHaveLength(2);
  expect(firstDifference(...server.requests)).toBeUndefined();
  expect(readdirSync(box.home, { recursive: true }).filter((path) => path.endsWith(".jsonl"))).toEqual([]);
});

test("an empty user frame sends the transcript's last turn as it is", async () => {
  const { server, box } = await stage();
  server.reply(reply(text("Yes.")));
  await (await bareCli(box, { history: [asked(HI)] })).turn([]);
  expect(server.requests[0].body.messages).toHaveLength(1);
  expect(server.requests[0].body.messages[0].content).toContainEqual(expect.objectContaining(HI[0]));
});

test("an empty turn with shouldQuery false asks no model, and adds nothing to the history", async () => {
  const { server, box } = await stage();
  server.reply(reply(text("Hi")));
  const cli = await bareCli(box);
  cli.send({ type: "user", message: { role: "user", content: [] }, client_composed: true, shouldQuery: false });
  await cli.result();
  const mirrored = cli.frames.flatMap(({ entries }) => entries ?? []).map(({ type }) => type);
  expect([server.requests, mirrored.filter((type) => type === "user" || type === "attachment")]).toEqual([[], []]);
  await cli.turn([{ type: "text", text: "Hello" }]);
  expect(server.requests.map(({ body }) => body.messages.length)).toEqual([1]);
});

test("a blocking limit set at `requesting` lets that request go, and stops the one that would follow", async () => {
  const { server, box } = await stage();
  const gate = Promise.withResolvers();
  server.reply(reply(text("Half"), { stopReason: "max_tokens", hold: { until: gate.promise } }));
  const cli = await bareCli(box);
  const setEnv = (env) => cli.ask({ subtype: "apply_flag_settings", settings: { env } });
  await setEnv({ CLAUDE_CODE_MAX_OUTPUT_TOKENS: "4321" });
  cli.say(HI);
  await cli.until(({ status }) => status === "requesting");
  await setEnv({ CLAUDE_CODE_MAX_OUTPUT_TOKENS: "4321", CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE: "1" });
  gate.resolve();
  expect((await cli.result()).terminal_reason).toBe("blocking_limit");
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([4321]);
});

test("an API error is a result with its status, and is not retried; nor is a cut stream", async () => {
  const { server, box } = await stage();
  const cut = reply(text("Half a reply"), { fault: { type: "cut", after: "content_block_delta" } });
  const tooLong = apiFailure(400, "invalid_request_error", "prompt is too long: 9 tokens > 8 maximum");
  server.reply(apiFailure(529, "overloaded_error", "Overloaded"), cut, tooLong);
  const { turn } = await bareCli(box);
  expect(await turn(HI)).toMatchObject({ subtype: "success", is_error: true, api_error_status: 529 });
  expect(await turn(HI)).toMatchObject({ is_error: true });
  expect((await turn(HI)).result).toMatch(/^Prompt is too long/);
  expect(server.requests).toHaveLength(3);
});

test("a 400 that it cannot place is sent up to four times", { tags: "slow" }, async () => {
  const { server, box } = await stage();
  server.script = () => apiFailure(400, "invalid_request_error", "Not like that");
  expect(await (await bareCli(box)).turn(HI)).toMatchObject({ is_error: true, api_error_status: 400 });
  expect(server.requests.length).toBeLessThanOrEqual(4);
});

test.each(["claude-sonnet-4-6", "claude-sonnet-4-6[1m]", "claude-opus-4-7"])(
  "the window of %s is the one advertised",
  { tags: "slow" },
  async (model) => {
    const { server, box } = await stage();
    server.reply(reply(text("Yes.")));
    const { modelUsage } = await (await bareCli(box, { model })).turn(HI);
    expect(Object.values(modelUsage)).toMatchObject([{ contextWindow: servedWindow(model) }]);
  },
);
