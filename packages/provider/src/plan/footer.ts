import { PROVIDER } from "../names.ts";
import type { Session } from "../session/session.ts";

/** Timers stand still while a laptop sleeps, so a long one would leave an old text on show. */
const MAX_TIMER_MS = 60_000;

/** What the footer says, and the time at which that goes out of date. */
type Content = () => { text: string | undefined; until: number };

/** Our line in pi's footer. It shows only while one of our models is selected. */
export function createFooter(session: Pick<Session, "ctx" | "selected" | "later">, content: Content): () => void {
  let drawn: string | undefined;
  let cancelRedraw: (() => void) | undefined;
  return function draw(): void {
    cancelRedraw?.();
    if (!session.ctx) return;
    const { text, until = 0 } = session.selected ? content() : {};
    if (text !== drawn) session.ctx.ui.setStatus(PROVIDER, text);
    drawn = text;
    if (text) cancelRedraw = session.later(draw, Math.min(until - Date.now(), MAX_TIMER_MS));
  };
}
