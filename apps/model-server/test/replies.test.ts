import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { apiFailure, rawBlock, rawFailure, reply, startModelServer, text, toolCall, webSearch } from "../src/index.ts";
import { ask, post, request, streamed, tool } from "./helpers.ts";

const deltas = (events) => events.filter(({ type }) => type === "content_block_delta").map(({ delta }) => delta);

test("a tool call finds the offered name, and its arguments may be broken", async () => {
  await using server = await startModelServer();
  const verbatim = toolCall("read", '{"pa', { verbatim: true });
  server.reply(reply(toolCall("read", { a: 1 }, "id_1"), toolCall("bash", {}), verbatim));
  const events = await streamed(server, { tools: [tool("mcp__pi__read"), tool("Bash")] });
  expect(events.flatMap((event) => event.content_block ?? [])).toMatchObject([
    { name: "mcp__pi__read", id: "id_1" },
    { name: "Bash" },
    { name: "read" },
  ]);
  expect(deltas(events).map((delta) => delta.partial_json)).toEqual(['{"a":1}', "{}", '{"pa']);
  expect(events.at(-2).delta.stop_reason).toBe("tool_use");
});

test("50,000 deltas arrive whole", async () => {
  await using server = await startModelServer({ script: () => reply(text("😀".repeat(50_000)), { chunkSize: 1 }) });
  const pieces = deltas(await streamed(server)).map((delta) => delta.text);
  expect([pieces.length, new Set(pieces)]).toEqual([50_000, new Set(["😀"])]);
});

test("faults end a stream where they are told to", async () => {
  await using server = await startModelServer();
  server.reply(...["end", "error", "cut"].map((type) => reply(text("Hi"), { fault: { type, after: 2 } })));
  const types = async () => (await streamed(server)).map(({ type }) => type);
  expect(await types()).toEqual(["message_start", "content_block_start"]);
  expect(await types()).toEqual(["message_start", "content_block_start", "error"]);
  await expect(types()).rejects.toThrow("terminated");
  expect(server.requests.map(({ closedEarly }) => closedEarly)).toEqual([false, false, false]);
});

test("a held reply goes on when released, and a client that leaves a stalled one is noticed", async () => {
  await using server = await startModelServer();
  const gate = Promise.withResolvers();
  server.reply(
    reply(text("Held"), { hold: { until: gate.promise, after: "content_block_delta" } }),
    reply(text("Stalled"), { fault: { type: "stall", after: 1 } }),
  );
  const held = await post(server, { stream: true });
  const leaving = new AbortController();
  await post(server, { stream: true }, leaving.signal);
  leaving.abort();
  const [first, second] = await server.waitForRequests(2);
  await vi.waitUntil(() => second.closedEarly);
  expect(first.finishedAt).toBeUndefined();
  gate.resolve();
  expect(await held.text()).toContain("message_stop");
  expect(first.finishedAt).toBeGreaterThan(second.finishedAt);
});

test("a scripted failure carries its headers and costs nothing", async () => {
  await using server = await startModelServer();
  server.reply(apiFailure(429, "rate_limit_error", "Slow down", { "retry-after": "3" }));
  const response = await post(server);
  expect([response.status, response.headers.get("retry-after")]).toEqual([429, "3"]);
  expect((await response.json()).error).toEqual({ type: "rate_limit_error", message: "Slow down" });
  expect(server.requests[0].usage.input_tokens).toBe(0);
});

test("probes are recorded apart, and bodies can be let go after the script has seen them", async () => {
  const script = ({ body }) => reply(text(body.messages[0].content[0].text));
  await using server = await startModelServer({ script, keepBodies: false });
  await fetch(server.url, { method: "HEAD" });
  await fetch(`${server.url}/v1/messages/count_tokens`, { method: "POST", body: "{}" });
  expect((await ask(server)).content[0].text).toBe("Hi");
  expect(server.otherRequests.map(({ path }) => path)).toEqual(["/", "/v1/messages/count_tokens"]);
  expect(server.requests.map(({ body }) => body.messages)).toEqual([[]]);
});

