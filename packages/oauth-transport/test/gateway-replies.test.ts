import { apiFailure, png, rawBlock, rawFailure, reply, text, thinking, toolCall } from "@pi-claude/model-server";
import { describe, expect, test, vi } from "vitest";
import { connect, plainServer, result, tool, user, VERSIONS } from "./helpers.ts";

const WITH_TOOL = { tools: [tool("write")], messages: [user("hi")] };
const words = ({ errorDetail, errorMessage }) => errorDetail ?? errorMessage;
const invalid = (message) => apiFailure(400, "invalid_request_error", message);
const UNIFIED = "anthropic-ratelimit-unified-";

describe.each(VERSIONS)("pi-ai $version", ({ ai }) => {
  test.each([
    ["an overflow in a gateway's words", invalid("capability_rejected: prompt_too_long"), "context_overflow"],
    [
      "an overflow in Bedrock's form",
      rawFailure(400, { message: "Input is too long for requested model." }),
      "context_overflow",
    ],
    [
      "an overflow named by its code",
      rawFailure(400, { error: { message: "No", code: "context_length_exceeded" } }),
      "context_overflow",
    ],
    [
      "a quota that is back in a second",
      apiFailure(429, "rate_limit_error", "Quota exceeded", { "retry-after": "1" }),
      "rate_limited",
    ],
    ["a spend cap", apiFailure(429, "billing_error", "No more", { "retry-after": "1" }), "plan_spent"],
    ["a proxy's error page", rawFailure(502, "<html><title>Bad gateway</title></html>"), "server_error"],
    ["an endpoint that is not implemented", apiFailure(501, "not_supported", "Not here"), "refused"],
  ])("%s has its code after one request", async (_name, answer, errorCode) => {
    const { server, ask } = await connect(ai);
    server.reply(answer);
    expect(await ask()).toMatchObject({ errorCode, errorMessage: expect.not.stringMatching(/[<{]/) });
    expect(server.requests).toHaveLength(1);
  });

  test("a final error in mid-stream keeps the text so far and the service's words", async () => {
    const { server, ask } = await connect(ai);
    const error = { type: "invalid_request_error", message: "Output blocked" };
    server.reply(reply(text("So far"), { fault: { type: "error", after: "content_block_delta", error } }));
    expect(await ask()).toMatchObject({
      errorCode: "refused",
      errorMessage: "Output blocked",
      content: [{ text: "So far" }],
    });
  });

  test.each([7, 1000])(
    "%i characters in the first event of each block all arrive, and are streamed",
    async (inFirstEvent) => {
      const { server, ask, events } = await connect(ai);
      server.reply(
        reply(thinking("Think it over."), text("Do not delete it."), toolCall("write", { a: 1 }), { inFirstEvent }),
      );
      const { content } = await ask(WITH_TOOL, { reasoning: "high" });
      expect(content).toMatchObject([
        { thinking: "Think it over." },
        { text: "Do not delete it." },
        { arguments: { a: 1 } },
      ]);
      expect(events.map(({ type, delta }) => (type === "text_delta" ? delta : "")).join("")).toBe("Do not delete it.");
    },
  );

  test("a reply ends at message_stop, and a socket left open is then closed", async () => {
    const { server, ask } = await connect(ai);
    server.reply(reply(text("Whole"), { fault: { type: "stall", after: "message_stop" } }));
    expect(await ask()).toMatchObject({ stopReason: "stop", content: [{ text: "Whole" }] });
    await vi.waitFor(() => expect(server.requests[0].closedEarly).toBe(true), 5000);
  });

  test("text for a block that never started is an error, and a block that stops twice is none", async () => {
    const { server, ask } = await connect(ai);
    const edited = (edit) => reply(text("Whole"), { editEvents: (events) => events.flatMap(edit) });
    server.reply(
      edited((event) => (event.type === "content_block_start" ? [] : event)),
      edited((event) => (event.type === "content_block_stop" ? [event, event] : event)),
    );
    expect([await ask(), await ask()]).toMatchObject([
      { errorCode: "incomplete_reply" },
      { content: [{ text: "Whole" }] },
    ]);
  });

  test.each([
    [["out_of_ideas", "end_turn"], { errorCode: "protocol" }],
    [["end_turn", "out_of_ideas"], { errorCode: "protocol" }],
    [["max_tokens", "end_turn"], { stopReason: "length" }],
    [["end_turn", ""], { stopReason: "stop" }],
    [[""], { errorCode: "incomplete_reply" }],
  ])("the stop reasons %j end as %j", async (reasons, ending) => {
    const { server, ask } = await connect(ai);
    const each = (event) => reasons.map((stop_reason) => ({ ...event, delta: { stop_reason } }));
    const editEvents = (events) => events.flatMap((event) => (event.type === "message_delta" ? each(event) : event));
    server.reply(reply(text("Half"), { editEvents }));
    expect(await ask()).toMatchObject(ending);
  });

  test("a blank delta after its block is no error, and a delta of an unknown type is named", async () => {
    const { server, ask, reported } = await connect(ai);
    const delta = (fields) => ({ type: "content_block_delta", index: 0, delta: fields });
    const around = (stop) => [
      delta({ type: "scent_delta", scent: "rose" }),
      stop,
      delta({ type: "text_delta", text: "\n" }),
    ];
    const editEvents = (events) =>
      events.flatMap((event) => (event.type === "content_block_stop" ? around(event) : event));
    server.reply(reply(text("Whole."), { editEvents }));
    expect(await ask()).toMatchObject({ stopReason: "stop", content: [{ text: "Whole." }] });
    expect(reported).toContainEqual({ type: "notice", message: expect.stringContaining('"scent_delta"') });
  });

  test("a token that is a short word neither shows in a refusal nor hides a cause", async () => {
    const { server, ask } = await connect(ai, { env: { ANTHROPIC_AUTH_TOKEN: "x" } });
    const delta = { stop_reason: "refusal", stop_details: { explanation: "Key x may not." } };
    const editEvents = (events) =>
      events.map((event) => (event.type === "message_delta" ? { ...event, delta } : event));
    server.reply(reply(text("No"), { editEvents }), apiFailure(401, "authentication_error", "invalid x-api-key"));
    expect(words(await ask())).toBe("Key [secret] may not.");
    expect(words(await ask())).toContain("the gateway's own key");
  });

  test.each([[null], [{ messages: [user("hi"), null] }]])("the context %j ends in one error event", async (context) => {
    const { server, ask } = await connect(ai);
    expect([(await ask(context)).errorCode, server.requests]).toEqual(["unexpected", []]);
  });

  test("a record of the service's own search is no unknown block", async () => {
    const { server, ask } = await connect(ai);
    server.reply(
      reply(rawBlock({ type: "server_tool_use" }), rawBlock({ type: "web_search_tool_result" }), text("Found")),
    );
    expect(await ask()).toMatchObject({ stopReason: "stop", content: [{ text: "Found" }] });
  });

  test("large arguments in small deltas arrive whole", async () => {
    const { server, ask, events } = await connect(ai);
    const input = { content: 'a "line"\n'.repeat(2000) };
    server.reply(reply(toolCall("write", input), toolCall("write", { a: 1 }), { chunkSize: 7 }));
    expect((await ask(WITH_TOOL)).content).toMatchObject([{ arguments: input }, { arguments: { a: 1 } }]);
    const streamed = events.flatMap(({ type, delta }) => (type === "toolcall_delta" ? delta : []));
    expect(streamed.join("")).toBe(`${JSON.stringify(input)}{"a":1}`);
  });

  test("zeros in the last usage leave the earlier counts", async () => {
    const { server, ask } = await connect(ai);
    const usage = {
      input_tokens: 300,
      cache_read_input_tokens: 28_000,
      cache_creation_input_tokens: 0,
      output_tokens: 20,
    };
    server.reply(reply(text("ok"), { usage, lastUsage: { input_tokens: 0, cache_read_input_tokens: 0 } }));
    expect((await ask()).usage).toMatchObject({ input: 300, cacheRead: 28_000, totalTokens: 28_320 });
  });

  test("a one-hour cache write costs twice the input price", async () => {
    const { ask, model } = await connect(ai);
    const { usage } = await ask({ messages: [user("Many words. ".repeat(3000))] });
    expect(usage.cacheWrite).toBeGreaterThan(0);
    expect(usage.cost.cacheWrite).toBeCloseTo((usage.cacheWrite * model.cost.input * 2) / 1e6, 8);
  });

  test.each([
    ["CRLF", (events) => events.map((event) => `event: ${event.type}\r\ndata: ${JSON.stringify(event)}\r\n\r\n`)],
    [
      "no event names and no message_stop",
      (events) => events.slice(0, -1).map((event) => `data:${JSON.stringify(event)}\n\n`),
    ],
  ])("a stream with %s is read, however its bytes are split", async (_name, encode) => {
    const stream = encode([
      { type: "message_start", message: { id: "msg_1" } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "é😀" } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" } },
      { type: "message_stop" },
    ]);
    const bytes = [...Buffer.from(`: comment\n\n${stream.join("")}`)].map((byte) => Uint8Array.of(byte));
    const { ask } = await connect(ai);
    const answer = await ask(undefined, { fetch: async () => new Response(ReadableStream.from(bytes)) });
    expect(answer).toMatchObject({ stopReason: "stop", content: [{ text: "é😀" }] });
  });

  test("an image that can never be sent becomes a note, and a mislabelled one gets its label", async () => {
    const { server, ask } = await connect(ai);
    server.reply(reply(toolCall("write", {})));
    const first = await ask(WITH_TOOL);
    const content = [
      { type: "image", mimeType: "image/svg+xml", data: btoa("<svg/>") },
      { type: "image", mimeType: "image/jpeg", data: png({}) },
    ];
    const messages = [user(content), first, { ...result(first.content[0]), content }];
    expect((await ask({ ...WITH_TOOL, messages })).stopReason).toBe("stop");
    const [asked, , answered] = server.requests[1].body.messages;
    const sent = [{ text: expect.stringContaining("image/svg+xml") }, { source: { media_type: "image/png" } }];
    expect([asked.content, answered.content[0].content]).toMatchObject([sent, sent]);
  });

  test.each([
    ["pi's compat", {}, { supportsEagerToolInputStreaming: false }],
    ["the CLI's variable", { CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "0" }, {}],
  ])("eager_input_streaming is left out when %s turns it off", async (_name, variables, compat) => {
    const { server, ask, model } = await connect(ai, { env: { ANTHROPIC_AUTH_TOKEN: "made-up", ...variables } });
    model.compat = { ...model.compat, ...compat };
    await ask(WITH_TOOL);
    expect(server.requests[0].body.tools[0]).not.toHaveProperty("eager_input_streaming");
  });

  test("custom headers are sent, but never in place of our name or the token", async () => {
    const ANTHROPIC_CUSTOM_HEADERS =
      "X-Team: blue\r\nx-url: https://a:1\nx-gone: 1\nUser-Agent: other\nAuthorization: other";
    const { server, ask, model } = await connect(ai, {
      env: { ANTHROPIC_AUTH_TOKEN: "made-up", ANTHROPIC_CUSTOM_HEADERS },
    });
    model.headers = { "x-model": "m" };
    await ask(undefined, { headers: { "x-gone": null, "anthropic-beta": "mine" } });
    expect(server.requests[0].headers).not.toHaveProperty("x-gone");
    expect(server.requests[0].headers).toMatchObject({
      "x-team": "blue",
      "x-url": "https://a:1",
      "x-model": "m",
      "anthropic-beta": "mine",
      authorization: "Bearer made-up",
      "user-agent": expect.stringMatching(/^pi-claude\//),
    });
  });

  test("the output cap shrinks to what the window has left", async () => {
    const { server, ask } = await connect(ai, { modelId: "claude-haiku-4-5" });
    await ask({ messages: [user("word ".repeat(125_000))] });
    expect(server.requests[0].body.max_tokens).toBeLessThan(20_000);
  });

  test.each([
    [
      "claude-haiku-4-5-20251001",
      [expect.stringMatching(/asked for claude-sonnet-4-6, and claude-haiku-4-5 answered/)],
    ],
    ["us.anthropic.claude-sonnet-4-6", []],
  ])("an answer from %s gives the notices %j", async (model, notices) => {
    const { server, ask, reported } = await connect(ai);
    server.reply(reply(text("ok"), { model }));
    await ask();
    expect(reported.flatMap(({ message }) => message ?? [])).toEqual(notices);
  });

  test("the transport's signal ends a request under way, and later ones send nothing", async () => {
    const shutdown = new AbortController();
    const { server, ask } = await connect(ai, { signal: shutdown.signal });
    server.reply(reply(text("a"), { fault: { type: "stall", after: "message_start" } }));
    const answer = ask();
    await server.waitForRequests(1);
    shutdown.abort();
    expect([await answer, await ask()]).toMatchObject([{ errorCode: "aborted" }, { stopReason: "aborted" }]);
    await vi.waitFor(() => expect(server.requests.map(({ closedEarly }) => closedEarly)).toEqual([true]), 5000);
  });
});

const [{ ai: oldAi }, { ai: newAi }] = VERSIONS;

test("a gateway's own price stands where pi's provider takes it", async () => {
  const gateway = await connect(newAi);
  const { ask } = await connect(newAi, { settings: { baseUrl: `${gateway.server.url}/openrouter.ai/api` } });
  gateway.server.reply(reply(text("ok"), { lastUsage: { cost: 0.5, is_byok: false } }));
  expect((await ask()).usage.cost.total).toBe(0.5);
});

test("a pi-ai without any stream for Anthropic is named as the cause", async () => {
  const { getModel, createAssistantMessageEventStream, parseJsonWithRepair } = newAi;
  const { ask } = await connect({ getModel, createAssistantMessageEventStream, parseJsonWithRepair });
  expect(await ask()).toMatchObject({ errorCode: "config", errorMessage: expect.stringContaining("pi-ai/compat") });
});

test("no request names fallback models", async () => {
  const { server, ask, model } = await connect(newAi, { modelId: "claude-fable-5" });
  expect(model.compat.allowedFallbackModels).not.toEqual([]);
  await ask();
  expect(JSON.stringify([server.requests[0].body, server.requests[0].headers])).not.toContain("fallback");
});

test("a socket whose response ends just after message_stop is kept for the next request", async () => {
  const events = [
    { type: "message_start", message: {} },
    { type: "message_delta", delta: { stop_reason: "end_turn" } },
    { type: "message_stop" },
  ];
  const open = [];
  const gateway = await plainServer((_request, response) => {
    response.write(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    open.push(response);
    return new Promise(() => {});
  });
  const { ask } = await connect(newAi, { settings: { baseUrl: gateway.url } });
  await ask();
  const { socket } = open[0];
  await new Promise((resolve) => open[0].end(resolve));
  await ask();
  expect(socket.destroyed).toBe(false);
});

test.each([
  ["ttl: Extra inputs are not permitted", /ttl: Extra.*oauth\.cacheRetention to "short"/],
  ["tools.0.eager_input_streaming: not permitted", /not permitted.*supportsEagerToolInputStreaming/],
  ["Something else", /else \(HTTP 400\)$/],
])("the refusal %j names the setting that avoids it, if there is one", async (message, wording) => {
  const { server, ask } = await connect(oldAi);
  server.reply(invalid(message));
  expect(words(await ask(WITH_TOOL))).toMatch(wording);
});

test("a base URL that ends in /v1 is named as the cause", async () => {
  const gateway = await plainServer(() => [404, { detail: "Not Found" }, { "request-id": "req_1" }]);
  const { ask } = await connect(oldAi, { settings: { baseUrl: `${gateway.url}/v1/` } });
  expect(words(await ask())).toMatch(/^Not Found \(HTTP 404, request req_1\)\. The base URL ends in \/v1/);
});

test("a 401 from the gateway's upstream does not blame the user's sign-in", async () => {
  const { server, ask } = await connect(oldAi);
  server.reply(apiFailure(401, "authentication_error", "invalid x-api-key"));
  expect(await ask()).toMatchObject({
    errorCode: "refused",
    errorMessage: expect.stringMatching(/^invalid x-api-key.*gateway's own key/),
  });
});

test("a header that HTTP cannot carry is named, and its value is not", async () => {
  const { server, ask } = await connect(oldAi);
  const { errorMessage } = await ask(undefined, { headers: { "x-key": "secret\n☃" } });
  expect([errorMessage, server.requests]).toEqual([expect.stringMatching(/^The header x-key in [\w. ]+$/), []]);
});

test("a gateway's spend cap is reported with each reply, and when it refuses", async () => {
  const { server, ask, reported } = await connect(oldAi);
  const standing = (used) => ({ [`${UNIFIED}overage-utilization`]: used, [`${UNIFIED}overage-reset`]: "4000000000" });
  const spent = { ...standing("1.22"), [`${UNIFIED}overage-period`]: "daily", "retry-after": "49326" };
  server.reply(
    reply(text("ok"), { headers: standing("0.81") }),
    apiFailure(429, "billing_error", "spend limit reached", spent),
  );
  const [, refused] = [await ask(), await ask(), await ask()];
  expect(refused).toMatchObject({
    errorCode: "plan_spent",
    errorMessage: expect.stringMatching(/^spend limit reached\. It resets/),
  });
  expect(reported.map(({ limits }) => limits)).toEqual([
    [{ used: 0.81, resetsAt: 4e12 }],
    [{ used: 1, resetsAt: 4e12, period: "daily" }],
    [],
  ]);
});
