import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { BorderedLoader } from "./host.ts";
import { modeOf } from "./output.ts";

/** Runs a task of a command. pi's Esc does not reach commands, so the TUI shows a spinner that takes the key. */
export async function cancellable<T>(
  ctx: ExtensionContext,
  message: string,
  task: (signal: AbortSignal) => Promise<T>,
): Promise<{ result: T; cancelled: boolean }> {
  const cancel = new AbortController();
  const running = task(cancel.signal);
  if (modeOf(ctx) === "tui") {
    await ctx.ui.custom((tui, theme, _keys, close) => {
      const spinner = new BorderedLoader(tui, theme, message);
      spinner.onAbort = () => cancel.abort();
      void Promise.allSettled([running]).then(close);
      return spinner;
    });
  }
  return { result: await running, cancelled: cancel.signal.aborted };
}