test("content can come in a block's first event", async () => {
  await using server = await startModelServer();
  server.reply(
    reply(text("Do not delete it."), toolCall("a", { b: 1 }), toolCall("a", { b: 12 }), { inFirstEvent: 7 }),
  );
  const events = await streamed(server);
  const starts = events.flatMap((event) => event.content_block ?? []);
  expect(starts.map((block) => block.text ?? block.input)).toEqual(["Do not ", { b: 1 }, {}]);
  expect(deltas(events).map((delta) => delta.text ?? delta.partial_json)).toEqual(["delete it.", '{"b":12}']);
});

test("a reply can name another model, end with zero usage and have its events edited", async () => {
  await using server = await startModelServer();
  const editEvents = (events) => events.slice(0, -1);
  server.reply(reply(text("Hi"), { model: "other", lastUsage: { input_tokens: 0 }, editEvents }));
  const events = await streamed(server);
  expect(events[0].message).toMatchObject({ model: "other", usage: { input_tokens: 1 } });
  expect(events.at(-1)).toMatchObject({ type: "message_delta", usage: { input_tokens: 0 } });
});

test("a raw failure is sent as it is", async () => {
  await using server = await startModelServer();
  server.reply(rawFailure(502, "<h1>Bad gateway</h1>", { "content-type": "text/html" }), rawFailure(400, { a: 1 }));
  const page = await post(server);
  expect([page.status, page.headers.get("content-type")]).toEqual([502, "text/html"]);
  expect(await page.text()).toBe("<h1>Bad gateway</h1>");
  expect(await ask(server)).toEqual({ a: 1 });
});

test("a web search is answered with its call, results, citations and count, only where it is offered", async () => {
  const page = { url: "https://example.com/", title: "Example" };
  const script = () => reply(webSearch("pi", [page]), text("Found", { cites: [page] }));
  await using server = await startModelServer({ script });
  const events = await streamed(server, { tools: [{ type: "web_search_20250305", name: "web_search" }] });
  const [call, results] = events.flatMap((event) => event.content_block ?? []);
  expect(call).toMatchObject({ type: "server_tool_use", name: "web_search" });
  expect(results).toMatchObject({ type: "web_search_tool_result", tool_use_id: call.id, content: [page] });
  expect(deltas(events)).toMatchObject([{ partial_json: '{"query":"pi"}' }, { citation: page }, { text: "Found" }]);
  expect(events.at(-2)).toMatchObject({
    delta: { stop_reason: "end_turn" },
    usage: { server_tool_use: { web_search_requests: 1 } },
  });
  expect((await ask(server)).error.message).toContain("offers no search");
});

test("models are listed in pages, and only when a listing is given", async () => {
  await using server = await startModelServer();
  const list = async (query) => (await fetch(`${server.url}/v1/models?${query}`)).json();
  expect((await list("")).error.type).toBe("not_found_error");
  server.listing = { models: ["a", "b", { id: "c" }], pageSize: 2 };
  expect(await list("limit=1000")).toMatchObject({ data: [{ id: "a" }, { id: "b" }], has_more: true, last_id: "b" });
  expect(await list("after_id=b")).toEqual({ data: [{ id: "c" }], has_more: false, first_id: "c", last_id: "c" });
});

test("a gzipped request is read, and a damaged one is refused", async () => {
  await using server = await startModelServer({ script: () => reply(text("Hi")) });
  const send = (body) =>
    fetch(`${server.url}/v1/messages`, { method: "POST", headers: { "content-encoding": "gzip" }, body });
  expect((await send(gzipSync(JSON.stringify(request())))).status).toBe(200);
  expect((await send("{}")).status).toBe(400);
});

test("a reply can hold a block of any type and end for any reason", async () => {
  await using server = await startModelServer();
  const [block, delta] = [
    { type: "hologram", frames: [] },
    { type: "hologram_delta", frame: 1 },
  ];
  const scripted = reply(rawBlock(block, [delta]), { stopReason: "out_of_ideas" });
  server.reply(scripted, scripted);
  expect((await streamed(server)).slice(1, -1)).toMatchObject([
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "out_of_ideas" } },
  ]);
  expect(await ask(server)).toMatchObject({ content: [block], stop_reason: "out_of_ideas" });
});
