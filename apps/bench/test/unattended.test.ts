import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FLOOR_AT_DEFAULT, OAUTH } from "../src/contenders.ts";
import { ratio } from "../src/day/bill.ts";
import { billOfRun, RUNS } from "../src/sections/unattended.ts";

test.for(Object.entries(RUNS))(
  "on oauth, a pi -p of %s bills at most 1.02x of pi's provider at its default",
  { tags: "slow" },
  async ([, steps]) => {
    const caches = mkdtempSync(join(tmpdir(), "bench-"));
    onTestFinished(() => rmSync(caches, { recursive: true, force: true }));
    const [floor, ours] = await Promise.all([FLOOR_AT_DEFAULT, OAUTH].map((one) => billOfRun(one, caches, steps)));
    expect(floor.requests).toBeGreaterThan(steps.length);
    expect(floor.warmings > 0).toBe(steps.some((step) => "job" in step));
    expect(ours).toMatchObject({ requests: floor.requests, warmings: floor.warmings, unanswered: 0 });
    expect(ratio(ours, floor)).toBeLessThanOrEqual(1.02);
  },
);
