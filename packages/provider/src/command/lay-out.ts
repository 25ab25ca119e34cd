import { printable } from "@pi-claude/user-setup/files";
import type { Line } from "./report.ts";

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
