import { explainStop } from "@pi-claude/cli-transport";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { remedyFor, withAdvice } from "../../src/backends/limits/describe-stop.ts";
import { planInFolder } from "../plan-in-folder.ts";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const ON_CREDITS = { status: "rejected", rateLimitType: "five_hour", isUsingOverage: true };
const stop = { reason: "credits", model: "sonnet", since: 0, until: 3_600_000 };
const PAID = "Usage credits paid for this reply.";

test("each paid reply is told, but once for requests that were under way together", () => {
  const { seen, hear } = planInFolder();
  hear(ON_CREDITS, { stop, callsTool: true });
  hear(ON_CREDITS, { stop, callsTool: true, sentAt: 0 });
  expect(seen.notices).toEqual([PAID]);
  // Another pi has lifted the stop.
  hear(ON_CREDITS, { stop });
  expect(seen.notices[1]).toMatch(/^Usage credits paid for this reply\. Your plan is spent for sonnet, .* in 1h\.$/);
});

test("a paid reply that ends after the reset is told, without a stop", () => {
  const { seen, hear } = planInFolder();
  hear(ON_CREDITS, { stop: { ...stop, until: 0 } });
  expect(seen.notices).toEqual([PAID]);
});

test("waiting is the first remedy, in an error and in a report", () => {
  const { core } = planInFolder();
  const order = /\/claude wait.*\/model.*cli\.allowUsageCredits.*\/claude lift\.$/;
  expect(withAdvice(explainStop(stop), [stop], true, core)).toMatch(order);
  expect(remedyFor(stop, core)).toMatch(order);
  expect(withAdvice("Spent", [{ ...stop, reason: "spent" }], true, core)).toMatch(/^Spent\. .*\/claude wait.*\/model/);
  expect(explainStop(stop)).toMatch(/\. Wait for that reset\. Or choose another model/);
});

test("a program on pi's SDK is given no command to type", () => {
  const { core, ctx } = planInFolder();
  Object.assign(ctx, { hasUI: false, mode: "print" });
  for (const advice of [withAdvice("Spent.", [stop], true, core), remedyFor(stop, core)]) {
    expect(advice).toContain("PI_CLAUDE_WAIT=1");
    expect(advice).not.toContain("/claude wait");
  }
});

test("with cli.waitForReset, a report does not ask for /claude wait", () => {
  const { core } = planInFolder({ waitForReset: true });
  expect(remedyFor(stop, core)).toMatch(/^A turn waits for the reset by itself\. \/model/);
});
