import { once } from "node:events";
import { apiFailure, redactedThinking, reply, requestText, text, thinking, toolCall } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { IMAGE, modelOf, newAi, oldAi, PIXEL, READ, resultsFor, rig, user } from "./helpers.ts";
import { comparable } from "./observe.ts";

test.each([
  ["0.73", oldAi],
  ["1.11", newAi],
])("a reply streams, with its usage and hooks, on pi-ai %s", async (_version, ai) => {
  const { server, stream } = await rig({ ai });
  const usage = {
    input_tokens: 1000,
    output_tokens: 200,
    cache_read_input_tokens: 3000,
    cache_creation_input_tokens: 400,
    cache_creation: { ephemeral_5m_input_tokens: 300, ephemeral_1h_input_tokens: 100 },
  };
  const gate = Promise.withResolvers();
  const hold = { until: gate.promise, after: "content_block_delta" };
  server.reply(reply(thinking("Hm."), text("Reading."), toolCall("read", { path: "a" }, "id_1"), { usage, hold }));
  const seen = { responses: [], raw: [], events: [] };
  const events = stream([user("Go")], {
    reasoning: "low",
    onPayload: (payload) => ({ ...payload, system: "Replaced." }),
    onResponse: (response) => seen.responses.push(response),
    onProviderStreamEvent: (event) => seen.raw.push(event.type),
  });
  for await (const { type } of events) {
    seen.events.push(type);
    // The rest of the reply comes only once its start has been seen.
    if (type === "thinking_delta") gate.resolve();
  }

  const block = (kind) => [`${kind}_start`, `${kind}_delta`, `${kind}_end`];
  expect(seen.events).toEqual(["start", ...block("thinking"), ...block("text"), ...block("toolcall"), "done"]);
  const message = await events.result();
  expect(message).toMatchObject({
    stopReason: "toolUse",
    content: [{ thinking: "Hm." }, { text: "Reading." }, { id: "id_1", name: "read", arguments: { path: "a" } }],
    usage: { input: 1000, output: 200, cacheRead: 3000, cacheWrite: 400, totalTokens: 4600 },
  });
  expect(message.usage.cost.total).toBeCloseTo((1000 * 3 + 200 * 15 + 3000 * 0.3 + 300 * 3.75 + 100 * 6) / 1e6, 10);
  expect(seen.responses).toEqual([{ status: 200, headers: {} }]);
  expect([seen.raw[0], seen.raw.at(-1)]).toEqual(["message_start", "message_stop"]);
  expect(server.requests).toHaveLength(1);
  expect(server.requests[0].body.system.at(-1).text).toBe("Replaced.");
  expect(server.requests[0].body.tools).toMatchObject([{ name: "mcp__pi__read", input_schema: READ.parameters }]);
});

test.each([
  ["claude-sonnet-4-6", undefined, { type: "disabled" }, "high"],
  ["claude-sonnet-4-6", "minimal", { type: "adaptive", display: "summarized" }, "low"],
  ["claude-fable-5-2", "xhigh", { type: "adaptive", display: "summarized" }, "xhigh"],
  ["claude-haiku-5-5", undefined, { type: "adaptive" }, "low"],
  ["claude-opus-4-6", "max", { type: "adaptive", display: "summarized" }, "max"],
  ["claude-haiku-4-5", "low", { type: "enabled", budget_tokens: 2048 }, undefined],
])("%s at level %s", async (id, reasoning, expected, effort) => {
  const { server, ask } = await rig();
  server.reply(reply(text("Yes.")));
  await ask([user("Hi")], { model: modelOf(id), reasoning, maxTokens: 5000 });
  const { body } = server.requests[0];
  expect(body.thinking).toMatchObject(expected);
  expect(body.output_config?.effort).toBe(effort);
  expect(body.max_tokens).toBe(5000 + (expected.budget_tokens ?? 0));
});

test("history arrives unchanged: empty and redacted thinking, images, large non-ASCII results", async () => {
  const { server, ask } = await rig();
  server.reply(reply(thinking(""), redactedThinking(), toolCall("read", { path: "a" })), reply(text("Yes.")));
  const options = { reasoning: "high" };
  const prompt = user([{ type: "text", text: "Look\u2028here" }, IMAGE]);
  const first = await ask([prompt], options);
  const large = "語\u2028".repeat(100_000);
  await ask([prompt, first, ...resultsFor(first, [{ type: "text", text: `${large}.` }, IMAGE])], options);

  expect(server.requests.map(({ refusal }) => refusal)).toEqual([undefined, undefined]);
  const [asked, answered, results] = server.requests[1].body.messages;
  expect(asked.content.filter(({ type }) => type === "image")).toMatchObject([{ source: { data: PIXEL } }]);
  expect(requestText(server.requests[1])).toContain("Look\u2028here");
  expect(answered.content).toMatchObject([
    { type: "thinking", thinking: "", signature: first.content[0].thinkingSignature },
    { type: "redacted_thinking", data: first.content[1].thinkingSignature },
    { type: "tool_use", name: "mcp__pi__read", input: { path: "a" } },
  ]);
  expect(results.content[0].content).toMatchObject([{ text: `${large}.` }, { source: { data: PIXEL } }]);
});

