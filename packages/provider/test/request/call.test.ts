import { expect, test } from "vitest";
import { callOf } from "../../src/request/call.ts";

const onPayload = () => {};
const tools = [{ name: "read" }];
const systemPrompt = "You are a context summarization assistant. Summarise.";

test.each([
  [
    "pi's own step",
    {},
    { sessionId: "own", onPayload },
    { type: "turn", sessionId: "own", isOwn: true, mayWait: true },
  ],
  [
    "a subagent's step",
    {},
    { sessionId: "sub", onPayload },
    { type: "turn", sessionId: "sub", isOwn: false, mayWait: true },
  ],
  [
    "a step of another program's loop",
    { tools },
    { sessionId: "sub" },
    { type: "turn", sessionId: "sub", isOwn: false, mayWait: false },
  ],
  ["a summary, whatever session it names", { systemPrompt }, { sessionId: "own", onPayload }, { type: "summary" }],
  ["a call with neither tools nor pi's hook", {}, { sessionId: "own" }, { type: "aside" }],
  ["a call that names no session", { tools }, { onPayload }, { type: "aside" }],
])("%s is told from the other calls", (_name, context, options, call) => {
  expect(callOf({ messages: [], ...context }, options, "own")).toEqual(call);
});
