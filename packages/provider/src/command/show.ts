import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modeOf, writeToStdout } from "../host/output.ts";
import { layOut } from "./lay-out.ts";
import type { Report } from "./report.ts";

/** pi indents a message by one column on each side. */
const MARGINS = 2;
const WIDTH = { usual: 80, most: 100 };

/** Shows a report in the way of pi's mode. It is no part of the session, so the model never sees it. */
export async function show({ lines, failed }: Report, ctx: ExtensionContext): Promise<void> {
  const mode = modeOf(ctx);
  const columns = mode === "tui" ? Math.min(process.stdout.columns, WIDTH.most) : WIDTH.usual;
  const text = typeof lines === "string" ? lines : layOut(lines, columns - MARGINS);
  if (failed && !ctx.hasUI) process.exitCode = 1;
  // The TUI would dim it.
  const bright = (line: string): string => ctx.ui.theme.fg("text", line);
  if (mode === "tui") ctx.ui.notify(text.replace(/.+/g, bright), "info");
  else if (mode === "rpc") ctx.ui.notify(text, failed ? "warning" : "info");
  else if (mode === "print") await writeToStdout(`${text}\n`);
  else process.stderr.write(`${text}\n`);
}
