import { once } from "node:events";
import { existsSync, globSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { CLAUDE_PATH, until } from "@pi-claude/testbed";
import { expect, onTestFinished, test, vi } from "vitest";
import { clis, EMPTY, modelOf, rig, user } from "./helpers.ts";

test("a spare serves the first prompt, and only a request that matches it", async () => {
  const { server, box, transport, ask, warmth } = await rig();
  server.script = () => reply(text("Yes."));
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  const [spare] = await until(() => clis(box).length > 0 && clis(box), "the spare");
  const transcript = / --resume (\S+)/.exec(spare.command)[1];
  expect([statSync(transcript).mode & 0o777, statSync(dirname(transcript)).mode & 0o777]).toEqual([0o600, 0o700]);

  const first = await ask([user("One")], { sessionId: "s" });
  await ask([user("Edited"), first, user("Two")], { sessionId: "s" });
  expect(warmth()).toEqual([true, false]);
  expect(JSON.stringify(server.requests[1].body)).not.toContain("One");

  await transport.close();
  expect(server.requests).toHaveLength(2);
  expect(clis(box)).toEqual([]);
  expect(statSync(dirname(transcript), { throwIfNoEntry: false })).toBeUndefined();
  await expect.poll(() => box.processes()).toEqual([]);
  expect(readdirSync(box.home, { recursive: true }).filter((path) => path.endsWith(".jsonl"))).toEqual([]);
});

test("there is one spare for each conversation and three in all, until they have been idle for minutes", async () => {
  const { box, transport } = await rig();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  for (const sessionId of ["a", "b", "c", "d", "d"]) await transport.prewarm(modelOf(), EMPTY, { sessionId });
  await until(() => clis(box).length === 3, "three spares");
  vi.advanceTimersByTime(3 * 60_000);
  vi.useRealTimers();
  await expect.poll(() => box.processes()).toEqual([]);
});

test("a spare that was killed costs no turn, and is taken off the CLI's list of sessions", async () => {
  const { server, box, transport, ask } = await rig();
  server.reply(reply(text("Yes.")));
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  const { pid } = await until(() => clis(box)[0], "the spare");
  const listed = () => globSync(`${pid}.*`, { cwd: join(box.home, ".claude/sessions") });
  await until(() => listed().length === 2, "its entry");
  process.kill(pid, "SIGKILL");
  await until(() => listed().length === 0, "its entry to go");
  expect((await ask([user("Hi")], { sessionId: "s" })).stopReason).toBe("stop");
  expect(server.requests).toHaveLength(1);
});

test("close aborts a reply under way, and starts no spare for it", async () => {
  const { server, box, transport, ask } = await rig();
  server.reply(reply(text("Yes."), { fault: { type: "stall", after: "message_start" } }));
  const asked = ask([user("Hi")], { sessionId: "s" });
  await server.waitForRequests(1);
  await transport.close();
  expect((await asked).stopReason).toBe("aborted");
  expect(clis(box)).toEqual([]);
  // Its children have been killed too, but the system may take a moment to end them.
  await expect.poll(() => box.processes()).toEqual([]);
});

test("a message from another of the user's Claude Code sessions does not set a spare off", {
  tags: "slow",
}, async () => {
  const { server, box, transport, ask, warmth } = await rig();
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  const { pid } = await until(() => clis(box)[0], "the spare");
  const listing = join(box.home, ".claude/sessions", `${pid}.json`);
  const to = await until(() => existsSync(listing) && /"name":"(.+?)"/.exec(box.read(listing))?.[1], "its name");
  server.reply(reply(toolCall("SendMessage", { to, summary: "Greeting", message: "FROM-A-PEER" })));
  server.script = () => reply(text("Yes."));
  const peer = box.spawn(CLAUDE_PATH, ["-p", "Greet it", "--tools", "SendMessage", "--allowedTools", "SendMessage"]);
  peer.stdin.end();
  await once(peer, "exit");

  await ask([user("Hi")], { sessionId: "s" });
  const ours = server.requests.map(requestText).filter((sent) => sent.includes("Be brief."));
  expect([ours.map((sent) => sent.includes("FROM-A-PEER")), warmth()]).toEqual([[false], [true]]);
});

test("transports that share a pool keep three spares between them", async () => {
  const { box, connect } = await rig({ options: { pool: {} } });
  for (const sessionId of "abcd") await connect().transport.prewarm(modelOf(), EMPTY, { sessionId });
  await expect.poll(() => clis(box)).toHaveLength(3);
});

test("dropSpares with a session id ends that spare alone", { tags: "slow" }, async () => {
  const { server, box, transport, ask, warmth } = await rig();
  for (const sessionId of "ab") await transport.prewarm(modelOf(), EMPTY, { sessionId });
  transport.dropSpares("a");
  await until(() => clis(box).length === 1, "one spare to end");
  server.reply(reply(text("Yes.")));
  await ask([user("Hi")], { sessionId: "b" });
  expect(warmth()).toEqual([true]);
});

test("the transport's signal ends its processes, and it starts none afterwards", async () => {
  const stop = new AbortController();
  const { server, box, transport, ask } = await rig({ options: { signal: stop.signal } });
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  stop.abort();
  await until(() => box.processes().length === 0, "the spare to end");
  await transport.prewarm(modelOf(), EMPTY, { sessionId: "s" });
  expect((await ask([user("Hi")])).stopReason).toBe("aborted");
  await expect(transport.inspect()).rejects.toMatchObject({ code: "aborted" });
  expect([box.processes(), server.requests]).toEqual([[], []]);
});

test("a request or a prewarm that is malformed ends without a process", async () => {
  const { box, transport } = await rig();
  await transport.prewarm(modelOf(), {}, { sessionId: "s" });
  expect((await transport.stream(modelOf(), EMPTY, null).result()).errorCode).toBe("unexpected");
  expect(box.processes()).toEqual([]);
});

test("a listener that throws costs no reply", { tags: "slow" }, async () => {
  const onEvent = () => JSON.parse("{");
  const { server, ask } = await rig({ options: { onEvent } });
  server.reply(reply(text("Yes.")));
  expect((await ask([user("Hi")], { sessionId: "s" })).stopReason).toBe("stop");
});
