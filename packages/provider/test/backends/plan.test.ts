import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { creditsOf, windowsOfEvent, windowsOfUsage } from "../../src/backends/limits/windows.ts";
import { describeReset, percent } from "../../src/words.ts";
import { planInFolder } from "../plan-in-folder.ts";

const HOUR_S = 3600;

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const fiveHour = (utilization: number, resetsAt: number) => ({
  status: "allowed",
  unifiedWindows: { five_hour: { utilization, resetsAt } },
});

test("a limit is warned of once in each period, and leaves the footer when it resets", () => {
  const { seen, hear } = planInFolder();
  for (const used of [0.79, 0.8, 0.99]) hear(fiveHour(used, HOUR_S + used));
  expect(seen).toEqual({ notices: [expect.stringContaining("at 80%")], footer: "Claude plan: 5h 99%" });
  vi.advanceTimersByTime(2 * HOUR_S * 1000);
  expect([seen.footer, vi.getTimerCount()]).toEqual([undefined, 0]);
  hear(fiveHour(0.9, 7 * HOUR_S));
  expect(seen.notices).toHaveLength(2);
});

test("an event without a list of windows still gives the nearest limit", () => {
  const { seen, hear } = planInFolder();
  hear({ status: "allowed", rateLimitType: "five_hour" });
  expect(seen).toEqual({ notices: [], footer: undefined });
  hear({ status: "allowed_warning", rateLimitType: "seven_day_opus" });
  expect(seen).toEqual({
    notices: ["Claude plan: Weekly Opus limit nearly spent."],
    footer: "Claude plan: 7d Opus nearly spent",
  });
});

test("a spent limit is forgotten once the plan serves again", () => {
  const { seen, hear } = planInFolder();
  hear({ ...fiveHour(0.1, HOUR_S), status: "rejected", rateLimitType: "seven_day_opus" });
  expect(seen.footer).toBe("Claude plan: 7d Opus spent");
  hear(fiveHour(0.2, HOUR_S));
  expect(seen.footer).toBe("Claude plan: 5h 20%");
});

test("a new session shows the stop of an earlier one, and tells of credits only when they pay again", () => {
  const { seen, plan, hear } = planInFolder({ allowUsageCredits: true });
  plan.account.add({ reason: "credits", since: 0, until: HOUR_S * 1000 });
  plan.signedInAs(undefined);
  expect(seen).toEqual({
    notices: [],
    footer: expect.stringMatching(/^Claude plan: spent until .*, on usage credits$/),
  });
  const onCredits = { status: "rejected", rateLimitType: "five_hour", isUsingOverage: true };
  const [stop] = plan.stops();
  hear(onCredits, { stop });
  hear(onCredits, { stop });
  expect(seen.notices).toEqual([expect.stringContaining("usage credits pay until it resets")]);
});

test("one account's limits are not shown for the next", () => {
  const { seen, plan, hear } = planInFolder();
  plan.signedInAs({ email: "ada@example.com" });
  hear(fiveHour(0.5, HOUR_S));
  plan.signedInAs({ email: "bob@example.com" });
  expect(seen.footer).toBeUndefined();
});

test("behind the CLI's gateway sign-in, the limit is one on spending and not on credits", () => {
  const { seen, plan, hear } = planInFolder();
  plan.signedInAs({ apiProvider: "gateway" });
  hear({ status: "allowed_warning", rateLimitType: "overage", utilization: 0.81 });
  expect(seen).toEqual({ notices: ["Claude gateway: Spend limit at 81%."], footer: "Claude gateway: spend 81%" });
});

test("only a spent limit reads 100%", () => {
  expect([0, 0.29, 0.999, 1.04].map(percent)).toEqual(["0%", "29%", "99%", "100%"]);
  expect(windowsOfEvent({ ...fiveHour(0.99, 5), status: "rejected", rateLimitType: "five_hour" })).toEqual([
    { label: "5-hour", tag: "5h", isMain: true, used: 1, resetsAt: 5000 },
  ]);
});

test("the answer to get_usage is read in percent, and what is malformed is left out", () => {
  const answer = {
    rate_limits: {
      five_hour: { utilization: 12, resets_at: "1970-01-01T01:00:00Z" },
      seven_day: { utilization: null, resets_at: null },
      seven_day_opus: null,
      model_scoped: [{ display_name: "Fable\u001b", utilization: 50, resets_at: null }, null],
      extra_usage: { is_enabled: true, utilization: 25 },
    },
  };
  expect(windowsOfUsage(answer)).toEqual([
    { label: "5-hour", tag: "5h", isMain: true, used: 0.12, resetsAt: 3_600_000 },
    { label: "Weekly Fable", tag: "7d Fable", family: "fable", used: 0.5 },
  ]);
  expect(creditsOf(answer)).toBe("25% of the monthly limit used");
  for (const none of [undefined, null, "text", { rate_limits: null }]) expect(windowsOfUsage(none)).toEqual([]);
});

test("the time to a reset has two units at most", () => {
  const left = (minutes: number): string => describeReset(minutes * 60_000).replace(/.* in /, "");
  expect([0.1, 60, 125, 1440, 5000].map(left)).toEqual(["6s", "1h", "2h 5m", "1d", "3d 11h"]);
});
