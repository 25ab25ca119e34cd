import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { runDemo } from "../src/run-demo.ts";
import { REPLIES } from "../src/story.ts";

async function watch(replies) {
  const out = new PassThrough();
  const shown = text(out);
  const fixed = await runDemo(out, replies);
  out.end();
  return { fixed, shown: await shown };
}

test("pi reads, edits and runs the test, which fails before and passes after", async () => {
  const { fixed, shown } = await watch(REPLIES);
  expect(shown).toMatch(/scripted.*Before.*fail 1.*● read.*● edit.*a - b.*● bash.*pass 1.*After.*pass 1.*4 model req/s);
  expect(shown.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(fixed).toBe(true);
});

test("a model that only claims the fix fails the demo", { tags: "slow" }, async () => {
  const { fixed, shown } = await watch(REPLIES.slice(-1));
  expect(shown).toMatch(/Fixed\..*After.*fail 1.*The demo failed/s);
  expect(fixed).toBe(false);
});
