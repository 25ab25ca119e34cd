import type { Core } from "../../session/settings.ts";
import { sharedState, type Watcher } from "../../session/shared-state.ts";

/** Has this session hear of the limits from every copy of the extension in this pi, for as long as it lasts. */
export function watch({ pi, session, notices }: Core, redraw: () => void): void {
  const watcher: Watcher = {
    hasUI: false,
    id: undefined,
    isInTool: false,
    notify: (text) => notices.notify(text),
    redraw,
  };
  session.onStart(({ hasUI }) => watchers().add(Object.assign(watcher, { hasUI, id: session.id })));
  session.signal.addEventListener("abort", () => watchers().delete(watcher));
  pi.on("tool_execution_start", () => void Object.assign(watcher, { isInTool: true }));
  pi.on("turn_end", () => void Object.assign(watcher, { isInTool: false }));
}

export function redrawAll(): void {
  for (const { redraw } of watchers()) redraw();
}

/** The session in which the user is told. Nobody sees a subagent's notices, so they go to the session that it serves. */
export function listenerFor({ session, notices }: Core): Omit<Watcher, "hasUI" | "redraw"> {
  const all = [...watchers()];
  const seen = all.filter(({ hasUI }) => hasUI);
  const found = seen.find(({ id }) => id === session.id) ?? seen[0] ?? all[0];
  return found ?? { id: session.id, isInTool: false, notify: (text) => notices.notify(text) };
}

function watchers(): Set<Watcher> {
  const shared = sharedState();
  shared.watchers ??= new Set();
  return shared.watchers;
}
