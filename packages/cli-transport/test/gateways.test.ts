import { apiFailure, rawFailure, reply, text, thinking, toolCall } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { modelOf, rig, user } from "./helpers.ts";
import { answer, notices } from "./observe.ts";

const gateway = (setup) => rig({ plan: false, ...setup });
const failsLate = (type) =>
  reply(text("Half of a long reply"), {
    fault: { type: "error", after: "content_block_delta", error: { type, message: "Said so." } },
  });

test.for([
  [
    "an overflow in a gateway's words",
    apiFailure(400, "invalid_request_error", "capability_rejected: prompt_too_long"),
    "context_overflow",
  ],
  ["a passing quota", apiFailure(429, "rate_limit_error", "Quota exceeded", { "retry-after": "1" }), "rate_limited"],
  ["a spend cap", apiFailure(429, "billing_error", "Said so."), "plan_spent"],
  ["a final error in mid-stream", failsLate("invalid_request_error"), "refused"],
  ["a passing error in mid-stream", failsLate("api_error"), "server_error"],
  ["the gateway's own key being refused", apiFailure(401, "authentication_error", "Bad upstream key"), "refused"],
])("%s takes one request, and has its code", { tags: "slow" }, async ([_name, failure, code]) => {
  const { server, ask } = await gateway();
  server.script = () => failure;
  const { errorCode, errorMessage, errorDetail = errorMessage } = await ask([user("Hi")]);
  expect([errorCode, server.requests.length]).toEqual([code, 1]);
  if (code !== "context_overflow") expect(errorDetail).toContain((failure.error ?? failure.fault.error).message);
});

test("a 401 whose words the CLI hides points at the gateway's own key", { tags: "slow" }, async () => {
  const { server, ask } = await gateway();
  server.script = () => apiFailure(401, "authentication_error", "invalid x-api-key");
  expect((await ask([user("Hi")])).errorMessage).toMatch(/x-api-key.*the gateway's own key/);
});

test("a base URL that ends in /v1 is named as the cause of a 404", { tags: "slow" }, async () => {
  const { server, connect } = await gateway();
  server.script = () => rawFailure(404, "Cannot POST");
  const failed = await connect({}, { ANTHROPIC_BASE_URL: `${server.url}/v1/` }).ask([user("Hi")]);
  expect(failed).toMatchObject({ errorCode: "config", errorMessage: expect.stringContaining("ends in /v1") });
});

test("content in a block's first event is kept, and zeros in the last usage change no count", async () => {
  const { server, stream } = await gateway();
  const odd = { inFirstEvent: 12, lastUsage: { input_tokens: 0, cache_creation_input_tokens: 0 } };
  const blocks = [thinking("Think it over."), text("Do not delete it."), toolCall("read", { path: "a" })];
  server.reply(reply(...blocks, odd));
  const events = stream([user("Hi")], { reasoning: "low" });
  const deltas = (await Array.fromAsync(events)).flatMap(({ type, delta }) => (type === "text_delta" ? delta : []));

  const { content, usage } = await events.result();
  expect(deltas.join("")).toBe("Do not delete it.");
  expect(content).toMatchObject([
    { thinking: "Think it over." },
    { text: "Do not delete it." },
    { arguments: { path: "a" } },
  ]);
  expect(usage.cacheWrite).toBe(server.requests[0].usage.cache_creation_input_tokens);
});

test("a reply ends although its socket stays open", { tags: "slow" }, async () => {
  const { server, ask } = await gateway();
  server.reply(reply(text("Yes."), { fault: { type: "stall", after: "message_stop" } }));
  expect(await ask([user("Hi")])).toMatchObject({ stopReason: "stop", content: [{ text: "Yes." }] });
});

const EAGER_OFF = { CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "0" };

test.for([
  ["is on by default", {}, true],
  ["can be turned off in the environment", { env: EAGER_OFF }],
  ["can be turned off in settings.json", { settings: { env: EAGER_OFF } }],
  ["can be turned off in pi's compat", { compat: { supportsEagerToolInputStreaming: false } }],
])("eager tool streaming %s", { tags: "slow" }, async ([_name, { env, settings = {}, compat }, expected]) => {
  const { server, box, ask } = await gateway({ env });
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify(settings));
  server.script = answer;
  await ask([user("Hi")], { model: modelOf(undefined, { compat }) });
  expect(server.requests.map(({ body }) => body.tools[0].eager_input_streaming)).toEqual([expected]);
});

const USER_ENV = {
  ANTHROPIC_LOG: "debug",
  CLAUDE_CODE_EXTRA_BODY:
    '{"thinking":{"type":"disabled"},"max_tokens":5,"output_config":{"effort":"max"},"stop_sequences":["END"]}',
  ANTHROPIC_CUSTOM_HEADERS: "X-Mine: kept\nX-Team: replaced\nX-Gone: removed",
};

test.for(["the environment", "settings.json"])(
  "variables in %s add to pi's request, and override none of it",
  async (place) => {
    const { server, box, ask, events } = await gateway({ env: place === "the environment" ? USER_ENV : {} });
    if (place === "settings.json") box.write(`${box.home}/.claude/settings.json`, JSON.stringify({ env: USER_ENV }));
    server.script = answer;
    const model = modelOf(undefined, { headers: { "x-team": "a: b" } });
    const headers = { "X-Gone": null, "User-Agent": "another" };
    expect((await ask([user("Hi")], { model, headers, reasoning: "low", maxTokens: 900 })).stopReason).toBe("stop");

    const [request] = server.requests;
    expect(request.body).toMatchObject({
      thinking: { type: "adaptive" },
      max_tokens: 900,
      output_config: { effort: "low" },
      stop_sequences: ["END"],
    });
    expect(["x-mine", "x-team", "x-gone"].map((name) => request.headers[name])).toEqual(["kept", "a: b", undefined]);
    expect(request.headers["user-agent"]).not.toBe("another");
    expect(notices(events)).toEqual([expect.stringContaining("The header User-Agent from pi is not sent")]);
  },
);

test("a header with a line break is refused, without its value", { tags: "slow" }, async () => {
  const { server, ask } = await gateway();
  const failed = await ask([user("Hi")], { headers: { "X-Key": "hidden\nX-Other: 1" } });
  expect(failed).toMatchObject({
    errorCode: "config",
    errorMessage: 'The header "X-Key" has an invalid name or value.',
  });
  expect(server.requests).toEqual([]);
});

test.for([
  [{ maxEffortLevel: "low" }, "lowers the effort to low"],
  [{ modelSettings: { "claude-sonnet-4-6": { maxEffortLevel: "low" } } }, "lowers the effort to low"],
  [{ env: { CLAUDE_CODE_DISABLE_THINKING: "1" } }, "CLAUDE_CODE_DISABLE_THINKING is set"],
])("the user is told that %j outranks pi's thinking level", { tags: "slow" }, async ([settings, words]) => {
  const { server, box, ask, events } = await gateway();
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify(settings));
  server.script = answer;
  await ask([user("Hi")], { reasoning: "high" });
  expect(notices(events)).toEqual([expect.stringContaining(words)]);
});
