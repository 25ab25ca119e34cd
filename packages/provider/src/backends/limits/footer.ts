import { PROVIDER } from "../../host/host.ts";
import type { Core } from "../../session/settings.ts";
import { describeStop } from "./describe-stop.ts";
import { type Standing, withOwner } from "./limits.ts";

/** Timers stand still while a laptop sleeps, so a long one would leave an old text on show. */
const MAX_TIMER_MS = 60_000;

/** Returns a function that draws our line in pi's footer. It shows only while one of our models is selected. */
export function createFooter({ pi, session, settings }: Core, inUse: () => Standing): () => void {
  let drawn: string | undefined;
  let cancelRedraw: (() => void) | undefined;
  /** Drawing reads the stops from disk, which is of no use until a backend has reported something. */
  let hasReport = false;

  function draw(): void {
    cancelRedraw?.();
    if (!hasReport || !session.ctx) return;
    const line = session.selected
      ? lineOf(inUse(), session.selected, settings.config.cli.allowUsageCredits)
      : undefined;
    if (line?.text !== drawn) session.ctx.ui.setStatus(PROVIDER, line?.text);
    drawn = line?.text;
    if (line) cancelRedraw = session.later(draw, line.lastsMs);
  }

  settings.onChange(draw);
  pi.on("model_select", draw);
  return () => {
    hasReport = true;
    draw();
  };
}

function lineOf(
  standing: Standing,
  model: string,
  creditsAllowed: boolean,
): { text: string; lastsMs: number } | undefined {
  const { limits, countdown } = standing;
  const stops = standing.stops(model);
  // For a refusal, the limit's own name says more than the stop does.
  const stop = stops.find(({ reason }) => reason !== "spent") ?? (limits.spent() ? undefined : stops[0]);
  const text = countdown ?? (stop ? describeStop(stop, creditsAllowed) : limits.summary());
  if (!text) return undefined;
  const ends = [stop?.until, ...limits.list().map(({ resetsAt }) => resetsAt)].filter((end) => end !== undefined);
  return { text: withOwner(standing, text), lastsMs: Math.min(MAX_TIMER_MS, ...ends.map((end) => end - Date.now())) };
}
