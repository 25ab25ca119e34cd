import { streamReply } from "@pi-claude/pi-stream";
import { ClaudeError, readFrames } from "@pi-claude/wire-protocol";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readReply } from "../src/reply/read-reply.ts";
import { modelOf, newAi, oldAi, READ, user } from "./helpers.ts";

const event = (body) => ({ type: "stream_event", event: body });
const block = (index, content_block, ...deltas) => [
  event({ type: "content_block_start", index, content_block }),
  ...deltas.map((delta) => event({ type: "content_block_delta", index, delta })),
  { type: "assistant", message: { id: "m", model: "m", content: [content_block] } },
  event({ type: "content_block_stop", index }),
];
const json = (partial_json) => ({ type: "input_json_delta", partial_json });

const FRAMES = [
  { type: "system", subtype: "status", status: "requesting" },
  event({ type: "message_start", message: { id: "m", model: "m", usage: { input_tokens: 5 } } }),
  ...block(0, { type: "thinking", thinking: "" }, { type: "thinking_delta", thinking: "考\u2028" }),
  ...block(1, { type: "text", text: "" }, { type: "text_delta", text: "🙂" }, { type: "text_delta", text: "!" }),
  ...block(
    2,
    { type: "tool_use", id: "t", name: "mcp__pi__read", input: { path: "a" } },
    json('{"path'),
    json('":"a"}'),
  ),
  event({ type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 3 } }),
  event({ type: "message_stop" }),
  { type: "result", subtype: "error_max_turns", is_error: true },
];

const harmless = fc.oneof(
  fc.record({ type: fc.constant("from_the_future"), data: fc.jsonValue({ maxDepth: 2 }) }),
  fc.constant(event({ type: "from_the_future" })),
);
const junk = fc.oneof(
  harmless,
  fc.constantFrom(...FRAMES),
  fc.jsonValue({ maxDepth: 2 }),
  fc
    .record({ type: fc.constantFrom(...FRAMES.flatMap((frame) => frame.event?.type ?? [])), index: fc.nat(3) })
    .map(event),
);
const insertions = (frame) => fc.array(fc.tuple(fc.nat(FRAMES.length), frame), { maxLength: 3 });
const splits = fc.array(fc.nat(4000), { maxLength: 20 });

async function play(ai, frames, inserted, cuts, length = Number.POSITIVE_INFINITY) {
  const lines = inserted.reduce((list, [at, frame]) => list.toSpliced(at, 0, frame), frames);
  const bytes = Buffer.from(lines.map((frame) => `${JSON.stringify(frame)}\n`).join("")).subarray(0, length);
  const edges = [0, ...cuts.toSorted((a, b) => a - b), bytes.length];
  const reader = readFrames(edges.slice(1).map((end, at) => bytes.subarray(edges[at], end)));
  const next = async () => (await reader.next()).value ?? Promise.reject(new ClaudeError("crashed", "Gone"));
  async function* send() {
    for await (const part of readReply({ next, setEnv: () => "fuse", kill() {} }, "early")) {
      if (part.type === "event") yield part.event;
    }
  }
  const request = { model: modelOf(), context: { tools: [READ], messages: [user("Hi")] }, options: {} };
  const sender = {
    ...{ signal: new AbortController().signal, tools: { prefix: "mcp__pi__", loosened: [] }, replyFields: {} },
    ...{ prepare: () => request, shape: (built) => built, send, explain: ClaudeError.from },
    ...{ notify() {}, buildsAgain: () => false, close() {} },
  };
  return Array.fromAsync(streamReply(ai, request, () => sender));
}

const VERSIONS = [
  { version: "0.73", ai: oldAi },
  { version: "1.11", ai: newAi },
];

test.for(VERSIONS)("splits and unknown frames change nothing, on $version", async ({ ai }) => {
  const property = fc.asyncProperty(insertions(harmless), splits, async (inserted, cuts) => {
    const { message } = (await play(ai, FRAMES, inserted, cuts)).at(-1);
    expect(message.content).toMatchObject([{ thinking: "考\u2028" }, { text: "🙂!" }, { arguments: { path: "a" } }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test.for(VERSIONS)("damaged frames give balanced events and one ending, on $version", async ({ ai }) => {
  const moves = fc.array(fc.tuple(fc.nat(FRAMES.length - 1), fc.option(fc.nat(FRAMES.length), { freq: 2 })), {
    maxLength: 3,
  });
  const length = fc.option(fc.nat(3000), { nil: undefined, freq: 2 });
  const endings = new Set();
  const property = fc.asyncProperty(moves, insertions(junk), splits, length, async (moved, ...damage) => {
    const frames = [...FRAMES];
    for (const [from, to] of moved) {
      const taken = frames.splice(from, 1);
      if (to !== null) frames.splice(to, 0, ...taken);
    }
    const events = await play(ai, frames, ...damage);
    const last = events.pop();
    endings.add(last.type);
    const open = new Set();
    for (const [at, { type, contentIndex }] of events.entries()) {
      expect(type === "start").toBe(at === 0);
      if (at === 0) continue;
      const [kind, phase] = type.split("_");
      expect(["start", "delta", "end"]).toContain(phase);
      expect(open.has(kind + contentIndex)).toBe(phase !== "start");
      if (phase === "start") open.add(kind + contentIndex);
      if (phase === "end") open.delete(kind + contentIndex);
    }
    expect(open.size).toBe(0);
  });
  await fc.assert(property, { seed: 2, numRuns: 1500 });
  expect(endings).toEqual(new Set(["done", "error"]));
});
