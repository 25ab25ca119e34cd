import { expect, onTestFinished, test, vi } from "vitest";
import { coreInFolder } from "../core-in-folder.ts";

test("in the TUI, a mistake in the config is told after pi has drawn the conversation", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { ctx, emit } = coreInFolder({ cli: { toools: "pi" } });
  const notify = vi.fn();
  Object.assign(ctx, { mode: "tui", ui: { notify } });
  emit("session_start");
  expect(notify).not.toHaveBeenCalled();
  vi.runAllTimers();
  expect(notify.mock.calls).toEqual([[expect.stringContaining('Did you mean "cli.tools"?'), "warning"]]);
});
