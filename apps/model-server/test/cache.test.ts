import { expect, test } from "vitest";
import { billedInput, firstDifference, reply, startModelServer, text } from "../src/index.ts";
import { ask, assistant, deferred, HOUR, MARK, mention, note, request, tool, user, words } from "./helpers.ts";

const TEN = "a".repeat(40);
const opening = { messages: [user(words(TEN, MARK))] };

/** A number among the requests is a pause, in minutes. */
async function send(...requests) {
  await using server = await startModelServer({ script: () => reply(text("ok")) });
  for (const step of requests) {
    if (typeof step === "number") server.advanceClock(step * 60_000);
    else await ask(server, step);
  }
  return server.requests;
}

const lastRead = async (...requests) => (await send(...requests)).at(-1).usage.cache_read_input_tokens;

test("a longer request reads the earlier one and writes up to its last breakpoint", async () => {
  const longer = {
    messages: [{ role: "user", content: TEN }, assistant(words(TEN)), user(words(TEN, MARK), words("b"))],
  };
  const requests = await send(opening, longer);
  expect(requests[1].usage).toMatchObject({
    cache_read_input_tokens: 10,
    cache_creation_input_tokens: 20,
    input_tokens: 1,
  });
  expect(billedInput(requests)).toBe(12.5 + 1 + 25 + 1);
  expect(firstDifference(requests[0], requests[1])).toBeUndefined();
  expect(firstDifference(requests[1], requests[0])).toBe("messages.1.content.0: missing from the later request");
});

test.for([{ model: "claude-opus-4-6" }, { system: "New" }, { tools: [tool("a")] }])("%j misses", async (change) => {
  expect(await lastRead(opening, { ...opening, ...change })).toBe(0);
});

test("entries are written at breakpoints only, and found up to 20 blocks back", async () => {
  const after = (count) => ({ messages: [user(words(TEN), ...Array(count - 1).fill(words("b")), words("c", MARK))] });
  expect(await lastRead(opening, after(20))).toBe(10);
  expect(await lastRead(opening, after(21))).toBe(0);
  expect(await lastRead(after(1), opening)).toBe(0);
});

test("a leading attribution line is no part of the prefix, but a lone system block is", async () => {
  const system = (...blocks) => ({ ...opening, system: blocks });
  expect(await lastRead(system(words("one"), words(TEN)), system(words("two"), words(TEN)))).toBe(20);
  expect(await lastRead(system(words("one")), system(words("two")))).toBe(0);
});

test("writes are split by lifetime", async () => {
  const [{ usage }] = await send({ ...opening, system: [words(TEN + TEN, HOUR)] });
  expect(usage.cache_creation).toEqual({ ephemeral_1h_input_tokens: 20, ephemeral_5m_input_tokens: 10 });
});

test("after a hit, an hour is billed up to the last such marker, and five minutes from there", async () => {
  const mixed = { messages: [user(words(TEN), words(TEN + TEN, HOUR), words(TEN.repeat(3), MARK))] };
  const [, first, afterPause] = (await send(opening, mixed, 6, mixed)).map(({ usage }) => usage);
  expect([first.cache_read_input_tokens, first.cache_creation]).toEqual([
    10,
    { ephemeral_1h_input_tokens: 20, ephemeral_5m_input_tokens: 30 },
  ]);
  expect([afterPause.cache_read_input_tokens, afterPause.cache_creation_input_tokens]).toEqual([30, 30]);
});

test("a one-hour marker before a five-minute hit is not billed, and gains no hour", async () => {
  const marked = (marker) => ({ messages: [user(words(TEN, marker), words(TEN, MARK))] });
  const [, hit, late] = (await send(marked(), marked(HOUR), 6, marked(HOUR))).map(({ usage }) => usage);
  expect([hit.cache_creation_input_tokens, late.cache_read_input_tokens]).toEqual([0, 0]);
});

test("an entry lasts for its lifetime after its last use", async () => {
  const long = { messages: [user(words(TEN, HOUR))] };
  expect(await lastRead(opening, 4, opening, 4, opening)).toBe(10);
  expect(await lastRead(opening, 5, opening)).toBe(0);
  expect(await lastRead(long, 59, long, 59, long)).toBe(10);
  expect(await lastRead(long, 60, long)).toBe(0);
  expect(await lastRead(opening, long, 5, long)).toBe(0);
});

test("a write for an hour costs double, and a read on Opus 5.5 a twentieth", async () => {
  const long = { model: "claude-opus-5-5", messages: [user(words(TEN, HOUR))] };
  expect((await send(long, long)).map((one) => billedInput([one]))).toEqual([20, 0.5]);
});

test("a deferred tool counts from the place where it is added, and the prefix before that holds", async () => {
  const first = { ...opening, model: "claude-opus-5-5", tools: [tool("a")] };
  const adding = (description) => ({
    ...first,
    tools: [tool("a"), deferred("b", { description })],
    messages: [...opening.messages, note({ ...mention("b"), ...MARK })],
  });
  const [before, added, changed] = await send(first, adding(TEN.repeat(10)), adding("Other"));
  expect(firstDifference(before, added)).toBeUndefined();
  expect(added.usage.cache_read_input_tokens).toBe(before.usage.cache_creation_input_tokens);
  expect(added.usage.cache_creation_input_tokens).toBeGreaterThan(100);
  expect(firstDifference(added, changed)).toMatch(/^messages\.1\.content\.0/);
});

test("firstDifference shows the place and both texts", () => {
  const difference = firstDifference(request({ system: "Monday" }), request({ system: "Tuesday" }));
  expect(difference).toMatch(/^system\.0: .*Monday.*\nbecame system\.0: .*Tuesday/);
});
