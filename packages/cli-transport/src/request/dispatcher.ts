import { PassThrough } from "node:stream";
import { anySignal, type Model, type StreamOptions } from "@pi-claude/pi-stream";
import { ClaudeError, type StreamEvent } from "@pi-claude/wire-protocol";
import type { Call } from "../calls.ts";
import type { Hash, History } from "../history/history.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import { cannotSaveLogin } from "../launch/renewal-lock.ts";
import type { Gate, GateSetup } from "../pool/gate.ts";
import { Spares } from "../pool/spares.ts";
import { IDLE_SECONDS } from "../settings.ts";
import { Exchange, type Prepared } from "./exchange.ts";
import { type Delivered, runTurn, type Turn } from "./run-turn.ts";

export interface Job extends Prepared {
  model: Model;
  options: StreamOptions;
  call: Call;
}

/** Finds each request a process, a spare or a new one, and has the next one ready. */
export class Dispatcher {
  readonly spares: Spares;
  readonly hash: Hash;
  readonly #setup: GateSetup & { gate: Gate };

  constructor(setup: GateSetup & { gate: Gate }, hash: Hash) {
    this.#setup = setup;
    this.hash = hash;
    this.spares = new Spares(hash, setup.pool, setup.launcher.drift);
  }

  /** The events of the reply. They wait in a queue, so that a slow hook of the caller's keeps no process alive. */
  async *answer(job: Job): AsyncGenerator<StreamEvent, void> {
    const queue = new PassThrough({ objectMode: true });
    const unread = new AbortController();
    const asking = this.#ask(
      job,
      anySignal(job.call.signal, unread.signal),
      (part) => queue.writable && queue.write(part),
    );
    void Promise.allSettled([asking]).then(() => queue.end());
    try {
      for await (const part of queue as AsyncIterable<Delivered>) {
        if (part.type === "event") yield part.event;
        else await job.options.onResponse?.({ status: part.status, headers: {} }, job.model);
      }
    } finally {
      if (!queue.writableEnded) unread.abort();
    }
    await asking;
  }

  /** The job's last entry stands for the prompt to come. */
  prewarm(job: Job): void {
    const { launch, history } = job;
    const conversation = this.#conversation(job);
    if (!conversation || this.spares.serves(conversation, launch, history)) return;
    this.#keepSpare(job, history.slice(history.entries.length - 1));
  }

  #ask(job: Job, signal: AbortSignal, deliver: Turn["deliver"]): Promise<void> {
    const { settings, gate, emit, launcher } = this.#setup;
    const { aside, sessionId, lastPrompt } = job.options;
    const exchange = new Exchange(job, emit, launcher.drift);
    const turn: Turn = {
      ...{ modelId: job.model.id, signal, exchange, gate, deliver },
      idleSeconds: settings.idleTimeoutSeconds ?? IDLE_SECONDS,
      onHistory: (next, isFinal) => (isFinal && lastPrompt ? undefined : this.#keepSpare(job, next)),
    };
    return gate.withProcess({
      conversation: aside ? undefined : sessionId,
      signal,
      getProcess: () => this.#processFor(job, exchange),
      use: (cli) => runTurn(cli, turn),
      recovers: (error) => exchange.recovers(error),
    });
  }

  #processFor(job: Job, exchange: Exchange): ControlChannel {
    const { launch } = job;
    const { history } = exchange;
    const conversation = this.#conversation(job);
    const spare = conversation ? this.spares.take(conversation, launch, history) : undefined;
    const cli = spare ?? this.#start(job, exchange.preloaded);
    const details = {
      model: launch.model,
      pid: cli.program.pid,
      warm: Boolean(spare),
      entries: history.entries.length,
    };
    this.#setup.emit({ type: "trace", step: "process", details });
    return cli;
  }

  #keepSpare(job: Job, history: History): void {
    const conversation = this.#conversation(job);
    if (!conversation || !job.call.wantsSpare()) return;
    try {
      this.spares.keep(conversation, job.launch, history, () => {
        const problem = cannotSaveLogin({ env: job.launch.inheritedEnv, cwd: job.launch.cwd });
        if (problem) throw new ClaudeError("cli_unusable", problem);
        const cli = this.#start(job, history);
        cli.ready.then((handshake) => this.#setup.emit({ type: "handshake", handshake })).catch(() => {});
        return cli;
      });
    } catch (error) {
      // The next request starts a process of its own, and reports any problem.
      this.#setup.emit({ type: "trace", step: "no spare", details: { code: ClaudeError.from(error).code } });
    }
  }

  #start({ launch, maxTokens, options }: Job, { entries }: History): ControlChannel {
    return this.#setup.launcher.start(launch, entries, maxTokens, options.sessionId);
  }

  #conversation({ options }: Job): string | undefined {
    const { settings, launcher } = this.#setup;
    return options.aside || settings.prewarm === false || !launcher.drift.allowsSpares ? undefined : options.sessionId;
  }
}
