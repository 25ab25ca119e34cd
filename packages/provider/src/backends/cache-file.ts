// Files in pi's agent folder that hold only what can be learned again.
import { readFileSync, renameSync, writeFileSync } from "node:fs";

/** The fields of a cache, unchecked. One that is missing, damaged or of another version is empty, and fills again. */
export function readCache(path: string): Record<string, unknown> {
  try {
    const { version, ...fields } = JSON.parse(readFileSync(path, "utf8"));
    return version === 1 ? fields : {};
  } catch {
    return {};
  }
}

/** Returns whether it was written. */
export function writeCache(path: string, fields: object): boolean {
  try {
    // Another pi may be reading it.
    writeFileSync(`${path}.${process.pid}`, JSON.stringify({ version: 1, ...fields }));
    renameSync(`${path}.${process.pid}`, path);
    return true;
  } catch {
    // In a read-only agent folder, what was learned lasts for this session.
    return false;
  }
}
