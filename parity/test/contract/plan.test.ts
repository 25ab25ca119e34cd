import { once } from "node:events";
import { reply, text } from "@pi-claude/model-server";
import { ACCOUNT, until } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { inSeconds, notIncluded, onCredits, spent, usageOf } from "../../fixtures/plan-replies.ts";
import { bareCli, stage } from "./bare-cli.ts";

const reset = inSeconds(7200);

test.for([
  [
    "a spent plan on usage credits as isUsingOverage, with the reset",
    reply(text("Paid for."), onCredits({ reset })),
    { status: "rejected", rateLimitType: "five_hour", isUsingOverage: true, resetsAt: reset },
  ],
  [
    "a model on usage credits as overageInUse",
    reply(text("Paid for."), notIncluded()),
    { status: "allowed", rateLimitType: "overage", isUsingOverage: false, overageInUse: true },
  ],
  [
    "a model's spent week by the model's family",
    spent({ limit: "seven_day_sonnet", reset }),
    { status: "rejected", rateLimitType: "seven_day_sonnet", isUsingOverage: false, resetsAt: reset },
  ],
])("the CLI reports %s", async ([, answer, info]) => {
  const { server, box } = await stage({ plan: true });
  server.reply(answer);
  const cli = await bareCli(box);
  await cli.turn([{ type: "text", text: "Hello." }]);
  expect(cli.frames.filter(({ type }) => type === "rate_limit_event")).toMatchObject([{ rate_limit_info: info }]);
});

test("the CLI names its account and fetches the plan's limits, with no model request", async () => {
  const { server, box } = await stage({ plan: true });
  box.plan.handlers["/api/oauth/usage"] = usageOf("five_hour", 100, reset);
  const cli = await bareCli(box);
  expect(cli.handshake.account).toMatchObject({ email: ACCOUNT.email, apiProvider: "firstParty" });
  const { rate_limits } = await cli.ask({ subtype: "get_usage", skip_behaviors: true });
  expect([rate_limits.five_hour.utilization, Date.parse(rate_limits.five_hour.resets_at)]).toEqual([100, reset * 1000]);
  expect(server.requests).toEqual([]);
});

test("the CLI asks again without thinking that the service refuses, and says so only in a note", async () => {
  const { server, box } = await stage({ plan: true });
  server.reply(reply(text("Hello again."), { chunkDelayMs: 100 }));
  const content = [{ type: "thinking", thinking: "Hm.", signature: "YWx0ZXJlZA==" }, text("Hello.")];
  const history = [
    { type: "user", message: { role: "user", content: "Hi." } },
    { type: "assistant", message: { role: "assistant", id: "msg_1", model: "claude-sonnet-4-6", content } },
  ];
  const cli = await bareCli(box, { history });
  cli.say([text("Again.")]);
  await cli.until(({ event }) => event?.type === "content_block_start");
  const startedAt = Date.now();
  expect(await cli.result()).toMatchObject({ is_error: false });
  expect(server.requests.map(({ refusal }) => refusal?.status)).toEqual([400, undefined]);
  const notes = cli.frames.flatMap(({ entries = [] }) => entries).filter(({ attachment }) => attachment);
  expect(notes.map(({ attachment }) => attachment.type)).toContain("thinking_stripped");
  // Even this note, the last one, is written by the time that the reply starts.
  for (const { timestamp } of notes) expect(Date.parse(timestamp)).toBeLessThanOrEqual(startedAt);
});

test("a new process gives the plan's limits that another has just fetched", async () => {
  const { box } = await stage({ plan: true });
  for (const percent of [100, 0]) {
    box.plan.handlers["/api/oauth/usage"] = usageOf("five_hour", percent, reset);
    const { rate_limits } = await (await bareCli(box)).ask({ subtype: "get_usage", skip_behaviors: true });
    expect(rate_limits.five_hour.utilization).toBe(100);
    await until(() => box.read(`${box.home}/.claude.json`).includes("cachedUsage"), "the CLI to store the limits");
  }
});

test("the CLI stores when it fetched the plan's limits, and repeats them for an hour while its service fails", async () => {
  const { box } = await stage({ plan: true });
  const path = `${box.home}/.claude.json`;
  async function limits() {
    const cli = await bareCli(box);
    const { rate_limits } = await cli.ask({ subtype: "get_usage", skip_behaviors: true });
    cli.child.stdin.end();
    await once(cli.child, "exit");
    return rate_limits;
  }
  box.plan.handlers["/api/oauth/usage"] = usageOf("five_hour", 30, reset);
  const before = Date.now();
  const fetched = await limits();
  const state = JSON.parse(box.read(path));
  const { fetchedAtMs, utilization } = state.cachedUsageUtilization;
  expect([utilization, fetchedAtMs >= before, fetchedAtMs <= Date.now()]).toEqual([fetched, true, true]);

  box.plan.handlers["/api/oauth/usage"] = () => ({ status: 500, json: {} });
  for (const [minutes, answer] of [
    [50, fetched],
    [61, null],
  ]) {
    state.cachedUsageUtilization.fetchedAtMs = Date.now() - minutes * 60_000;
    box.write(path, JSON.stringify(state));
    expect(await limits()).toEqual(answer);
  }
});
