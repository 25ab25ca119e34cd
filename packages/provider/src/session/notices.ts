import { appendFileSync } from "node:fs";
import type { Session } from "./session.ts";

type Level = "info" | "warning" | "error";

/** Tells the user things that the model never sees: in pi's interface, or else on stderr. */
export class Notices {
  readonly #session: Pick<Session, "ctx">;
  readonly #said = new Set<string>();

  constructor(session: Pick<Session, "ctx">) {
    this.#session = session;
  }

  notify(text: string, level: Level = "warning"): void {
    const { ctx } = this.#session;
    if (ctx?.hasUI) ctx.ui.notify(text, level);
    else process.stderr.write(`${text}\n`);
  }

  /** Once in a session. */
  notifyOnce(text: string, level?: Level): void {
    if (!this.#said.has(text)) this.notify(text, level);
    this.#said.add(text);
  }
}

/** Logs a step. Callers pass counts, codes and ids: never a message, since it could quote anything. */
export type Trace = (step: string, details: Record<string, string | number | boolean | undefined>) => void;

export function createTrace(logPath: () => string | undefined, notices: Notices): Trace {
  return (step, details) => {
    const path = logPath();
    if (!path) return;
    const line = JSON.stringify({ time: new Date().toISOString(), pi: process.pid, step, ...details });
    try {
      appendFileSync(path, `${line}\n`, { mode: 0o600 });
    } catch (error) {
      notices.notifyOnce(`Cannot write the debug log ${path} (${(error as NodeJS.ErrnoException).code}).`);
    }
  };
}
