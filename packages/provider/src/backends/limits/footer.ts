import { PROVIDER } from "../../host/host.ts";
import { modeOf } from "../../host/terminal.ts";
import type { Core } from "../../session/settings.ts";
import { describeStop } from "./describe-stop.ts";
import { type Standing, withOwner } from "./limits.ts";
import { createFooterMark } from "./list-price.ts";
import { redrawAll, watch } from "./watchers.ts";

/** Timers stand still while a laptop sleeps, so a long one would leave an old text on show. */
const MAX_TIMER_MS = 60_000;

/**
 * Returns a function that draws our line in the footer of each session of this pi. It shows only while one of our
 * models is selected.
 */
export function createFooter(core: Core, inUse: () => Standing): () => void {
  const { pi, session, settings } = core;
  const footerMark = createFooterMark();
  let drawn: string | undefined;
  let cancelRedraw: (() => void) | undefined;
  /** Drawing reads the stops from disk, which is of no use until a backend has reported something. */
  let hasReport = false;

  function draw(): void {
    cancelRedraw?.();
    if (!hasReport || !session.ctx) return;
    const standing = inUse();
    const line = session.selected
      ? lineOf(standing, session.selected, settings.config.cli.allowUsageCredits)
      : undefined;
    // Only the terminal has a dollar amount above this line.
    const isMarked = line && !standing.isGateway && !standing.countdown && modeOf(session.ctx) === "tui";
    const mark = isMarked && footerMark(session.ctx);
    const text = mark ? `${line.text} · ${mark}` : line?.text;
    if (text !== drawn) session.ctx.ui.setStatus(PROVIDER, text);
    drawn = text;
    if (line) cancelRedraw = session.later(draw, line.lastsMs);
  }

  settings.onChange(draw);
  pi.on("model_select", draw);
  // Each of these adds to the session's cost.
  pi.on("turn_end", draw);
  pi.on("session_compact", draw);
  pi.on("session_tree", draw);
  watch(core, () => {
    hasReport = true;
    draw();
  });
  return redrawAll;
}

function lineOf(
  standing: Standing,
  model: string,
  creditsAllowed: boolean,
): { text: string; lastsMs: number } | undefined {
  const { limits, countdown } = standing;
  const stops = standing.stops(model);
  // For a refusal, the limit's own name says more than the stop does.
  const stop = stops.find(({ reason }) => reason !== "spent") ?? (limits.spent(model) ? undefined : stops[0]);
  const text = countdown ?? (stop ? describeStop(stop, creditsAllowed) : limits.summary(model));
  if (!text) return undefined;
  const ends = [stop?.until, ...limits.list().map(({ resetsAt }) => resetsAt)].filter((end) => end !== undefined);
  return { text: withOwner(standing, text), lastsMs: Math.min(MAX_TIMER_MS, ...ends.map((end) => end - Date.now())) };
}
