import * as agent from "@mariozechner/pi-coding-agent";
import { wrapText } from "./terminal.ts";

const VISIBLE = 10;
const MOVES = [
  ["tui.select.up", -1],
  ["tui.select.down", 1],
  ["tui.select.pageUp", -VISIBLE],
  ["tui.select.pageDown", VISIBLE],
] as const;

/** A list in pi's terminal that narrows as the user types. `search` gives the rows for a text. Esc picks none. */
export function searchList<Row extends { label: string }>(
  ctx: agent.ExtensionContext,
  question: string,
  query: string,
  search: (query: string) => Row[],
): Promise<Row | undefined> {
  return ctx.ui.custom<Row | undefined>((tui, theme, keys, close) => {
    const borderColor = (text: string): string => theme.fg("border", text);
    const field = new agent.CustomEditor(tui, { borderColor, selectList: agent.getSelectListTheme() }, keys);
    let [rows, at] = [search(query), 0];
    field.focused = true;
    field.setText(query);
    field.onChange = (text) => {
      [rows, at] = [search(text), 0];
    };

    return {
      invalidate: () => field.invalidate(),
      handleInput(key) {
        const move = MOVES.find(([name]) => keys.matches(key, name))?.[1];
        if (keys.matches(key, "tui.select.cancel")) close(undefined);
        else if (keys.matches(key, "tui.select.confirm")) rows[at] && close(rows[at]);
        else if (move) at = Math.max(0, Math.min(at + move, rows.length - 1));
        else field.handleInput(key);
        tui.requestRender();
      },
      render(width) {
        const row = (text: string, color: "accent" | "text" | "muted"): string =>
          theme.fg(color, wrapText(text, width)[0] ?? "");
        const top = Math.max(0, Math.min(at - VISIBLE / 2, rows.length - VISIBLE));
        const place = rows.length > 0 ? `${at + 1} of ${rows.length}` : "No match";
        return [
          row(question, "accent"),
          ...field.render(width),
          ...rows
            .slice(top, top + VISIBLE)
            .map(({ label }, index) => (top + index === at ? row(`→ ${label}`, "accent") : row(`  ${label}`, "text"))),
          row(`  ${place}. Type to search. Enter picks, Esc cancels.`, "muted"),
        ];
      },
    };
  });
}
