import { appendFileSync } from "node:fs";
import type { Notices } from "./notices.ts";
import type { Settings } from "./settings.ts";

/** Logs a step. Callers pass counts, codes and ids: never a message, since it could quote anything. */
export type Trace = (step: string, details: Record<string, string | number | boolean | undefined>) => void;

export function createTrace(settings: Pick<Settings, "config">, notices: Notices): Trace {
  return (step, details) => {
    const path = settings.config.debugLog;
    if (!path) return;
    const line = JSON.stringify({ time: new Date().toISOString(), pi: process.pid, step, ...details });
    try {
      appendFileSync(path, `${line}\n`, { mode: 0o600 });
    } catch (error) {
      notices.notifyOnce(`Cannot write the debug log ${path} (${(error as NodeJS.ErrnoException).code}).`);
    }
  };
}
