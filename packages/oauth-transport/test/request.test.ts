import { firstDifference, redactedThinking, reply, thinking, toolCall } from "@pi-claude/model-server";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { describe, expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { connect, newAi, result, tool, user, VERSIONS } from "./helpers.ts";

const HOUR = { type: "ephemeral", ttl: "1h" };
const markers = ({ body }) => JSON.stringify(body).match(/"cache_control":\{[^}]*\}/g) ?? [];
const SCHEMA = {
  type: "object",
  title: "Pick",
  properties: { item: { $ref: "#/$defs/item" } },
  $defs: { item: { type: "string" } },
  minProperties: 1,
  additionalProperties: false,
};

describe.each(VERSIONS)("pi-ai $version", ({ ai }) => {
  test("speaks under our own name, whatever the token looks like", async () => {
    const { server, ask } = await connect(ai, { env: { ANTHROPIC_AUTH_TOKEN: "sk-ant-oat01-made-up" } });
    const context = { systemPrompt: "Be brief.", tools: [tool("read")], messages: [user("hi")] };
    await ask(context, { sessionId: "session-1", headers: { "X-Api-Key": "stray", "x-team": "blue" } });
    await ask(context);
    const [{ headers, body }, second] = server.requests;
    const fromPlumbing = /^(host|connection|content-length|accept-(language|encoding)|sec-fetch-mode)$/;
    expect(Object.fromEntries(Object.entries(headers).filter(([name]) => !fromPlumbing.test(name)))).toEqual({
      accept: "application/json",
      "anthropic-version": "2023-06-01",
      authorization: "Bearer sk-ant-oat01-made-up",
      "content-type": "application/json",
      "user-agent": `pi-claude/${manifest.version}`,
      "x-pi-claude-request-id": expect.stringMatching(/^[\da-f-]{36}$/),
      "x-pi-claude-session-id": "session-1",
      "x-team": "blue",
    });
    expect(body.system).toEqual([{ type: "text", text: "Be brief.", cache_control: HOUR }]);
    expect(body.tools.map(({ name }) => name)).toEqual(["read"]);
    expect(body).not.toHaveProperty("metadata");
    expect(second.headers["x-pi-claude-request-id"]).not.toBe(headers["x-pi-claude-request-id"]);
  });

  test("single functions of pi-ai do as well as the whole module", async () => {
    const { streamSimple, streamSimpleAnthropic, createAssistantMessageEventStream, parseJsonWithRepair } = ai;
    const some = { streamSimple, streamSimpleAnthropic, createAssistantMessageEventStream, parseJsonWithRepair };
    const before = globalThis.fetch;
    async function outcome(options) {
      const { server, ask } = await connect(ai, { modelId: "claude-haiku-4-5", ...options });
      server.reply(reply(thinking("Hm."), toolCall("read", {})));
      const context = { systemPrompt: "Be brief.", tools: [tool("read")], messages: [user("hi")] };
      const { stopReason, usage } = await ask(context, { reasoning: "low" });
      return { stopReason, cost: usage.cost.total.toFixed(8), sent: server.requests.map(({ body }) => body) };
    }
    const whole = await outcome();
    expect(whole.stopReason).toBe("toolUse");
    expect(await outcome({ ai: { ...some, normalizeContext: ai.normalizeContext } })).toEqual(whole);
    expect(globalThis.fetch).toBe(before);
  });

  test("leaves a concurrent request of pi's own provider alone", async () => {
    const { server, ask, model } = await connect(ai);
    const before = globalThis.fetch;
    const theirs = { ...model, api: "anthropic-messages", provider: "anthropic" };
    const other = () => ai.completeSimple(theirs, { messages: [user("theirs")] }, { apiKey: "their-key" });
    const onPayload = () => void expect(globalThis.fetch).toBe(before);
    const replies = await Promise.all([other(), ask(undefined, { onPayload }), other()]);
    expect(replies.map(({ stopReason }) => stopReason)).toEqual(["stop", "stop", "stop"]);
    const others = server.requests.filter(({ headers }) => headers["x-api-key"] === "their-key");
    expect(others.map(({ headers }) => headers["x-pi-claude-request-id"])).toEqual([undefined, undefined]);
    expect(JSON.stringify(others)).not.toMatch(/made-up|"1h"/);
  });

  test("a context that pi cannot convert is an error, and nothing is sent", async () => {
    const { server, ask } = await connect(ai);
    expect(await ask({ messages: [user([{ type: "text" }])] })).toMatchObject({ errorCode: "unexpected" });
    expect(server.requests).toHaveLength(0);
  });

  test.each([
    [undefined, undefined, '"cache_control":{"type":"ephemeral","ttl":"1h"}'],
    ["short", undefined, '"cache_control":{"type":"ephemeral"}'],
    ["none", "long", undefined],
    ["long", "none", undefined],
  ])("cache setting %s with option %s", async (setting, option, marker) => {
    const { server, ask } = await connect(ai, { settings: { cacheRetention: setting } });
    await ask({ systemPrompt: "Hi", tools: [tool("a")], messages: [user("hi")] }, { cacheRetention: option });
    expect(markers(server.requests[0])).toEqual(marker ? [marker, marker, marker] : []);
  });

  test.each([
    ["auto", undefined, {}, undefined],
    ["auto", undefined, { attended: true }, "1h"],
    ["auto", "", { attended: true }, "1h"],
    ["auto", "long", {}, "1h"],
    ["auto", "short", { attended: true }, undefined],
    ["auto", "none", { attended: true }, undefined],
    ["auto", "short", { env: { PI_CACHE_RETENTION: "long" } }, "1h"],
    ["auto", "long", { attended: true, cacheRetention: "short" }, undefined],
    ["short", "long", { attended: true }, undefined],
    ["short", undefined, { cacheRetention: "long" }, "1h"],
    [undefined, "short", {}, "1h"],
  ])("cache setting %s with PI_CACHE_RETENTION %j and options %j", async (setting, variable, options, ttl) => {
    const env = { ANTHROPIC_AUTH_TOKEN: "made-up", PI_CACHE_RETENTION: variable };
    const { server, ask } = await connect(ai, { settings: { cacheRetention: setting }, env });
    await ask({ messages: [user("hi")] }, options);
    expect(markers(server.requests[0])).toEqual([`"cache_control":${JSON.stringify({ type: "ephemeral", ttl })}`]);
  });

  test("onPayload sees the final payload, and may replace it or stop the request", async () => {
    const { server, ask, model } = await connect(ai);
    const seen = [];
    const onPayload = (payload, of) => {
      seen.push(payload.tools[0].input_schema, of);
      return { ...payload, max_tokens: 7 };
    };
    await ask({ tools: [tool("pick", SCHEMA)], messages: [user("hi")] }, { onPayload });
    expect(seen).toEqual([SCHEMA, model]);
    expect(server.requests[0].body).toMatchObject({ max_tokens: 7, tools: [{ input_schema: SCHEMA }] });

    const refused = await ask(undefined, {
      onPayload: () => Promise.reject(new ClaudeError("context_overflow", "No room")),
    });
    expect(refused.errorMessage).toBe("Prompt is too long: No room");
    expect(server.requests).toHaveLength(1);
  });

  test("replays signed, blank and redacted thinking, and keeps notes at home", async () => {
    const { server, ask, events } = await connect(ai);
    server.reply(reply(thinking("Hmm."), thinking(""), redactedThinking(), toolCall("a", {})));
    const context = { tools: [tool("a")], messages: [user("hi")] };
    const first = await ask(context, { reasoning: "high" });
    const owners = events.map((event) => event.partial ?? event.message).map(({ api, provider }) => api + provider);
    expect(new Set(owners)).toEqual(new Set(["claudeclaude"]));

    const messages = [...context.messages, { ...first, claudeNotes: ["private-note"] }, result(first.content[3])];
    const stored = structuredClone(messages);
    expect((await ask({ ...context, messages }, { reasoning: "high" })).stopReason).toBe("stop");
    expect(server.requests[1].body.messages[1].content.slice(0, 3)).toEqual([
      { type: "thinking", thinking: "Hmm.", signature: first.content[0].thinkingSignature },
      { type: "thinking", thinking: "", signature: first.content[1].thinkingSignature },
      { type: "redacted_thinking", data: first.content[2].thinkingSignature },
    ]);
    expect(JSON.stringify(server.requests[1].body)).not.toContain("private-note");
    expect(messages).toEqual(stored);
  });

  test("every tool stays callable, and foreign ids stay paired", async () => {
    const { server, ask } = await connect(ai);
    const names = ["Task", "task", "a.b", "a_b", "x".repeat(90)];
    server.script = ({ body }) => reply(...body.tools.map(({ name }) => toolCall(name, {}, { verbatim: true })));
    const context = { tools: names.map((name) => tool(name)), messages: [user("hi")] };
    const first = await ask(context);
    expect(first.content.map(({ name }) => name)).toEqual(names);

    const calls = first.content.map((call, index) => ({ ...call, id: `call${"|.:/ "[index]}1` }));
    const results = calls.map((call) => result(call, call.name)).reverse();
    const second = await ask({ ...context, messages: [user("hi"), { ...first, content: calls }, ...results] });
    expect(second.stopReason).toBe("toolUse");
    const [, { content: uses }, { content: answers }] = server.requests[1].body.messages;
    expect(uses.map(({ id }) => answers.find(({ tool_use_id }) => tool_use_id === id).content)).toEqual(names);
  });

  test("a result that comes late moves up to its call, and one without a call becomes text", async () => {
    const { server, ask } = await connect(ai);
    server.reply(reply(toolCall("a", {})));
    const context = { tools: [tool("a")], messages: [user("hi")] };
    const first = await ask(context);
    const [call] = first.content;
    const messages = [user("hi"), first, user("steer"), result(call, "late"), result({ ...call, id: "x" }, "stray")];
    expect((await ask({ ...context, messages })).errorMessage).toBeUndefined();
    expect(JSON.stringify(server.requests[1].body.messages.slice(2))).toMatch(
      /tool_result.*late.*steer.*earlier a call.*stray/,
    );
  });

  test("translates a call in Claude's dialect, and explains one that cannot run", async () => {
    const { server, ask, events } = await connect(ai);
    const [path, number] = [{ type: "string" }, { type: "number" }];
    const read = tool("read", {
      type: "object",
      properties: { path, offset: number, limit: number },
      required: ["path"],
    });
    const verbatim = { verbatim: true };
    server.reply(
      reply(toolCall("Read", { file_path: "a.txt" }, verbatim), toolCall("Bash", { command: "ls" }, verbatim)),
    );
    const first = await ask({ tools: [read], messages: [user("hi")] });
    expect(first.content[0]).toMatchObject({ name: "read", arguments: { path: "a.txt" } });
    expect(events.filter(({ type }) => type === "toolcall_end").map(({ toolCall }) => toolCall)).toEqual(first.content);

    const notFound = { ...result(first.content[1], "Tool Bash not found"), isError: true };
    await ask({ tools: [read], messages: [user("hi"), first, result(first.content[0]), notFound] });
    expect(server.requests[1].body.messages[2].content).toMatchObject([
      { content: "done", is_error: false },
      { content: expect.stringContaining("Bash is not available"), is_error: true },
    ]);
  });
});

test("pi-ai 1.10 changes tools in mid-conversation without changing what came before", async () => {
  const { server, ask } = await connect(newAi, { modelId: "claude-opus-5-5" });
  const start = [{ role: "system", content: "Hi", toolsAdded: [tool("Task"), tool("a.b")], timestamp: 0 }, user("one")];
  const first = await ask({ messages: start }, { reasoning: "high" });
  const change = { role: "system", content: "", toolsAdded: [tool("task", SCHEMA)], toolsRemoved: [{ name: "a.b" }] };
  server.reply(reply(toolCall("task", { item: "x" }, { verbatim: true }), toolCall("Task", {}, { verbatim: true })));
  const second = await ask({ messages: [...start, first, change, user("two")] }, { reasoning: "high" });

  expect(second.content.map(({ name }) => name)).toEqual(["task", "Task"]);
  const [before, after] = server.requests;
  expect(firstDifference(before, after)).toBeUndefined();
  expect(after.body.messages.flatMap(({ role, content }) => (role === "system" ? content : []))).toMatchObject([
    { type: "tool_removal", tool: { name: before.body.tools[1].name } },
    { type: "tool_addition", tool: { definition: { name: "task", input_schema: SCHEMA } } },
  ]);
});
