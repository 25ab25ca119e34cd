import { reply, text } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { poolState, takeSlot } from "../src/pool/slots.ts";
import { clis, rig, user } from "./helpers.ts";

const STALLED = reply(text("Yes."), { fault: { type: "stall", after: "message_start" } });

test("maxProcesses holds across transports that share a pool, and every request is answered", {
  tags: "slow",
}, async () => {
  const { server, box, connect } = await rig({ settings: { maxProcesses: 2 }, options: { pool: {} } });
  const counts = [];
  server.script = () => {
    counts.push(clis(box).length);
    return reply(text("Yes."));
  };
  const replies = await Promise.all([1, 2, 3, 4, 5].map(() => connect().ask([user("Hi")])));
  expect(replies.map(({ stopReason }) => stopReason)).toEqual(Array(5).fill("stop"));
  expect([counts.length, Math.max(...counts)]).toEqual([5, 2]);
});

test("a request that waits can be aborted, and starts no process", async () => {
  const { server, ask, warmth } = await rig({ settings: { maxProcesses: 1 } });
  server.reply(STALLED);
  void ask([user("First")]);
  await server.waitForRequests(1);
  expect((await ask([user("Second")], { signal: AbortSignal.timeout(50) })).stopReason).toBe("aborted");
  expect(warmth()).toHaveLength(1);
});

test.each(["onPayload", "onResponse", "onProviderStreamEvent"])(
  "a call that %s makes and waits for does not deadlock at the cap",
  async (hook) => {
    const { server, ask } = await rig({ settings: { maxProcesses: 1 } });
    server.script = () => reply(text("Yes."));
    let nested: Promise<{ stopReason: string }>;
    const outer = await ask([user("Outer")], {
      [hook]: async () => {
        nested ??= ask([user("Nested")]);
        await nested;
      },
    });
    expect([outer.content, (await nested).stopReason]).toEqual([[{ type: "text", text: "Yes." }], "stop"]);
    expect(server.requests).toHaveLength(2);
  },
);

test("an abort does not wait for a hook", async () => {
  const { server, ask } = await rig();
  server.reply(reply(text("Yes.")));
  const stop = new AbortController();
  const onResponse = () => new Promise(() => stop.abort());
  expect((await ask([user("Hi")], { onResponse, signal: stop.signal })).stopReason).toBe("aborted");
});

test("a response hook that throws is the request's error", async () => {
  const { server, box, ask } = await rig();
  server.reply(STALLED);
  const onResponse = () => Promise.reject(new Error("Not today"));
  expect((await ask([user("Hi")], { onResponse })).errorMessage).toBe("Not today");
  await until(() => box.processes().length === 0, "the process to end");
});

test("slots go in order of arrival, but a prompt does not wait behind a batch of side calls", async () => {
  const pool = poolState();
  const admitted = [];
  const leave = {};
  const join = (name, conversation) =>
    takeSlot(pool, { conversation, limit: 2 }).then((release) => {
      admitted.push(name);
      leave[name] = release;
    });
  const all = [...["a", "b", "c", "d"].map((name) => join(name, undefined)), join("prompt", "main")];
  await all[1];
  for (const [name, next] of [
    ["a", 4],
    ["prompt", 2],
    ["b", 3],
  ]) {
    leave[name]();
    await all[next];
  }
  expect(admitted).toEqual(["a", "b", "prompt", "c", "d"]);
});
