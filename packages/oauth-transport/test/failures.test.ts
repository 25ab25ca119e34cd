import { apiFailure, reply, text, toolCall } from "@pi-claude/model-server";
import { describe, expect, test, vi } from "vitest";
import { connect, newAi, oldAi, plainServer, tool, user, VERSIONS } from "./helpers.ts";

const CONTEXT = { tools: [tool("write")], messages: [user("hi")] };
const fault = (type, after, error) => ({ fault: { type, after, error } });

function decision(ai, message) {
  if (ai.isContextOverflow(message)) return "compact";
  return newAi.isRetryableAssistantError(message) ? "retry" : "stop";
}

describe.each(VERSIONS)("pi-ai $version", ({ ai }) => {
  test.each([
    ["a 400", apiFailure(400, "invalid_request_error", "at most 5000 items"), "stop", /items \(HTTP 400\)/],
    [
      "a 401",
      apiFailure(401, "authentication_error", "bad made-up"),
      "stop",
      /ANTHROPIC_AUTH_TOKEN.*bad \[secret\].*Set it/,
    ],
    ["a 429", apiFailure(429, "rate_limit_error", "Slow down", { "retry-after": "1" }), "retry", /^Rate limit/],
    ["a spent quota", apiFailure(429, "rate_limit_error", "Team budget spent"), "stop", /Team budget/],
    ["a long wait", apiFailure(429, "rate_limit_error", "Rate limit", { "retry-after": "9000" }), "stop", /resets at/],
    ["a 500", apiFailure(500, "api_error", "Oops"), "retry", /^Server error/],
    ["a 529", apiFailure(529, "overloaded_error", "Busy"), "retry", /^Overloaded/],
    ["an overflow", apiFailure(400, "invalid_request_error", "prompt is too long: 9 > 8"), "compact", /9 > 8/],
    ["an error event", reply(text("a"), fault("error", "content_block_delta")), "retry", /^Overloaded/],
    ["a cut before the headers", reply(text("a"), fault("cut", 0)), "retry", /^Connection error/],
    ["a cut stream", reply(text("a"), fault("cut", "content_block_delta")), "retry", /^Connection lost/],
    ["an empty response", reply(text("a"), fault("end", 0)), "retry", /^Connection lost/],
    ["half a call", reply(toolCall("write", '{"path":"a","content":"ha')), "retry", /inside a tool call/],
    ["a tool stop with no call", reply(text("a"), { stopReason: "tool_use" }), "retry", /held none/],
    ["a refusal", reply(text("a"), { stopReason: "refusal" }), "stop", /refused/],
  ])("%s is one request and one error", async (_name, answer, expected, wording) => {
    const { server, ask } = await connect(ai);
    server.reply(answer);
    const message = await ask(CONTEXT, { maxRetries: 3 });
    expect(message).toMatchObject({ stopReason: "error", api: "claude" });
    expect(message.errorDetail ?? message.errorMessage).toMatch(wording);
    expect(decision(ai, message)).toBe(expected);
    expect(server.requests).toHaveLength(1);
  });

  test("the output limit keeps the text and drops the call that it cut", async () => {
    const { server, ask } = await connect(ai);
    server.reply(reply(text("Writing"), toolCall("write", '{"content":"ha'), { stopReason: "max_tokens" }));
    const { stopReason, content } = await ask(CONTEXT);
    expect({ stopReason, content }).toEqual({ stopReason: "length", content: [{ type: "text", text: "Writing" }] });
  });

  test.each([0, "message_start"])("silence after %s ends in a retryable error", async (after) => {
    const { server, ask } = await connect(ai);
    server.reply(reply(text("a"), fault("stall", after)));
    expect((await ask(undefined, { timeoutMs: 100 })).errorMessage).toBe(
      "Timed out: The server sent nothing for 0.1 s.",
    );
  });

  test("a reply that arrived during a suspend is not taken for silence", { tags: "slow" }, async () => {
    const { server, transport, model } = await connect(ai);
    const { promise: until, resolve: goOn } = Promise.withResolvers();
    server.reply(reply(text("Whole"), { hold: { until, after: "content_block_start" } }));
    const stream = transport.stream(model, CONTEXT, { timeoutMs: 1000 });
    for await (const { type } of stream) {
      if (type !== "text_start") continue;
      goOn();
      setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100));
    }
    expect(await stream.result()).toMatchObject({ stopReason: "stop", content: [{ text: "Whole" }] });
  });

  test("an abort keeps the text so far and closes the connection", async () => {
    const { server, transport, model } = await connect(ai);
    server.reply(reply(text("so far"), fault("stall", "content_block_delta")));
    const stop = new AbortController();
    const stream = transport.stream(model, CONTEXT, { signal: stop.signal });
    for await (const { type } of stream) if (type === "text_delta") stop.abort();
    expect(await stream.result()).toMatchObject({ stopReason: "aborted", content: [{ text: "so far" }] });
    await vi.waitFor(() => expect(server.requests[0].closedEarly).toBe(true), 5000);
  });

  test.each([302, 307])("a %i is not followed, to another origin or within one", async (status) => {
    const elsewhere = await plainServer(() => [200]);
    for (const location of [`${elsewhere.url}/v1/messages`, "/moved"]) {
      const gateway = await plainServer(() => [status, "", { location }]);
      const { ask } = await connect(ai, { settings: { baseUrl: gateway.url } });
      expect((await ask()).errorMessage).toMatch(/redirect/);
      expect(gateway.requests).toHaveLength(1);
    }
    expect(elsewhere.requests).toEqual([]);
  });

  test("a reply that a proxy labels as HTML is read, as pi's own provider reads it", async () => {
    const { server } = await connect(ai);
    const gateway = await plainServer(async ({ path, body, headers }) => {
      const upstream = await fetch(server.url + path, { method: "POST", body, headers });
      return [200, await upstream.text(), { "content-type": "text/html; charset=utf-8" }];
    });
    const { ask, model } = await connect(ai, { settings: { baseUrl: gateway.url } });
    const own = { ...model, api: "anthropic-messages", baseUrl: gateway.url };
    const answered = { stopReason: "stop", content: [{ text: "ok" }] };
    expect(await ai.completeSimple(own, { messages: [user("hi")] }, { apiKey: "made-up" })).toMatchObject(answered);
    expect(await ask()).toMatchObject(answered);
  });

  test("a sign-in page in place of the API is named", async () => {
    const gateway = await plainServer(() => [200, "<html>", { "content-type": "text/html" }]);
    const { ask } = await connect(ai, { settings: { baseUrl: gateway.url } });
    expect((await ask()).errorMessage).toMatch(/web page/);
  });
});

test.each(["t", "token", "not"])("with the token %j, an error is readable and does not show it", async (token) => {
  const { server, ask } = await connect(oldAi, { env: { ANTHROPIC_AUTH_TOKEN: token } });
  server.reply(apiFailure(401, "authentication_error", `Can't accept "${token}" at this time`));
  expect((await ask()).errorMessage).toMatch(/^The token from \S+ was refused: Can't accept "\[secret\]" at this time/);
  await server.close();
  expect((await ask()).errorMessage).toContain("Could not reach");
});
