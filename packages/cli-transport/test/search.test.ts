import { apiFailure, reply, text, webSearch } from "@pi-claude/model-server";
import { OLDEST_CLAUDE_PATH, until } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { clis, modelOf, rig, user } from "./helpers.ts";

const SOURCE = { title: "Tides", url: "https://example.com/tides" };
const found = (options = {}) => reply(webSearch("tides", [SOURCE, SOURCE]), text("High at noon."), options);
const limits = (status, more = {}) => ({
  "anthropic-ratelimit-unified-status": status,
  "anthropic-ratelimit-unified-representative-claim": "five_hour",
  "anthropic-ratelimit-unified-reset": String(Math.round(Date.now() / 1000) + 3600),
  ...more,
});

async function searching(options?) {
  const rigged = await rig(options);
  const search = (query = {}, asked = {}) => rigged.transport.search(modelOf(), { query: "tides", ...query }, asked);
  return { ...rigged, search };
}

test("a search is one request, and gives findings, sources and usage", async () => {
  const { server, box, search } = await searching();
  server.reply(found());
  const result = await search({ allowedDomains: ["example.com"] }, { headers: { "x-team": "blue" } });
  expect(result).toMatchObject({ text: "High at noon.", sources: [SOURCE], searches: 1, model: "claude-sonnet-4-6" });
  expect(result.usage.cost.total).toBeCloseTo((result.usage.input * 3 + result.usage.output * 15) / 1e6, 9);
  expect(result.usage.input).toBeGreaterThan(0);
  await until(() => box.processes().length === 0, "the process to end");
  expect(server.requests).toMatchObject([
    { headers: { "x-team": "blue" }, body: { tools: [{ name: "web_search", allowed_domains: ["example.com"] }] } },
  ]);
});

// Its own tool reads that reply, and no frame holds the events. The manual names this limit.
test("the CLI drops the findings in a block's first event, and keeps the sources", { tags: "slow" }, async () => {
  const { server, search } = await searching();
  server.reply(found({ inFirstEvent: "High at ".length }));
  expect(await search()).toMatchObject({ text: "noon.", sources: [SOURCE] });
});

test("a search on usage credits stops the next, even if the user's settings allow the tool", async () => {
  const { server, box, search, ask } = await searching();
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify({ permissions: { allow: ["WebSearch"] } }));
  server.reply(found({ headers: limits("rejected", { "anthropic-ratelimit-unified-overage-status": "allowed" }) }));
  await search();
  await expect(search()).rejects.toMatchObject({ code: "usage_credits" });
  expect((await ask([user("Hi")])).errorCode).toBe("usage_credits");
  await until(() => box.processes().length === 0, "the processes to end");
  expect(server.requests).toHaveLength(1);
});

test("a search takes a slot, and an abort ends it and its request", async () => {
  const { server, box, search } = await searching({ settings: { maxProcesses: 1 } });
  server.reply(found({ fault: { type: "stall", after: "message_start" } }));
  const stop = new AbortController();
  const both = Promise.allSettled([1, 2].map(() => search({}, { signal: stop.signal })));
  await server.waitForRequests(1);
  expect(clis(box)).toHaveLength(1);
  stop.abort();
  expect((await both).map(({ reason }) => reason.code)).toEqual(["aborted", "aborted"]);
  await until(() => server.requests[0].closedEarly && box.processes().length === 0, "the search to end");
  expect(server.requests).toHaveLength(1);
});

test.each([
  [
    "refuses the tool",
    apiFailure(400, "invalid_request_error", "Web search is not enabled."),
    "refused",
    /not available.*not enabled/,
  ],
  ["answers without searching", reply(text("From memory.")), "refused", /not available.*without searching/],
  [
    "fails to search",
    reply(webSearch("tides", { errorCode: "too_many_requests" })),
    "rate_limited",
    /too_many_requests/,
  ],
  ["is overloaded", apiFailure(529, "overloaded_error", "Overloaded"), "overloaded", /overloaded/i],
  ["says the plan is spent", apiFailure(429, "rate_limit_error", "Spent", limits("rejected")), "plan_spent", /resets/],
])(
  "a search says so, after one request, when the service %s",
  { tags: "slow" },
  async (_how, answer, code, message) => {
    const { server, search } = await searching();
    server.reply(answer);
    await expect(search()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    expect(server.requests).toHaveLength(1);
  },
);

test("a rule that denies WebSearch holds, and no request is sent", { tags: "slow" }, async () => {
  const { server, box, search } = await searching();
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify({ permissions: { deny: ["WebSearch"] } }));
  await expect(search()).rejects.toThrow(/not available.*permissions\.deny/);
  expect(server.requests).toEqual([]);
});

test("on Bedrock, where the CLI has no search, it says so and sends nothing", { tags: "slow" }, async () => {
  const { server, connect } = await rig({ plan: false });
  const env = { CLAUDE_CODE_USE_BEDROCK: "1", CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1", AWS_EC2_METADATA_DISABLED: "true" };
  const { transport } = connect({}, { ...env, ANTHROPIC_BEDROCK_BASE_URL: server.url, AWS_REGION: "us-east-1" });
  await expect(transport.search(modelOf(), { query: "tides" })).rejects.toThrow(/not available/);
  expect(server.requests).toEqual([]);
});

test("a search while signed out says how to sign in", { tags: "slow" }, async () => {
  const { server, search } = await searching({ plan: { signedOut: true } });
  await expect(search()).rejects.toMatchObject({ code: "signed_out" });
  expect(server.requests).toEqual([]);
});

test("the oldest CLI is told to update", { tags: "slow" }, async () => {
  const { search } = await searching({ settings: { command: OLDEST_CLAUDE_PATH } });
  await expect(search()).rejects.toThrow(/not available.*claude update/);
});
