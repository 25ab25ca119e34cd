import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { printable } from "@pi-claude/user-setup/files";
import type { Row } from "../backends/backend.ts";
import { modeOf, writeToStdout } from "../host/terminal.ts";

/** A paragraph, or a label with its text. */
export type Line = string | Row;

export interface Report {
  /** A string is shown as it is. */
  lines: Line[] | string;
  /** Makes a pi without a UI exit with 1. */
  failed?: boolean;
}

/** Rows that another report can add to. */
export type Rows = Report & { lines: Line[] };

export function refusal(text: string): Report {
  return { lines: [text], failed: true };
}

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

const GAP = 2;
const MIN_TEXT = 24;

/** Aligns labels in a column, and wraps each text beside it. No control character of a text reaches the terminal. */
export function layOut(lines: Line[], width: number): string {
  const lengths = lines.map((line) => (typeof line === "string" ? 0 : line[0].length));
  const column = Math.max(0, ...lengths) + GAP;
  return lines
    .flatMap((line) => {
      if (typeof line === "string") return wrap(line, width);
      const [label, text] = line;
      return wrap(text, width - column).map((row, index) => (index === 0 ? label : "").padEnd(column) + row);
    })
    .map((row) => row.trimEnd())
    .join("\n");
}

/** A word longer than the width stays whole, so that a path can be copied. */
function wrap(text: string, width: number): string[] {
  const row = new RegExp(`\\S.{0,${Math.max(width, MIN_TEXT) - 1}}(?= |$)|\\S+`, "gu");
  return text.split("\n").flatMap((paragraph) => printable(paragraph).match(row) ?? [""]);
}
