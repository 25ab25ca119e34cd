import type { Writable } from "node:stream";
import { hold, type Started, startChild } from "./start-child.ts";

/**
 * A small shell that outlives this process, to clean up after it. Its script reads a pipe from us, which closes
 * however this process ends, SIGKILL included.
 */
export class Watchdog {
  readonly start: Started;

  /** `args` start with the name that `ps` shows. The script gets a copy of `pipe` as its descriptor 3. */
  constructor(script: string, args: string[], pipe?: Writable) {
    const { PATH, HOME } = process.env;
    this.start = startChild("/bin/sh", ["-c", script, ...args], {
      cwd: "/",
      env: { PATH, HOME },
      detached: true,
      stdio: ["pipe", "ignore", "ignore", ...(pipe ? [pipe] : [])],
    });
    if (this.start.type === "started") hold([this.start.child, this.start.child.stdin], false);
  }

  tell(line: string): void {
    if (this.start.type === "started") this.start.child.stdin?.write(`${line}\n`);
  }

  /** Ends the shell before its script can act. */
  dismiss(): void {
    if (this.start.type !== "started") return;
    this.start.child.kill("SIGKILL");
    this.start.child.stdin?.destroy();
  }
}

// Each line replaces the list of process groups.
const REAPER = `
while read -r line; do groups=$line; done
if [ -n "$groups" ]; then
  for group in $groups; do kill -s TERM -- "-$group"; done
  sleep 1
  for group in $groups; do kill -s KILL -- "-$group"; done
fi
if [ -n "$1" ]; then rm -rf -- "$1"; fi
`;

/** Once this process is gone, ends the process groups that it was last told of, and removes `folder`. */
export function startReaper(folder = ""): Watchdog {
  return new Watchdog(REAPER, ["pi-claude-reaper", folder]);
}
