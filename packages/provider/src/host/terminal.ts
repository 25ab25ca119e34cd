import * as agent from "@mariozechner/pi-coding-agent";

type Mode = "tui" | "rpc" | "json" | "print";

/** pi 0.73 does not tell extensions its mode, so there it is read from the command line. */
export function modeOf(ctx: agent.ExtensionContext): Mode {
  const { mode } = ctx as { mode?: Mode };
  if (mode) return mode;
  const asked = process.argv.findLast((_word, index) => process.argv[index - 1] === "--mode");
  if (ctx.hasUI) return asked === "rpc" || !process.stdout.isTTY ? "rpc" : "tui";
  return asked === "json" ? "json" : "print";
}

/** Whether a person can type the next prompt. Piped input and a program on pi's SDK have the mode of `pi -p`. */
export function isAttended(ctx: agent.ExtensionContext | undefined): boolean {
  return ctx !== undefined && ["tui", "rpc"].includes(modeOf(ctx));
}

/** Whether pi exits after its prompt. A program on pi's SDK has the same mode, but may send any number of them. */
export function isOneShot(ctx: agent.ExtensionContext | undefined): boolean {
  const isAsked = process.argv.some((word) => ["-p", "--print", "json"].includes(word));
  return isAsked && ctx !== undefined && ["print", "json"].includes(modeOf(ctx));
}

/** Outside the TUI, pi covers `process.stdout.write` with a function that writes to stderr. */
export function writeToStdout(text: string): Promise<void> {
  const { write } = Object.getPrototypeOf(process.stdout) as NodeJS.WritableStream;
  return new Promise((resolve) => write.call(process.stdout, text, "utf8", () => resolve()));
}

/** Runs a task of a command. pi's Esc does not reach commands, so the TUI shows a spinner that takes the key. */
export async function cancellable<T>(
  ctx: agent.ExtensionContext,
  message: string,
  task: (signal: AbortSignal) => Promise<T>,
): Promise<{ result: T; cancelled: boolean }> {
  const cancel = new AbortController();
  const running = task(cancel.signal);
  if (modeOf(ctx) === "tui") {
    await ctx.ui.custom((tui, theme, _keys, close) => {
      const spinner = new agent.BorderedLoader(tui, theme, message);
      spinner.onAbort = () => cancel.abort();
      void Promise.allSettled([running]).then(close);
      return spinner;
    });
  }
  return { result: await running, cancelled: cancel.signal.aborted };
}

/** Breaks at words and counts columns as the TUI does, which stops at a row that is too wide. */
export function wrapText(text: string, width: number): string[] {
  return [...agent.truncateToVisualLines(text, Number.POSITIVE_INFINITY, width).visualLines];
}
