import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "@pi-claude/testbed";

/** What every use of the CLI leaves in its own folder. */
const CLI_KEEPS = /^home\/\.claude\/(?:\.credentials\.json$|\.last-cleanup$|backups\/|plugins\/)/;
/** A process that renews the login may outlive its pi by a minute. */
const WAIT_SECONDS = 90;

/** The processes and files that outlast every pi of the sandbox. */
export async function leftovers(box: Sandbox): Promise<{ processes: string[]; files: string[] }> {
  for (let waited = 0; waited < WAIT_SECONDS && box.processes().length > 0; waited++) await sleep(1000);
  const files = [...filesUnder(box.tmp), ...filesUnder(join(box.home, ".claude"))];
  return {
    processes: box.processes().map(({ command }) => command.slice(0, 100)),
    files: files.map((file) => relative(join(box.home, ".."), file)).filter((file) => !CLI_KEEPS.test(file)),
  };
}

/** Links are not followed. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? path : [];
  });
}
