import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { waitForReset } from "../../src/request/wait/wait-for-reset.ts";
import { planInFolder } from "../plan-in-folder.ts";

const HOUR_MS = 3_600_000;

// Only the clock jumps, as when a laptop sleeps. Timers run at their real pace.
beforeEach(() => void vi.useFakeTimers({ now: 0, toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

function waiting(until: number, answer = async () => ({}), reason = "spent") {
  const { seen, core, program, plan } = planInFolder({}, answer);
  plan.account.add({ reason, since: 0, until });
  const esc = new AbortController();
  const { signal } = esc;
  return { seen, program, plan, esc, done: waitForReset(core, plan, { model: "claude-sonnet-4-6", until, signal }) };
}

const showsSpent = (name: string) => async () => ({
  usage: { rate_limits: { [name]: { utilization: 100, resets_at: new Date(HOUR_MS).toISOString() } } },
});

test("a wait that slept through the reset ends on waking, and takes its countdown away", async () => {
  const { seen, done } = waiting(5 * HOUR_MS);
  expect(seen.footer).toMatch(/^Claude plan: going on at .*, in 5h$/);
  vi.setSystemTime(8 * HOUR_MS);
  await done;
  expect(seen.footer).toBeUndefined();
});

test("another model's spent week does not hold it back", async () => {
  await expect(waiting(-HOUR_MS, showsSpent("seven_day_opus")).done).resolves.toBeUndefined();
});

test("its own model's spent week holds it back, until the transport is switched", async () => {
  const { program, done } = waiting(-HOUR_MS, showsSpent("seven_day_sonnet"));
  program.isInUse = () => false;
  await expect(done).rejects.toThrow("Stopped waiting for the plan's reset: the transport was switched.");
});

test("a program that cannot be asked at the reset leaves the error to the request", async () => {
  await expect(waiting(-HOUR_MS, () => Promise.reject(new Error("Offline"))).done).resolves.toBeUndefined();
});

test("figures from before the reset do not hold back a request that could only be refused", async () => {
  const { done } = waiting(HOUR_MS, showsSpent("five_hour"));
  vi.setSystemTime(2 * HOUR_MS);
  await expect(done).resolves.toBeUndefined();
});

test("figures from before the reset hold back a request that usage credits would pay for", async () => {
  const inspect = vi.fn(showsSpent("five_hour"));
  const { esc, done } = waiting(HOUR_MS, inspect, "credits");
  vi.setSystemTime(2 * HOUR_MS);
  await vi.waitUntil(() => inspect.mock.settledResults[0]?.type === "fulfilled", 30_000);
  esc.abort();
  await expect(done).rejects.toMatchObject({ name: "AbortError" });
});

test("a stop that is lifted ends the wait, whatever the last figures said", async () => {
  const { plan, done } = waiting(HOUR_MS, showsSpent("five_hour"));
  plan.lift();
  await expect(done).resolves.toBeUndefined();
});

test("a program that cannot be asked at the reset holds back a request that usage credits might pay for", async () => {
  const inspect = vi.fn(() => Promise.reject(new Error("Offline")));
  const { esc, done } = waiting(HOUR_MS, inspect, "credits");
  let ended = false;
  done.then(() => (ended = true)).catch(() => {});
  vi.setSystemTime(2 * HOUR_MS);
  await vi.waitUntil(() => inspect.mock.settledResults[0]?.type === "rejected", 30_000);
  expect(ended).toBe(false);
  esc.abort();
  await expect(done).rejects.toMatchObject({ name: "AbortError" });
});
