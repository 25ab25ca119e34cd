import { setTimeout as sleep } from "node:timers/promises";
import type { CliEvent } from "../events.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launcher } from "../launch/launcher.ts";
import { StartError } from "../launch/process-errors.ts";
import type { PlanState } from "../plan/account-stops.ts";
import { admitRequest, type OnReport } from "../plan/credits-guard.ts";
import type { Env } from "../process/find-program.ts";
import type { CliSettings } from "../settings.ts";
import { type PoolState, takeSlot } from "./slots.ts";

export interface GateSetup {
  launcher: Launcher;
  pool: PoolState;
  plan: PlanState;
  settings: CliSettings;
  env: Env;
  emit(event: CliEvent): void;
}

interface Visit<Result> {
  /** `undefined` for a side call. */
  conversation: string | undefined;
  signal: AbortSignal | undefined;
  getProcess(): ControlChannel;
  /** Must end the process, though it may return first. */
  use(cli: ControlChannel): Promise<Outcome<Result>>;
  /** Whether another process can serve the request after this failure. */
  recovers?(error: unknown): boolean;
}

/** A process is `used_up` if nothing failed, and the request still needs another. */
export type Outcome<Result> = { type: "served"; result: Result } | { type: "used_up" };

const MAX_PROCESSES = 8;
const RETRY_MS = 250;

/** What every process passes before it may ask the model: the cap on processes, and the guard on usage credits. */
export class Gate {
  readonly #setup: GateSetup;
  readonly #ownReports = new Set<Promise<void>>();

  constructor(setup: GateSetup) {
    this.#setup = setup;
  }

  /** Serves a request with as many processes as it takes. Nearly always that is one. */
  async withProcess<Result>(visit: Visit<Result>): Promise<Result> {
    const { launcher, emit } = this.#setup;
    let failingSince: number | undefined;
    for (;;) {
      try {
        const outcome = await this.#useOne(visit);
        if (outcome.type === "served") return outcome.result;
      } catch (error) {
        if (error instanceof StartError) {
          failingSince ??= Date.now();
          if (Date.now() - failingSince >= launcher.patienceMs) throw error;
          emit({ type: "trace", step: "no process", details: { code: error.code } });
          await sleep(RETRY_MS, undefined, { signal: visit.signal });
          continue;
        }
        if (!visit.recovers?.(error)) throw error;
      }
      failingSince = undefined;
    }
  }

  /**
   * Waits for a slot, which is held only as long as the process lives. No tool or hook of the caller's holds one, so
   * the calls that they make cannot deadlock.
   */
  async #useOne<Result>({ conversation, signal, getProcess, use }: Visit<Result>): Promise<Outcome<Result>> {
    const { pool, settings } = this.#setup;
    const limit = Math.max(1, settings.maxProcesses ?? MAX_PROCESSES);
    const leave = await takeSlot(pool, { conversation, limit }, signal);
    let cli: ControlChannel | undefined;
    try {
      signal?.throwIfAborted();
      cli = getProcess();
    } finally {
      void Promise.resolve(cli?.released).then(leave);
    }
    return use(cli);
  }

  /** Waits until `cli` is ready. Throws if usage credits would pay; otherwise returns what takes its plan reports. */
  async admit(cli: ControlChannel, model: string): Promise<OnReport> {
    const handshake = await cli.ready;
    this.#setup.emit({ type: "handshake", handshake });
    await Promise.all(this.#setup.pool.reports);
    return admitRequest(this.#setup, handshake, model);
  }

  /** Holds back later requests until `report`, which never rejects, has come. */
  expectReport(report: Promise<void>): void {
    for (const reports of [this.#setup.pool.reports, this.#ownReports]) {
      reports.add(report);
      void report.then(() => reports.delete(report));
    }
  }

  /** The reports that this transport's processes still owe. */
  get reports(): Promise<unknown> {
    return Promise.all(this.#ownReports);
  }
}
