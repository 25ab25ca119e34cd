const BLOCK = /```!([\s\S]*?)```/g;
const INLINE = /(?<=^|\s)!`[^`]+`/g;
const CODE_SPAN = /`[^`\n]+`/g;

/** A command in a skill or command, whose output takes its place. */
export interface ShellLine {
  command: string;
  /** With its marks. */
  written: string;
  start: number;
}

/** In the order of the text. As in Claude Code, a code fence hides none. */
export function findLines(text: string): ShellLine[] {
  if (!text.includes("!`") && !text.includes("```!")) return [];
  const blocks = [...text.matchAll(BLOCK)].map(({ 0: written, 1: command = "", index }) => ({
    written,
    command: command.trim(),
    start: index,
  }));
  // A `!` at the end of a code span starts nothing.
  const masked = text
    .replace(BLOCK, (block) => "`".repeat(block.length))
    .replace(CODE_SPAN, (span, at: number) =>
      /[!`]/.test(text.charAt(at - 1)) ? span : `\`${" ".repeat(span.length - 2)}\``,
    );
  const inline = [...masked.matchAll(INLINE)].map(({ 0: { length }, index }) => {
    const written = text.slice(index, index + length);
    return { written, command: written.slice(2, -1).trim(), start: index };
  });
  const lines: ShellLine[] = [];
  for (const line of [...blocks, ...inline].sort((a, b) => a.start - b.start)) {
    const last = lines.at(-1);
    if (line.command && (!last || line.start >= last.start + last.written.length)) lines.push(line);
  }
  return lines;
}

/** Where the line's `!` stands in the text. */
export function markOf({ start, written }: ShellLine): number {
  return start + written.indexOf("!");
}

/** The text with something else in the place of each line. */
export function replaceLines(text: string, lines: ShellLine[], by: (line: ShellLine, index: number) => string): string {
  let [result, from] = ["", 0];
  for (const [index, line] of lines.entries()) {
    result += text.slice(from, line.start) + by(line, index);
    from = line.start + line.written.length;
  }
  return result + text.slice(from);
}
