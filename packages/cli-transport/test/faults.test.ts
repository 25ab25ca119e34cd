import { appendFileSync, chmodSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { reply, text } from "@pi-claude/model-server";
import { MADE_UP_TOKEN, until } from "@pi-claude/testbed";
import { expect, onTestFinished, test, vi } from "vitest";
import { rig, user } from "./helpers.ts";

const FAKE = fileURLToPath(new URL("fake-cli.mjs", import.meta.url));

async function misbehave(FAULT, { messages = [user("Hi")], settings, rigged } = {}) {
  const { box, connect } = rigged ?? (await rig({ plan: false }));
  const { ask, transport } = connect({ command: FAKE, ...settings }, { FAULT, STARTS: box.write("starts", "") });
  const message = await ask(messages, { tools: [] });
  await until(() => box.processes().length === 0, "the CLI and its children to end");
  return { message, transport, starts: box.read("starts").trim().split("\n").map(JSON.parse) };
}

test.each([
  ["dies", 3, /^Connection lost: .*exit code 3.*boom \[secret\]$/],
  ["ancient", 2, /older than 2\.1\.100/],
  ["floods stderr", 1, /^Connection lost: .*exit code 1/],
  ["garbage", 1, /not JSON/],
  ["endless line", 1, /more than 67,108,864 bytes/],
  ["closes stdout", 1, /^Connection lost: .*closed a pipe/],
])("a CLI fault gives one bounded error: %s", async (fault, count, error) => {
  const { message, starts } = await misbehave(fault);
  expect(message).toMatchObject({ stopReason: "error", content: [], errorMessage: expect.stringMatching(error) });
  expect(message.errorMessage.length).toBeLessThan(600);
  expect(message.errorMessage).not.toContain(MADE_UP_TOKEN);
  expect(starts).toHaveLength(count);
});

test("a reply that has ended the last prompt's run starts no spare, and any other reply does", async () => {
  const { box, connect } = await rig({ plan: false });
  const { ask } = connect({ command: FAKE }, { FAULT: "hands over notes late", STARTS: box.write("starts", "") });
  const starts = () => box.read("starts").trim().split("\n");
  await ask([user("Hi")], { tools: [], sessionId: "s", lastPrompt: true });
  await until(() => box.processes().length === 0, "every CLI to end");
  expect(starts()).toHaveLength(1);
  await ask([user("Hi")], { tools: [], sessionId: "s" });
  await expect.poll(starts).toHaveLength(3);
});

test("a CLI that closes its input gives one error", { tags: "slow" }, async () => {
  const { message } = await misbehave("closes stdin");
  expect(message.errorMessage).toMatch(/^Connection lost/);
});

test("an abort in mid-reply kills the CLI at once, since SIGTERM would leave the model running", async () => {
  const { box, connect } = await rig();
  const { stream } = connect(
    { command: FAKE },
    { FAULT: "ignores SIGTERM in mid-reply", STARTS: box.write("starts", "") },
  );
  const abort = new AbortController();
  // The later kill, after the period of grace, never comes.
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  for await (const _event of stream([user("Hi")], { tools: [], signal: abort.signal })) abort.abort();
  vi.useRealTimers();
  await until(() => box.processes().length === 0, "the CLI and its child to end");
  expect(box.processes()).toEqual([]);
});

test("a silent CLI that ignores SIGTERM is killed with its child", async () => {
  const { message } = await misbehave("ignores SIGTERM", { settings: { idleTimeoutSeconds: 0.5 } });
  expect(message.errorMessage).toMatch(/^Timed out: .*sent nothing/);
});

test.each([
  ["dies twice", 3],
  ["trips the fuse", 2],
  ["exits after the reply", 1],
  ["echoes first", 1],
  ["only echoes", 1],
])("the reply comes through once when the CLI %s", async (fault, count) => {
  const { message, starts } = await misbehave(fault);
  expect(message).toMatchObject({ stopReason: "stop", content: [{ type: "text", text: "Whole." }] });
  expect(starts).toHaveLength(count);
});

test("the reply comes through when the CLI lingers after it", { tags: "slow" }, async () => {
  const { message, starts } = await misbehave("lingers after the reply");
  expect(message).toMatchObject({ stopReason: "stop", content: [{ type: "text", text: "Whole." }] });
  expect(starts).toHaveLength(1);
});

/** A tool call that has been handed over, while its process has yet to report that usage credits paid for it. */
async function callBeforeReport() {
  const plan = {};
  const { box, connect } = await rig({ settings: { command: FAKE }, options: { plan, pool: {} } });
  const open = () => connect({}, { FAULT: "reports credits late", STARTS: box.write("starts", "") });
  const first = open();
  expect([(await first.ask([user("Hi")], { tools: [] })).stopReason, plan.latest]).toEqual(["toolUse", undefined]);
  return { plan, first, open };
}

test("a tool call is handed over before the plan's report, and the next request waits for that", async () => {
  const { open } = await callBeforeReport();
  expect((await open().ask([user("Hi")], { tools: [] })).errorCode).toBe("usage_credits");
});

test("close waits for the plan's report", { tags: "slow" }, async () => {
  const { plan, first } = await callBeforeReport();
  await first.transport.close();
  expect(plan.latest).toMatchObject({ isUsingOverage: true });
});

test("notes that the CLI cannot load are left out, then and later", { tags: "slow" }, async () => {
  const rigged = await rig();
  rigged.server.reply(reply(text("One.")));
  const messages = [user("Hi"), await rigged.ask([user("Hi")]), user("More")];
  const { message, starts } = await misbehave("chokes on notes", { messages, rigged });
  expect(starts).toEqual([{ hasNotes: true }, { hasNotes: true }, { hasNotes: false }]);
  const later = await misbehave("chokes on notes", { messages: [...messages, message, user("Again")], rigged });
  expect([later.message.stopReason, later.starts]).toEqual(["stop", [{ hasNotes: false }]]);
});

test("a refused flag is remembered until the program's file changes", { tags: "slow" }, async () => {
  const { box, connect } = await rig();
  const command = box.write("claude", `#!/bin/sh\nexec node "${FAKE}" "$@"\n`);
  chmodSync(command, 0o755);
  const { ask } = connect({ command }, { FAULT: "older flags", STARTS: box.write("starts", "") });
  const starts = async () => (await ask([user("Hi")], { tools: [] })) && box.read("starts").trim().split("\n").length;
  expect([await starts(), await starts()]).toEqual([2, 3]);
  appendFileSync(command, "# Updated\n");
  expect(await starts()).toBe(5);
});

test("inspect says when a CLI needs labelled text", async () => {
  const { transport } = await misbehave("older flags");
  expect((await transport.inspect()).history).toBe("text");
});

test("a missing CLI is named, after a short wait", { tags: "slow" }, async () => {
  const { connect } = await rig();
  expect(await connect({ command: "no-such-claude" }).ask([user("Hi")])).toMatchObject({
    errorCode: "cli_missing",
    errorMessage: expect.stringContaining("cli.command"),
  });
});

test("a payload hook that throws and an early abort each give an error, and no request", async () => {
  const { server, ask } = await rig();
  const onPayload = () => Promise.reject(new Error("Not today"));
  expect((await ask([user("Hi")], { onPayload })).errorMessage).toBe("Not today");
  expect((await ask([user("Hi")], { signal: AbortSignal.abort() })).stopReason).toBe("aborted");
  expect(server.requests).toEqual([]);
});
