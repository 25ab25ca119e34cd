import type { Session } from "./session.ts";

export type Level = "info" | "warning" | "error";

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
