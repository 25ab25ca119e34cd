import {
  accessSync,
  constants,
  readFileSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import type { ProgramOptions } from "../process/program.ts";
import { type CliPlace, folderOfProcess, withAccountFolder } from "./claude-folder.ts";

/** `"maybe_own"` unless the lock is known to be another process's. */
export type Renewal = "none" | "foreign" | "maybe_own";

/** The holder touches its lock every five seconds. */
const STALE_MS = 20_000;
/** Room for the login, and for the other files that the CLI writes as it starts. */
const PROBE_BYTES = 256 * 1024;

/**
 * Why the CLI could not store a login just now, if it could not. It renews one that is due as it starts, and a refresh
 * token works once. So no process may start then that the user has not asked for.
 * @internal
 */
export function cannotSaveLogin({ settings = {}, env, cwd }: CliPlace): string | undefined {
  const folder = loginFolder({ env: withAccountFolder(env, settings), cwd });
  // Only a write finds a quota.
  const probe = join(folder, `.pi-claude-${process.pid}`);
  try {
    writeFileSync(probe, Buffer.alloc(PROBE_BYTES), { mode: 0o600 });
    // A container may be given that one file, read-only. This asks for its permissions, and reads nothing.
    accessSync(join(folder, ".credentials.json"), constants.W_OK);
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // The CLI makes the folder at its first start, and the file at a login.
    return code === "ENOENT" ? undefined : `The claude program cannot write in ${folder} (${code}).`;
  } finally {
    attempt(() => rmSync(probe));
  }
}

function loginFolder(place: ProgramOptions): string {
  const moved = place.env.CLAUDE_SECURESTORAGE_CONFIG_DIR;
  return moved ? resolve(place.cwd, moved) : folderOfProcess(place).path;
}

/** The lock that the CLI holds while it renews the login. It says who renews, and holds no credential. */
export class RenewalLock {
  /** That of current versions, and that of older ones. Both are folders. */
  readonly paths: [current: string, older: string];
  /** When each lock that was there before the process last changed. Two locks can share an `mtime`, which is rounded. */
  readonly #earlier: (number | undefined)[];

  /** Make it before the process starts. */
  constructor(place: ProgramOptions) {
    const given = loginFolder(place);
    const folder = attempt(() => realpathSync(given)) ?? given;
    this.paths = [join(folder, ".oauth_refresh.lock"), `${folder}.lock`];
    this.#earlier = this.#locks().map((lock) => lock?.ctimeMs);
  }

  /** `pid` is the id that the CLI gave in its handshake. Behind a wrapper it is not that of our child. */
  check(pid: number | undefined): Renewal {
    const locks = this.#locks();
    const holder = locks[0] && this.#holder(locks[0]);
    // After a suspend, a lock that is in use looks stale until its holder next touches it.
    if (pid !== undefined && holder === pid) return "maybe_own";
    // A lock that was left before the clock went back is dated ahead, and nobody touches that either.
    const live = locks.filter((lock) => lock && Math.abs(Date.now() - lock.mtimeMs) < STALE_MS);
    if (live.length === 0) return "none";
    if (live.every((lock) => this.#earlier.includes(lock?.ctimeMs))) return "foreign";
    return pid !== undefined && holder !== undefined ? "foreign" : "maybe_own";
  }

  #locks(): (Stats | undefined)[] {
    return this.paths.map((path) => attempt(() => statSync(path, { throwIfNoEntry: false })));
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
