import { apiFailure, rawBlock, reply, text, webSearch } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { connect, newAi, VERSIONS } from "./helpers.ts";

const A = { url: "https://a.example/", title: "A" };
const B = { url: "https://b.example/", title: "B" };

test.each(VERSIONS)("a search is one request, with its sources and cost, on pi-ai $version", async ({ ai }) => {
  const { server, transport, model } = await connect(ai);
  server.reply(reply(webSearch("one", [A]), webSearch("two", [A, B]), text("It is "), text("so.", { cites: [B] })));
  const found = await transport.search(model, { query: "Is it so?", allowedDomains: ["example"], blockedDomains: [] });
  expect(found).toMatchObject({ text: "It is so.", sources: [A, B], searches: 2, model: model.id });
  expect(found.usage.cost.total).toBeGreaterThan(0);
  expect(server.requests.map(({ body }) => body.tools)).toEqual([
    [{ type: "web_search_20250305", name: "web_search", max_uses: 5, allowed_domains: ["example"] }],
  ]);
});

test.each([7, 1000])("findings are whole with %i characters in each block's first event", async (inFirstEvent) => {
  const { server, transport, model } = await connect(newAi);
  server.reply(reply(text("Let me look."), webSearch("q", [A]), text("High at noon."), { inFirstEvent }));
  const found = await transport.search(model, { query: "q" });
  expect(found).toMatchObject({ text: "Let me look.\n\nHigh at noon.", sources: [A] });
});

test.each([
  ["in a block's first event", rawBlock({ type: "text", text: "So.", citations: [null, { url: A.url }, B] })],
  ["later", text("So.", { cites: [B] })],
])("a page that is only cited, %s, is a source", async (_where, block) => {
  const { server, transport, model } = await connect(newAi);
  server.reply(reply(webSearch("q", [A]), block));
  expect(await transport.search(model, { query: "q" })).toMatchObject({ text: "So.", sources: [A, B] });
});

test("a model that always thinks can search", async () => {
  const { server, transport, model } = await connect(newAi, { modelId: "claude-fable-5-2" });
  server.reply(reply(webSearch("q", []), text("Nothing.")));
  expect(await transport.search(model, { query: "q" })).toMatchObject({ text: "Nothing.", sources: [] });
});

test.each([
  [apiFailure(400, "invalid_request_error", "tools.0: unknown type"), "refused", /not available.*unknown type/],
  [reply(text("From memory.")), "refused", /not available.*without searching/],
  [apiFailure(400, "invalid_request_error", "model is not allowed"), "refused", /^model is not allowed/],
  [reply(webSearch("q", { errorCode: "too_many_requests" }), text("Sorry")), "rate_limited", /too_many_requests/],
  [reply(webSearch("q", [A]), text("Half"), { fault: { type: "cut", after: 5 } }), "incomplete_reply", /broke/],
])("a search that fails says why: %#", async (answer, code, wording) => {
  const { server, transport, model } = await connect(newAi);
  server.reply(answer);
  await expect(transport.search(model, { query: "q" })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(wording),
  });
  expect(server.requests).toHaveLength(1);
});

test("a search can be aborted", async () => {
  const { server, transport, model } = await connect(newAi);
  server.reply(reply(text("a"), { fault: { type: "stall", after: "message_start" } }));
  const stop = new AbortController();
  const found = transport.search(model, { query: "q" }, { signal: stop.signal });
  await server.waitForRequests(1);
  stop.abort();
  await expect(found).rejects.toMatchObject({ code: "aborted" });
});