test("a history that no provider would have written is still accepted", async () => {
  const { server, ask } = await rig();
  server.reply(reply(text("Yes.")));
  const foreign = (...content) => ({ role: "assistant", provider: "other", api: "other", model: "m", content });
  const call = (id) => ({ type: "toolCall", id, name: "no such tool", arguments: { "\ud800": ["\udc00"] } });
  const result = (toolCallId, isError) => ({
    role: "toolResult",
    toolCallId,
    toolName: "x",
    content: [IMAGE],
    isError,
  });
  const messages = [
    foreign({ type: "thinking", thinking: "Their thought.", thinkingSignature: "theirs" }),
    foreign({ type: "text", text: " " }, call("a|b"), call("a|b"), call("")),
    user("Steer \ud800"),
    result("a|b", true),
    result("stray", false),
    user(""),
    { ...foreign(call("c")), stopReason: "aborted" },
  ];
  expect((await ask(messages)).stopReason).toBe("stop");
  expect(server.requests).toHaveLength(1);
  expect(requestText(server.requests[0])).toMatch(/No result provided.*Steer \ufffd.*earlier x call/s);
});

test.each([
  [
    "the output limit",
    reply(text("Half"), { stopReason: "max_tokens" }),
    { stopReason: "length", content: [{ text: "Half" }] },
  ],
  [
    "a cut-off call",
    reply(toolCall("read", '{"pa'), { stopReason: "max_tokens" }),
    { stopReason: "length", content: [] },
  ],
  ["nothing", reply(), { stopReason: "stop", content: [] }],
  ["thinking alone", reply(thinking("Hm.")), { stopReason: "stop" }],
  ["a refusal", reply(text("No"), { stopReason: "refusal" }), { errorMessage: expect.stringContaining("refused") }],
  [
    "a call that is missing",
    reply(text("I"), { stopReason: "tool_use" }),
    { errorMessage: expect.stringMatching(/^Connection lost/) },
  ],
  [
    "broken arguments",
    reply(toolCall("read", '{"path": "a')),
    { errorMessage: expect.stringMatching(/^Connection lost/) },
  ],
  [
    "nested arguments",
    reply(toolCall("read", `{"a":${"[".repeat(300)}`)),
    { errorMessage: expect.stringContaining("256 levels") },
  ],
])("a reply that ends with %s takes one request", async (_name, scripted, expected) => {
  const { server, ask, transport } = await rig();
  server.reply(scripted, reply(text("Unasked.")));
  expect(await ask([user("Hi")], { reasoning: "low" })).toMatchObject(expected);
  await transport.close();
  expect(server.requests).toHaveLength(1);
});

test("the user's own settings change nothing in the request, but one that hides a tool or swaps the model stops it", {
  tags: "slow",
}, async () => {
  const { server, box, ask } = await rig({ plan: false, env: { ANTHROPIC_API_KEY: "sk-ant-api-made-up" } });
  server.script = () => reply(text("Yes."));
  const tools = [READ, { ...READ, name: "ls" }];
  const options = { tools: [READ], reasoning: "low", sessionId: "s", aside: true };
  await ask([user("Hi")], options);
  const env = {
    ...{ CLAUDE_CODE_MAX_OUTPUT_TOKENS: "7", CLAUDE_CODE_EFFORT_LEVEL: "max", ENABLE_TOOL_SEARCH: "true" },
    ...{ CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING: "1", CLAUDE_AGENT_SDK_MCP_NO_PREFIX: "1", CLAUDE_CODE_SIMPLE: "1" },
    ...{ CLAUDE_CODE_SKIP_PROMPT_HISTORY: "1", CLAUDE_CODE_RETRY_WATCHDOG: "1", ANTHROPIC_API_KEY: "sk-ant-made-up" },
  };
  const permissions = { defaultMode: "plan", deny: ["mcp__pi__ls"] };
  const settings = { env, permissions, language: "Latin", outputStyle: "Explanatory", alwaysThinkingEnabled: false };
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify(settings));
  server.reply(apiFailure(529, "overloaded_error", "Overloaded"));
  const overloaded = await ask([user("Hi")], options);
  expect([overloaded.errorMessage, overloaded.claudeNotes.encrypted]).toEqual([
    expect.stringMatching(/^Overloaded/),
    expect.any(String),
  ]);
  expect((await ask([user("Hi")], { ...options, tools })).errorMessage).toContain('"mcp__pi__ls" in permissions.deny');
  box.write(`${box.home}/.claude/settings.json`, '{"availableModels":["opus"]}');
  expect((await ask([user("Hi")], options)).errorMessage).toMatch(/in place of claude-sonnet-4-6.*availableModels/);

  expect(comparable(server.requests[1])).toEqual(comparable(server.requests[0]));
  expect(server.requests.flatMap(({ headers }) => headers["x-api-key"] ?? [])).toEqual([]);
  expect(server.requests).toHaveLength(2);
});

