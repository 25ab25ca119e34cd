import { existsSync, mkdtempSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const NAME = /^pi-claude-(\d+)-\w{6}$/;
const RETRY = { everyMs: 200, forMs: 60_000 };

/** Readable by its owner alone, and named after this process so that a later one can tell when it is abandoned. */
export function makePrivateFolder(): string {
  return mkdtempSync(resolve(tmpdir(), `pi-claude-${process.pid}-`));
}

/** Never rejects. It takes a descriptor, so a failure is tried again in the background, and then left for a sweep. */
export function removeFolder(path: string): Promise<void> {
  return removeBy(path, Date.now() + RETRY.forMs);
}

async function removeBy(path: string, end: number): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  if (existsSync(path) && Date.now() < end) setTimeout(() => void removeBy(path, end), RETRY.everyMs).unref();
}

/** Removes the private folders of processes that are gone, as after a power cut. Never rejects. */
export async function sweepAbandonedFolders(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const pid = Number(NAME.exec(name)?.[1]);
    if (!pid || isAlive(pid)) continue;
    const path = join(tmpdir(), name);
    const info = await lstat(path).catch(() => undefined);
    if (info?.isDirectory() && info.uid === (process.getuid?.() ?? info.uid)) await removeFolder(path);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
