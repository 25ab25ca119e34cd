import type { Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { onDispose } from "../host/events.ts";
import { PROVIDER } from "../host/host.ts";

type Task = () => unknown;

/** pi has one thread, so work that can wait lets it draw its first screen and take its first command. */
export const AFTER_START_MS = 50;

/**
 * The lifetime of one copy of the extension, which serves one session of pi's. It ends when pi shuts the session down,
 * or when a program disposes of it. Every timer, listener and child process of ours hangs on `signal`.
 */
export class Session {
  readonly #end = new AbortController();
  readonly signal: AbortSignal = this.#end.signal;
  /** Both are set from the start to the end. After the end, pi throws at any use of a context. */
  id: string | undefined;
  ctx: ExtensionContext | undefined;
  readonly #starters: ((ctx: ExtensionContext) => void)[] = [];
  readonly #lastTasks: Task[] = [];
  readonly #cleanUps: Task[] = [];
  readonly #timers = new Set<NodeJS.Timeout>();

  constructor(pi: ExtensionAPI) {
    pi.on("session_start", (_event, ctx) => this.#start(ctx));
    // A program that makes a session with pi's SDK need not announce its start.
    pi.on("before_agent_start", (_event, ctx) => (this.ctx ? undefined : this.#start(ctx)));
    pi.on("session_shutdown", async () => {
      await settleAll(this.#lastTasks);
      await this.#finish();
    });
    onDispose(pi, this.signal, () => void this.#finish());
  }

  /** The id of the selected model, if it is one of ours. */
  get selected(): string | undefined {
    const model = this.ctx?.model;
    return model?.provider === PROVIDER ? model.id : undefined;
  }

  /** `task` may run more than once, since pi can announce the same start twice. */
  onStart(task: (ctx: ExtensionContext) => void): void {
    this.#starters.push(task);
  }

  /** A shutdown waits for `task` while the session still works. A dispose cannot wait, and skips it. */
  beforeShutdown(task: Task): void {
    this.#lastTasks.push(task);
  }

  /** Runs after `signal` has fired. A shutdown waits for it, so that pi does not exit ahead of it. */
  onEnd(task: Task): void {
    this.#cleanUps.push(task);
  }

  /** A timer that does not keep pi alive, outlive the session or throw. Returns a function that cancels it. */
  later(task: Task, delayMs = 0): () => void {
    if (this.signal.aborted) return () => {};
    const cancel = (): void => {
      clearTimeout(timer);
      this.#timers.delete(timer);
    };
    const timer = setTimeout(() => {
      cancel();
      void settleAll([task]);
    }, delayMs).unref();
    this.#timers.add(timer);
    return cancel;
  }

  #start(ctx: ExtensionContext): void {
    if (this.signal.aborted) return;
    this.id = ctx.sessionManager.getSessionId();
    this.ctx = ctx;
    for (const task of this.#starters) task(ctx);
  }

  async #finish(): Promise<void> {
    this.id = this.ctx = undefined;
    for (const timer of this.#timers) clearTimeout(timer);
    this.#end.abort();
    await settleAll(this.#cleanUps.splice(0));
  }
}

/** The selected model if it is ours, or else our first, which is the default. */
export function ourModel({ model, modelRegistry }: ExtensionContext): Model<string> | undefined {
  return model?.provider === PROVIDER ? model : modelRegistry.getAll().find(({ provider }) => provider === PROVIDER);
}

/** An error that escaped from here would end pi. */
async function settleAll(tasks: Task[]): Promise<void> {
  await Promise.allSettled(tasks.map(async (task) => task()));
}
