import { expect, test, vi } from "vitest";
import { offerOnce } from "../../src/carry-over/offer.ts";
import { machine } from "../machine.ts";

test.each([
  [false, 3],
  [true, 1],
])("with nothing to offer and a kind on: %s, three starts look %i times", (hasChosen, looks) => {
  const [hasUnused, notify] = [vi.fn(() => false), vi.fn()];
  const { agentDir } = machine();
  for (let start = 0; start < 3; start++) offerOnce(hasUnused, hasChosen, { agentDir, notify });
  expect([hasUnused.mock.calls.length, notify.mock.calls]).toEqual([looks, []]);
});
