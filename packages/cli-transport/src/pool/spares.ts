import { formOf } from "../history/form.ts";
import type { Hash, History } from "../history/history.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launch } from "../launch/describe-launch.ts";
import { type Drift, DriftError } from "../launch/drift.ts";
import { isSignedOut } from "../launch/handshake.ts";
import type { PoolState } from "./slots.ts";

const MAX_SPARES = 3;
const IDLE_MS = 3 * 60_000;

interface Spare {
  cli: ControlChannel;
  digest: bigint;
  timer: NodeJS.Timeout;
  discard(): void;
}

/** Processes that have loaded a conversation and wait for its next turn: one each, for the latest few of the pool. */
export class Spares {
  readonly #byConversation = new Map<string, Spare>();
  readonly #hash: Hash;
  readonly #pool: PoolState;
  readonly #drift: Drift;

  constructor(hash: Hash, pool: PoolState, drift: Drift) {
    this.#drift = drift;
    this.#pool = pool;
    this.#hash = hash;
  }

  /** Has `start` make a spare for this history, unless one is waiting. */
  keep(conversation: string, launch: Launch, history: History, start: () => ControlChannel): void {
    const digest = this.#digest(launch, history, history.entries.length);
    const waiting = this.#byConversation.get(conversation);
    if (waiting?.digest === digest) return void waiting.timer.refresh();
    this.drop(conversation);
    for (const discardOldest of [...this.#pool.spares].slice(0, 1 - MAX_SPARES)) discardOldest();

    const cli = start();
    cli.program.hold(false);
    const isWaiting = (): boolean => this.#byConversation.get(conversation)?.cli === cli;
    const discard = (): void => void (isWaiting() && this.drop(conversation));
    this.#byConversation.set(conversation, { cli, digest, discard, timer: setTimeout(discard, IDLE_MS).unref() });
    this.#pool.spares.add(discard);
    void cli.program.exited.then(discard);
    cli.standBy(isWaiting).catch((error: unknown) => {
      if (error instanceof DriftError && !error.needsText) this.#drift.report(error.mechanism);
      discard();
    });
    // One that started signed out would not notice that the user has signed in since.
    cli.ready.then((handshake) => isSignedOut(handshake) && discard(), discard);
  }

  /** The conversation's spare, if it would send exactly this request. Otherwise it is ended. */
  take(conversation: string, launch: Launch, history: History): ControlChannel | undefined {
    if (!this.serves(conversation, launch, history)) return void this.drop(conversation);
    const cli = this.#forget(conversation)?.cli;
    cli?.program.hold(true);
    return cli;
  }

  /** Whether `take` would give a process. If so, its idle time starts anew. */
  serves(conversation: string, launch: Launch, history: History): boolean {
    const spare = this.#byConversation.get(conversation);
    if (!spare) return false;
    const missing = history.entries.length - spare.cli.loaded;
    if (missing < 1 || missing > formOf(launch).sendableCount(history.entries)) return false;
    if (spare.digest !== this.#digest(launch, history, spare.cli.loaded)) return false;
    spare.timer.refresh();
    return true;
  }

  drop(conversation: string): void {
    void this.#forget(conversation)?.cli.end();
  }

  dropAll(): void {
    for (const conversation of this.#byConversation.keys()) this.drop(conversation);
  }

  #forget(conversation: string): Spare | undefined {
    const spare = this.#byConversation.get(conversation);
    clearTimeout(spare?.timer);
    if (spare) this.#pool.spares.delete(spare.discard);
    this.#byConversation.delete(conversation);
    return spare;
  }

  /** The CLI tells the model the date on which it started. */
  #digest(launch: Launch, history: History, length: number): bigint {
    return this.#hash(JSON.stringify([launch, new Date().toDateString(), history.digest(length)]));
  }
}
