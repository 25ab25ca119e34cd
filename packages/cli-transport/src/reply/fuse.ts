// The CLI follows a cut-off or empty reply with a request of its own within milliseconds. So a "fuse" is set beforehand:
// a limit on the size of a request, so low that it refuses to send another.
import type { Entry } from "../history/entries.ts";
import type { ContextUsage } from "../history/tally.ts";
import { FUSE_ENV } from "../launch/environment.ts";

/**
 * When the fuse is set: `"early"` as the CLI announces the first request, or `"late"` when the reply starts. `"sized"`
 * is late too, with `sizedFuse` in place until then. With `"none"`, the process is killed at such a reply.
 */
export type Fuse = "early" | "sized" | "late" | "none";

/** More than the CLI's notes add to a first request, and less than its own prompt adds to a second. */
const ROOM = 3000;

/**
 * A limit just above the CLI's estimate of the first request, which leaves out its own prompt. It measures a second one
 * by what the first has really used, that prompt included. So this holds even while pi is stopped with Ctrl+Z.
 */
export function sizedFuse(entries: Entry[], { memoryFiles = [] }: ContextUsage = {}): Record<string, string> {
  const limit = memoryFiles.reduce(
    (sum, { tokens }) => sum + tokens,
    Math.round(Buffer.byteLength(JSON.stringify(entries)) / 4) + ROOM,
  );
  return Object.fromEntries(Object.keys(FUSE_ENV).map((name) => [name, String(limit)]));
}
