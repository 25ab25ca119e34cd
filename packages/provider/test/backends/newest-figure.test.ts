import { writeFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { planInFolder } from "../plan-in-folder.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const NOW = 10 * HOUR;
const RESET = NOW + HOUR;

beforeEach(() => void vi.useFakeTimers({ now: NOW }));
afterEach(() => void vi.useRealTimers());

const used = (utilization: number, reset = RESET) => ({
  status: "allowed",
  unifiedWindows: { five_hour: { utilization, resetsAt: reset / 1000 } },
});
const refused = (rateLimitType: string) => ({
  ...used(0.3),
  status: "rejected",
  rateLimitType,
  resetsAt: RESET / 1000,
});
const minutesAgo = (sent: number, answered: number) => ({
  sentAt: NOW - sent * MINUTE,
  answeredAt: NOW - answered * MINUTE,
});

/** `ask` has the program answer with this figure, which it stored at `fetchedAtMs` or not at all. */
function planWithProgram() {
  const inspect = vi.fn();
  const made = planInFolder({}, inspect);
  async function ask(utilization: number, fetchedAtMs?: number, stored = utilization): Promise<void> {
    const limits = (percent) => ({
      five_hour: { utilization: percent, resets_at: new Date(RESET + 900).toISOString() },
    });
    const cachedUsageUtilization = fetchedAtMs && { fetchedAtMs, utilization: limits(stored) };
    writeFileSync(made.core.settings.claudeFolder.stateFile, JSON.stringify({ cachedUsageUtilization }));
    inspect.mockResolvedValue({ usage: { rate_limits: limits(utilization) } });
    await made.plan.ask({ usage: true });
  }
  return { ...made, ask };
}

test.for([
  ["an earlier request, though it is higher", used(0.9), minutesAgo(9, 8), 50],
  ["a later request, though it is lower", used(0.1), minutesAgo(2, 1), 10],
  ["an overlapping request that is lower", used(0.4), minutesAgo(6, 1), 50],
  ["an overlapping request that is higher", used(0.6), minutesAgo(6, 1), 60],
  ["an overlapping request in the period before", used(0.9, RESET - 5 * HOUR), minutesAgo(6, 1), 50],
  ["an overlapping request in the next period", used(0.01, RESET + 5 * HOUR), minutesAgo(6, 1), 1],
])("50%% and then the figure of %s", ([, info, times, shown]) => {
  const { seen, hear } = planInFolder();
  hear(used(0.5), minutesAgo(5, 4));
  hear(info, times);
  expect(seen).toEqual({ notices: [], footer: `Claude plan: 5h ${shown}%` });
});

test.for([
  ["from before the reply", [30, NOW - 50 * MINUTE], 50],
  ["from before the reply, on a smaller plan", [90, NOW - 50 * MINUTE], 50],
  ["from after the reply", [30, NOW - MINUTE], 30],
  ["of unknown age that is lower", [30], 50],
  ["of unknown age that is higher", [60], 60],
  ["whose stored copy another has replaced", [30, NOW - MINUTE, 55], 50],
  ["that is dated ahead", [30, NOW + MINUTE], 50],
])("50%% and then the program's answer %s", async ([, answer, shown]) => {
  const { seen, hear, ask } = planWithProgram();
  hear(used(0.5), minutesAgo(5, 4));
  await ask(...answer);
  expect(seen.footer).toBe(`Claude plan: 5h ${shown}%`);
});

test("a reply from before a refusal does not make the limit unspent", () => {
  const { seen, hear } = planInFolder();
  hear(refused("five_hour"), minutesAgo(2, 1));
  hear(used(0.9), minutesAgo(9, 8));
  expect(seen).toEqual({ notices: [], footer: expect.stringContaining("5h spent until") });
});

test("a refusal from before a reply does not make the limit spent", () => {
  const { seen, hear } = planInFolder();
  hear(used(0.2), minutesAgo(2, 1));
  hear(refused("seven_day_sonnet"), minutesAgo(9, 8));
  expect(seen.footer).toBe("Claude plan: 5h 20%");
});

test("one model's week stays spent when another model replies", () => {
  const { seen, hear } = planInFolder();
  hear(refused("seven_day_opus"), { model: "claude-opus-5-5" });
  hear(used(0.4));
  expect(seen.footer).toBe("Claude plan: 5h 40% · 7d Opus 100%");
  hear(used(0.5), { model: "claude-opus-4-6" });
  expect(seen.footer).toBe("Claude plan: 5h 50%");
});

test("after a lift, the program's stored answer does not bring the old plan's figure back", async () => {
  const { seen, plan, ask } = planWithProgram();
  await ask(100, NOW - 1);
  plan.lift();
  await ask(100, NOW - 1);
  expect(seen.footer).toBeUndefined();
  vi.advanceTimersByTime(MINUTE);
  await ask(20, Date.now());
  expect(seen.footer).toBe("Claude plan: 5h 20%");
});

test("a figure that fell on a larger plan is warned of again", () => {
  const { seen, hear } = planInFolder();
  for (const share of [0.85, 0.79, 0.86, 0.2, 0.81]) hear(used(share));
  expect(seen.notices).toEqual([expect.stringContaining("at 85%"), expect.stringContaining("at 81%")]);
});

test("a late report on the account before is not shown for this one", () => {
  const { seen, plan, hear } = planInFolder();
  plan.signedInAs({ email: "ada@example.com" });
  const accountId = plan.account.id;
  plan.signedInAs({ email: "bob@example.com" });
  hear(used(0.1));
  hear(used(0.7), { accountId });
  expect(seen.footer).toBe("Claude plan: 5h 10%");
});

test("figures still arrive after the clock was set back", () => {
  const { seen, hear } = planInFolder();
  hear(used(0.5));
  vi.setSystemTime(NOW - HOUR);
  hear(used(0.6));
  expect(seen.footer).toBe("Claude plan: 5h 60%");
});
