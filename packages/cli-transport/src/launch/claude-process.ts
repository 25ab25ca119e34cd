import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { encodeFrame, type HostFrame } from "@pi-claude/wire-protocol";
import type { Platform } from "../process/platform.ts";
import { removeFolder } from "../process/private-folder.ts";
import { type Exit, GRACE_MS, Program, type ProgramOptions } from "../process/program.ts";
import type { Watchdog } from "../process/watchdog.ts";
import { listingFolder, stateLock, unlistProcess } from "./claude-folder.ts";
import { FUSE_ENV } from "./environment.ts";
import { RENEWAL_SECONDS, startKeeper } from "./keeper.ts";
import { RenewalLock } from "./renewal-lock.ts";

/** `"idle"` is between turns, and `"asking"` from the prompt to the end of its turn. */
export type Phase = "starting" | "idle" | "asking";

const POLL_MS = 200;
/** How long a process that is starting may take to finish a write of the CLI's state file. */
const WRITE_MS = 300;

/** The fuse stops a prompt that the CLI has yet to take up, and the interrupt one that waits for the login. */
const STAND_DOWN = [{ subtype: "apply_flag_settings", settings: { env: FUSE_ENV } }, { subtype: "interrupt" }]
  .map((request) => encodeFrame({ type: "control_request", request_id: `pi-${request.subtype}`, request } as HostFrame))
  .join("");

/**
 * One `claude` process and its private folder. Nothing else may end it: a refresh token works once, so a process that
 * is ended while it renews the login signs the user out of Claude Code.
 */
export class ClaudeProcess {
  readonly program: Program;
  /** Resolves when it has ended and its files are gone, or when it has been left to its keeper. Never rejects. */
  readonly released: Promise<void>;
  /** Why it has no keeper, and so was killed as it started. */
  readonly startFailure: Promise<Exit> | undefined;
  /** The id that the CLI gives for itself. */
  reportedPid: number | undefined;
  readonly #platform: Platform;
  readonly #lock: RenewalLock;
  readonly #keeper: Watchdog | undefined;
  readonly #stateLock: string;
  #release = (): void => {};
  #state: "working" | "exiting" | "renewing" = "working";

  constructor(command: string, args: string[], place: ProgramOptions, folder: string, platform: Platform) {
    this.#platform = platform;
    this.#lock = new RenewalLock(place);
    this.#stateLock = stateLock(place);
    const program = new Program(command, args, place, platform);
    const { pid, stdin } = program;
    this.program = program;
    if (pid !== undefined && platform.needsReaper) {
      const [listing, locks] = [listingFolder(place), this.#lock.paths];
      this.#keeper = startKeeper({ pid, stdin, folder, listing, locks, standDown: STAND_DOWN });
    }
    if (this.#keeper?.start.type === "failed") {
      program.kill();
      this.startFailure = this.#keeper.start.code.then((code) => ({ type: "not_started", code }));
    }
    this.released = new Promise((resolve) => {
      this.#release = resolve;
    });
    void program.exited.then(async (exit) => {
      stdin.destroy();
      const killed = pid !== undefined && exit.type === "exited" && exit.signal;
      await Promise.all([removeFolder(folder), killed && unlistProcess(this.reportedPid ?? pid, place)]);
      // Removing a folder takes a descriptor, which this process may lack.
      if (existsSync(folder)) this.#keeper?.tell("end it");
      else this.#keeper?.dismiss();
      this.#release();
    });
  }

  /**
   * Ends it, at once or when it has renewed the login. Only an `idle` process is asked to exit: a busy one lets the
   * model go on after SIGTERM, and may begin a renewal that it will not wait for.
   */
  stop(phase: Phase): void {
    const { program } = this;
    if (!program.running || this.#state === "renewing" || (phase !== "asking" && this.#state === "exiting")) return;
    program.hold(true);
    this.#state = "exiting";
    if (phase === "starting") void this.#killBetweenWrites();
    else if (this.#signalUnlessRenewing(phase === "idle")) void this.#outlastRenewal();
    else if (phase === "idle") setTimeout(() => this.stop("asking"), GRACE_MS).unref();
  }

  /** Killed with the lock on its state file, it would delay the next `claude`, the user's too, by over a second. */
  async #killBetweenWrites(): Promise<void> {
    const end = Date.now() + WRITE_MS;
    while (existsSync(this.#stateLock) && this.program.running && Date.now() < end) await sleep(5);
    this.stop("asking");
  }

  /** Returns whether it may be renewing. It is paused meanwhile, so that it cannot take the lock after we have looked. */
  #signalUnlessRenewing(idle: boolean): boolean {
    const { program } = this;
    const { canPause } = this.#platform;
    if (canPause) program.signal("SIGSTOP");
    const renewal = this.#lock.check(this.reportedPid);
    // One that waits for another's lock is not idle: it renews if the other fails.
    if (renewal !== "maybe_own") program.signal(idle && renewal === "none" ? "SIGTERM" : "SIGKILL");
    if (canPause) program.signal("SIGCONT");
    return renewal === "maybe_own";
  }

  async #outlastRenewal(): Promise<void> {
    const { program } = this;
    this.#state = "renewing";
    await Promise.race([new Promise((resolve) => program.stdin.write(STAND_DOWN, resolve)), sleep(POLL_MS)]);
    if (this.#keeper) {
      this.#keeper.tell("end it");
      program.hold(false);
      return this.#release();
    }
    // Windows ends our children with us, so we stay until the login is safe.
    const end = Date.now() + RENEWAL_SECONDS * 1000;
    while (program.running && Date.now() < end && this.#signalUnlessRenewing(false)) await sleep(POLL_MS);
    program.kill();
  }
}
