import type { RateLimitInfo } from "@pi-claude/wire-protocol";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launcher } from "../launch/launcher.ts";
import type { PlanState } from "../plan/account-stops.ts";
import { admitRequest } from "../plan/credits-guard.ts";
import type { Env } from "../process/find-program.ts";
import type { CliEvent, CliSettings } from "../settings.ts";
import type { PoolState } from "./pool-state.ts";
import { takeSlot } from "./take-slot.ts";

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
  use(cli: ControlChannel): Promise<Result>;
}

const MAX_PROCESSES = 8;

/** What every process passes before it may ask the model: the cap on processes, and the guard on usage credits. */
export class Gate {
  readonly #setup: GateSetup;
  readonly #ownReports = new Set<Promise<void>>();

  constructor(setup: GateSetup) {
    this.#setup = setup;
  }

  /**
   * Waits for a slot, which is held only as long as the process lives. No tool or hook of the caller's holds one, so
   * the calls that they make cannot deadlock.
   */
  withProcess<Result>({ conversation, signal, getProcess, use }: Visit<Result>): Promise<Result> {
    const { launcher, pool, settings } = this.#setup;
    const limit = Math.max(1, settings.maxProcesses ?? MAX_PROCESSES);
    return launcher.retryFailedStart(signal, async () => {
      const leave = await takeSlot(pool, { conversation, limit }, signal);
      let cli: ControlChannel | undefined;
      try {
        signal?.throwIfAborted();
        cli = getProcess();
      } finally {
        void Promise.resolve(cli?.released).then(leave);
      }
      return use(cli);
    });
  }

  /** Waits until `cli` is ready. Throws if usage credits would pay; otherwise returns what takes its plan reports. */
  async admit(cli: ControlChannel, model: string): Promise<(info: RateLimitInfo) => void> {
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
