import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Refusals } from "../../src/backends/refusals.ts";

const NOW = 1_798_718_400_000;
const DAY = 24 * 3_600_000;
const MODEL = "claude-opus-4-7";

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "agent-"));
  vi.setSystemTime(NOW);
});
afterEach(() => {
  vi.useRealTimers();
  rmSync(folder, { recursive: true, force: true });
});

const of = (who, identify?) => new Refusals(folder, { names: () => ["cli", undefined, who], identify });

test("a refused window holds for one account and model, for a day", async () => {
  await of("me@example.com").add("window", MODEL);
  const later = of("me@example.com");
  const asked = [later.narrowedUntil(MODEL), later.narrowedUntil("other"), of("you").narrowedUntil(MODEL)];
  expect(asked).toEqual([NOW + DAY, undefined, undefined]);
  expect(readFileSync(join(folder, "claude-refusals.json"), "utf8")).not.toContain("example.com");
  for (const time of [NOW + DAY, NOW - DAY]) {
    vi.setSystemTime(time);
    expect(later.narrowedUntil(MODEL)).toBeUndefined();
  }
});

test("the refusal to bill a plan ends only with an answer to that account", async () => {
  await of("me").hear("plan_refused");
  await of("me").hear("connection");
  await of("you").hear(undefined);
  vi.setSystemTime(NOW + 30 * DAY);
  expect([of("me").planIsRefused, of("you").planIsRefused]).toEqual([true, false]);
  await of("me").hear(undefined);
  expect(of("me").planIsRefused).toBe(false);
});

test("a request waits for the account's name only while some window is refused", async () => {
  const identify = vi.fn();
  await of("me").add("plan");
  await of("you", identify).ready();
  expect(identify).toHaveBeenCalledTimes(0);
  await of("me").add("window", MODEL);
  await of("you", identify).ready();
  expect(identify).toHaveBeenCalledTimes(1);
});

test("a refusal lasts for the session when it cannot be saved", async () => {
  rmSync(folder, { recursive: true });
  const refusals = of("me");
  await refusals.add("window", MODEL);
  expect([refusals.remove("window"), refusals.narrowedUntil(MODEL)]).toEqual([[MODEL], undefined]);
});

test.each(["{", '{"version":1,"refusals":[null,7,{"type":"window"}]}'])(
  "the damaged file %s is replaced",
  async (text) => {
    writeFileSync(join(folder, "claude-refusals.json"), text);
    await of("me").add("window", MODEL);
    expect(of("me").remove("window")).toEqual([MODEL]);
  },
);

test("a claude-refusals.json of version 1 opens whole", () => {
  const kept = new Refusals(join(import.meta.dirname, "../released"), { names: () => ["cli", undefined, "me"] });
  expect([kept.narrowedUntil(MODEL), kept.planIsRefused]).toEqual([NOW + DAY, true]);
});
