import { expect, onTestFinished, test, vi } from "vitest";
import xxhash from "xxhash-wasm";
import { History } from "../src/history/history.ts";

const { h64 } = await xxhash();
const OPENING = { preamble: "The prompt.", bindsThinking: true };
const ASKED = { type: "user", content: [{ type: "text", text: "Hi" }] };
const NOTE = { type: "note", note: { type: "attachment" } };

test("bound thinking outlasts the day only where notes keep the old date in place", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const requests = [[ASKED, NOTE], [ASKED]].map((entries) => History.of(entries, OPENING, h64));
  const replies = requests.map(({ binding }) => ({
    type: "assistant",
    content: [{ type: "thinking" }],
    prefix: binding,
  }));
  const thoughts = () => requests.map((history, at) => history.plus([replies[at]]).entries.at(-1).content.length);
  expect(thoughts()).toEqual([1, 1]);
  vi.setSystemTime(Date.now() + 2 * 86_400_000);
  expect(thoughts()).toEqual([1, 0]);
});
