import { readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ProgramOptions } from "../process/program.ts";
import { folderOfProcess } from "./claude-folder.ts";

/** `"maybe_own"` unless the lock is known to be another process's. */
export type Renewal = "none" | "foreign" | "maybe_own";

/** The holder touches its lock every five seconds. */
const STALE_MS = 20_000;

/** The lock that the CLI holds while it renews the login. It says who renews, and holds no credential. */
export class RenewalLock {
  /** That of current versions, and that of older ones. Both are folders. */
  readonly paths: [current: string, older: string];

  constructor(place: ProgramOptions) {
    const moved = place.env.CLAUDE_SECURESTORAGE_CONFIG_DIR;
    const given = moved ? resolve(place.cwd, moved) : folderOfProcess(place).path;
    const folder = attempt(() => realpathSync(given)) ?? given;
    this.paths = [join(folder, ".oauth_refresh.lock"), `${folder}.lock`];
  }

  /** `pid` is the id that the CLI gave in its handshake. Behind a wrapper it is not that of our child. */
  check(pid: number | undefined): Renewal {
    const [current, older] = this.paths.map((path) => attempt(() => statSync(path, { throwIfNoEntry: false })));
    const holder = current && this.#holder(current);
    // After a suspend, a lock that is in use looks stale until its holder next touches it.
    if (pid !== undefined && holder === pid) return "maybe_own";
    if (![current, older].some((lock) => lock && Date.now() - lock.mtimeMs < STALE_MS)) return "none";
    return pid !== undefined && holder !== undefined ? "foreign" : "maybe_own";
  }

  /** The file beside the lock is written after it, and can be left over from an earlier one. */
  #holder(lock: Stats): number | undefined {
    const owner = attempt(() => JSON.parse(readFileSync(`${this.paths[0]}.owner`, "utf8")));
    const current = lock.birthtimeMs > 0 && Math.abs(owner?.lockBirthtimeMs - lock.birthtimeMs) < 1;
    return current && typeof owner.pid === "number" ? owner.pid : undefined;
  }
}

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