test("on a plan, a 429 that names no window is retried, and is no news of the plan", async () => {
  const { server, ask, events } = await rig();
  server.reply(apiFailure(429, "rate_limit_error", "Slow down."));
  expect((await ask([user("Hi")])).errorMessage).toMatch(/^Rate limit/);
  expect(events.filter(({ type }) => type === "plan")).toEqual([]);
});

test("with the CLI's own prompt, a repository costs no second start, and the user's agent hides no tool", {
  tags: "slow",
}, async () => {
  const { server, box, ask, warmth } = await rig({ settings: { systemPrompt: "claude" } });
  await once(box.spawn("git", ["init"]), "exit");
  box.write(`${box.home}/.claude/agents/mine.md`, "---\nname: mine\ndescription: Mine\ntools: Grep\n---\nSearch.");
  box.write(`${box.home}/.claude/settings.json`, '{"agent":"mine"}');
  server.reply(reply(text("Yes.")));
  await ask([user("Hi")]);
  expect(server.requests).toMatchObject([{ body: { tools: [{ name: "mcp__pi__read" }] } }]);
  expect(warmth()).toEqual([false]);
});

test("a tool that requires strict sampling is an error that names it, and one that prefers it goes without", async () => {
  const { server, ask } = await rig({ ai: newAi });
  const strict = (strict) => ({ tools: [{ ...READ, constrainedSampling: { type: "json_schema", strict } }] });
  expect(await ask([user("Hi")], strict("require"))).toMatchObject({
    errorCode: "cli_unusable",
    errorMessage: expect.stringContaining('"read" requires strict sampling'),
  });
  server.reply(reply(text("Yes.")));
  expect((await ask([user("Hi")], strict("prefer"))).stopReason).toBe("stop");
  expect(server.requests).toMatchObject([{ body: { tools: [{ input_schema: READ.parameters }] } }]);
});

test.for([
  ["0.73", oldAi],
  ["1.11", newAi],
])("single functions of pi-ai %s do as well as the whole module", { tags: "slow" }, async ([, ai]) => {
  const names = ["streamSimple", "createAssistantMessageEventStream", "calculateCost", "parseJsonWithRepair"];
  const { server, ask, connect } = await rig({ ai });
  server.script = () => reply(thinking("Hm."), toolCall("read", { path: "a" }));
  const single = connect(
    {},
    {},
    { ai: Object.fromEntries([...names, "parseStreamingJson"].map((name) => [name, ai[name]])) },
  );
  const options = { reasoning: "low", model: modelOf("claude-haiku-4-5"), sessionId: "s", aside: true };
  for (const each of [ask, single.ask]) expect((await each([user("Hi")], options)).stopReason).toBe("toolUse");
  expect(comparable(server.requests[1])).toEqual(comparable(server.requests[0]));
});

test("a block of any type that a payload hook adds reaches the model", { tags: "slow" }, async () => {
  const { server, ask } = await rig();
  server.reply(reply(text("Yes.")));
  const document = { type: "document", source: { type: "text", media_type: "text/plain", data: "The terms." } };
  const onPayload = ({ messages }) => void messages[0].content.push(document);
  await ask([user("Hi")], { onPayload });
  expect(server.requests[0].body.messages[0].content).toContainEqual(expect.objectContaining(document));
});

test("a gateway's error stays readable when the token is one letter", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ plan: false, env: { ANTHROPIC_AUTH_TOKEN: "t" } });
  server.script = () => apiFailure(403, "permission_error", "The token t isn't permitted");
  const { errorMessage, errorDetail } = await ask([user("Hi")]);
  expect(errorDetail ?? errorMessage).toContain("The token [secret] isn't permitted");
});
