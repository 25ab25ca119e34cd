import { afterEach, expect, test } from "vitest";
import { createFooterMark, describeCost, recordPayment, sessionCost } from "../../src/backends/limits/list-price.ts";
import { sharedState } from "../../src/session/shared-state.ts";

afterEach(() => void Object.assign(sharedState(), { payments: undefined }));

const footerMark = (ctx) => createFooterMark()(ctx);
const usage = { cost: { total: 1 } };
const stored = (at: number) => new Date(at).toISOString();
/** A reply for a dollar, which takes from `at` until 5 ms later. */
const reply = (at: number, more = {}) => ({
  type: "message",
  timestamp: stored(at + 5),
  message: { role: "assistant", provider: "claude", stopReason: "stop", timestamp: at, usage, ...more },
});
const toolResult = (at: number) => ({ type: "message", timestamp: stored(at), message: { role: "toolResult", usage } });
const summary = (at: number) => ({ type: "compaction", timestamp: stored(at), usage });

/** `plan` and `other` are the times of the replies that the plan, or anyone else, paid for. */
function session(entries: object[], plan: number[], other: number[] = []) {
  for (const at of plan) recordPayment({ at, byPlan: true });
  for (const at of other) recordPayment({ at, byPlan: false });
  return { sessionManager: { getEntries: () => entries } };
}

test.for([
  ["replies, a search and a summary", [reply(10), toolResult(20), reply(30), summary(40)], [11, 19, 31, 39], [], 4],
  ["a reply on credits or a gateway", [reply(10), reply(20), reply(30)], [11, 31], [21], 2],
  ["a summary on credits", [reply(10), summary(20)], [11, 17], [19], 1],
  ["a reply from before this pi", [reply(10), reply(20)], [21], [], 1],
  ["another provider's reply beside a subagent's", [reply(10, { provider: "openai" })], [11], [], 0],
  ["a tool that asked another provider", [reply(10), toolResult(20), reply(30)], [11, 31], [], 2],
  ["an aborted reply among the plan's", [reply(10), reply(20, { stopReason: "aborted" }), reply(30)], [11, 31], [], 3],
  ["an aborted reply before one on credits", [reply(10), reply(20, { stopReason: "aborted" })], [11], [31], 1],
  ["an aborted reply from before this pi", [reply(10, { stopReason: "aborted" }), reply(20)], [21], [], 1],
  ["a tool call whose report is on its way", [reply(10), reply(20, { stopReason: "toolUse" })], [11], [], 2],
])("what the plan covers of %s", ([, entries, plan, other, covered]) => {
  const ctx = session(entries, plan, other);
  expect(sessionCost(ctx)).toEqual({ total: entries.length, covered });
  expect(footerMark(ctx)).toBe(`$ is list price${covered === entries.length ? ", covered by the plan" : ""}`);
});

test("the mark goes as soon as credits pay, and there is none without dollars", () => {
  expect(footerMark(session([reply(10)], [11], [21]))).toBe("$ is list price");
  expect(footerMark(session([], []))).toBeUndefined();
});

test("the footer does not price again what the plan has covered, and sees what comes later", () => {
  let reads = 0;
  const early = Object.defineProperty(reply(10), "type", { get: () => ++reads && "message" });
  const entries = [early, reply(20, { stopReason: "toolUse" })];
  const [ctx, mark] = [session(entries, [11]), createFooterMark()];
  expect(mark(ctx)).toContain("covered");
  reads = 0;
  // The tool call's report comes late, and says that credits paid.
  entries.push(reply(30));
  session(entries, [31], [21]);
  expect([mark(ctx), reads]).toEqual(["$ is list price", 0]);
});

test("only the latest payments are kept", () => {
  for (let at = 0; at < 50_010; at++) recordPayment({ at, byPlan: true });
  expect([sharedState().payments.length, sharedState().payments[0].at]).toEqual([50_000, 10]);
});

test("a report names the plan only for what it covers", () => {
  expect([2, 0.5, 0].map((covered) => describeCost({ total: 2, covered }))).toEqual([
    "$2.000 at list prices, covered by your plan",
    "$2.000 at list prices; your plan is known to cover $0.500 of it",
    "$2.000 at list prices",
  ]);
});
