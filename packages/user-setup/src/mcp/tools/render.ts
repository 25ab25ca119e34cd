import { stripVTControlCharacters } from "node:util";
import type { ToolDefinition } from "@mariozechner/pi-coding-agent";
import { printable } from "../../files/text.ts";
import type { WrapText } from "../types.ts";
import type { Part } from "./convert-result.ts";

type Renderers = Required<Pick<ToolDefinition, "renderCall" | "renderResult">>;
type Component = ReturnType<Renderers["renderCall"]>;

const CALL_ROWS = 3;
const RESULT_ROWS = 10;

/**
 * Left to itself, pi may draw a call without its arguments and a result at full length.
 * @internal
 */
export function renderers(name: string, wrapText: WrapText): Renderers {
  const block = drawBlock.bind(null, wrapText);
  return {
    renderCall: (args, theme, { expanded }) =>
      block(`${name} ${JSON.stringify(args ?? {})}`, expanded ? undefined : CALL_ROWS, (row, index) => {
        const title = index === 0 ? row.slice(0, name.length) : "";
        return theme.fg("toolTitle", theme.bold(title)) + theme.fg("muted", row.slice(title.length));
      }),
    renderResult: ({ content }, { expanded }, theme) =>
      block(content.map(shown).join("\n"), expanded ? undefined : RESULT_ROWS, (row) => theme.fg("toolOutput", row)),
  };
}

/** pi adds the picture itself only in a terminal that can draw one. */
function shown(part: Part): string {
  return part.type === "text" ? part.text : `[Image: ${part.mimeType}]`;
}

function drawBlock(
  wrapText: WrapText,
  text: string,
  maxRows: number | undefined,
  paint: (row: string, index: number) => string,
): Component {
  let drawn: { width: number; rows: string[] } | undefined;
  return {
    invalidate() {
      drawn = undefined;
    },
    render(width) {
      if (drawn?.width === width) return drawn.rows;
      const rows = wrapText(harmless(text), width);
      const kept = rows.slice(0, maxRows);
      const rest = rows.length > kept.length ? [`... (${rows.length - kept.length} more lines)`.slice(0, width)] : [];
      drawn = { width, rows: [...kept, ...rest].map(paint) };
      return drawn.rows;
    },
  };
}

/** A terminal obeys control characters. Joiners and marks of direction belong to the text. */
function harmless(text: string): string {
  return stripVTControlCharacters(text)
    .trimEnd()
    .replaceAll("\r\n", "\n")
    .replace(/[^\P{Cc}\n\t]/gu, printable);
}
