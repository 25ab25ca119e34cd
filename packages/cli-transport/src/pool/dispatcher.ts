import { ClaudeError } from "@pi-claude/wire-protocol";
import type { Hash, History } from "../history/history.ts";
import type { NotesKey } from "../history/notes-key.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { PiModule, Request } from "../pi-types.ts";
import type { EventBridge } from "../reply/event-bridge.ts";
import { Exchange } from "../reply/exchange.ts";
import { runTurn, type Turn } from "../reply/run-turn.ts";
import { type Prepared, prepare } from "../request/prepare.ts";
import { IDLE_SECONDS } from "../settings.ts";
import type { Gate, GateSetup } from "./gate.ts";
import { Spares } from "./spares.ts";

interface Setup extends GateSetup {
  ai: PiModule;
  hash: Hash;
  notesKey: NotesKey;
  gate: Gate;
}

interface Job extends Request {
  /** False once the spares have been dropped since it began. */
  wantsSpare(): boolean;
}

/** Finds each request a process, a spare or a new one, and has the next one ready. */
export class Dispatcher {
  readonly spares: Spares;
  readonly #setup: Setup;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.spares = new Spares(setup.hash, setup.pool);
  }

  /** Throws unless `bridge` has been given the whole reply. */
  async answer(job: Job, bridge: EventBridge): Promise<void> {
    const { launcher } = this.#setup;
    await launcher.retryOnOldCli(async (place) => this.#askModel(job, await prepare(this.#setup, place, job), bridge));
  }

  async prewarm(job: Job): Promise<void> {
    const conversation = this.#conversation(job);
    if (!conversation) return;
    // It stands for the prompt to come, so that the history is converted as it will be then.
    const messages = [...job.context.messages, { role: "user", content: ".", timestamp: 0 } as const];
    const context = { ...job.context, messages };
    const prepared = await prepare(this.#setup, this.#setup.launcher.place, { ...job, context });
    const { launch, history } = prepared;
    if (this.spares.serves(conversation, launch, history)) return;
    this.#keepSpare(job, prepared, history.slice(history.entries.length - 1));
  }

  /** The exchange says when a failure calls for another process. */
  async #askModel(job: Job, prepared: Prepared, bridge: EventBridge): Promise<void> {
    const { settings, gate, emit } = this.#setup;
    const { signal, aside, sessionId } = job.options;
    const exchange = new Exchange(prepared, { model: job.model, reply: bridge.message, emit });
    const turn: Turn = {
      ...{ ...job, tools: prepared.tools, exchange, bridge, gate },
      idleSeconds: settings.idleTimeoutSeconds ?? IDLE_SECONDS,
      onHistory: (next) => this.#keepSpare(job, prepared, next),
    };
    for (;;) {
      try {
        return await gate.withProcess({
          conversation: aside ? undefined : sessionId,
          signal,
          getProcess: () => this.#processFor(job, prepared, exchange),
          use: (cli) => runTurn(cli, turn),
        });
      } catch (error) {
        if (!exchange.again(error)) throw error;
      }
    }
  }

  #processFor(job: Job, prepared: Prepared, exchange: Exchange): ControlChannel {
    const { launch } = prepared;
    const { history } = exchange;
    const { entries } = history;
    const conversation = this.#conversation(job);
    const spare = conversation ? this.spares.take(conversation, launch, history) : undefined;
    const cli = spare ?? this.#start(job, prepared, exchange.preloaded);
    const details = { model: launch.model, pid: cli.program.pid, warm: Boolean(spare), entries: entries.length };
    this.#setup.emit({ type: "trace", step: "process", details });
    return cli;
  }

  #keepSpare(job: Job, prepared: Prepared, history: History): void {
    const conversation = this.#conversation(job);
    if (!conversation || !job.wantsSpare()) return;
    try {
      this.spares.keep(conversation, prepared.launch, history, () => {
        const cli = this.#start(job, prepared, history);
        cli.ready.then((handshake) => this.#setup.emit({ type: "handshake", handshake })).catch(() => {});
        return cli;
      });
    } catch (error) {
      // The next request meets the same problem, and reports it.
      this.#setup.emit({ type: "trace", step: "no spare", details: { code: ClaudeError.from(error).code } });
    }
  }

  #start({ options }: Job, { launch, maxTokens }: Prepared, { entries }: History): ControlChannel {
    return this.#setup.launcher.start(launch, entries, maxTokens, options.sessionId);
  }

  #conversation({ options }: Job): string | undefined {
    return options.aside || this.#setup.settings.prewarm === false ? undefined : options.sessionId;
  }
}
