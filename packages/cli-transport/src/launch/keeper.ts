import type { Writable } from "node:stream";
import { Watchdog } from "../process/watchdog.ts";

/** The longest that a process is left to renew the login. The CLI gives up sooner. */
export const RENEWAL_SECONDS = 45;

// The steps are those of `ClaudeProcess`. Where `sleep` takes no fraction, the script waits whole seconds.
const SCRIPT = `
pid=$1 folder=$2 listing=$3 lock=$4 older=$5
live() { [ -d "$1" ] && [ -z "$(find "$1" -prune -mmin +1)" ]; }
read -r _ || { printf %s "$6" >&3 & }
end=$(($(date +%s) + ${RENEWAL_SECONDS}))
while kill -s STOP -- "-$pid" && { live "$lock" || live "$older"; } && [ "$(date +%s)" -lt "$end" ]; do
  kill -s CONT -- "-$pid"
  sleep 0.2 || sleep 1
done
kill -s KILL -- "-$pid"
rm -rf -- "$folder" "$listing/$pid".*
`;

interface Kept {
  pid: number;
  stdin: Writable;
  /** Its private folder, and the folder in which the CLI lists it. */
  folder: string;
  listing: string;
  locks: [string, string];
  /** What makes it ask no model. */
  standDown: string;
}

/**
 * A shell that ends one `claude` process and removes its files, but not while it renews the login. It acts when it is
 * told a line, or when this process is gone. It holds a copy of the CLI's input, since the CLI exits two seconds after
 * that closes, renewal or not.
 */
export function startKeeper({ pid, stdin, folder, listing, locks, standDown }: Kept): Watchdog {
  const args = ["pi-claude-keeper", String(pid), folder, listing, ...locks, standDown];
  const keeper = new Watchdog(SCRIPT, args, stdin);
  // A runtime that cannot pass a pipe on still gets its processes ended.
  return keeper.start.type === "started" ? keeper : new Watchdog(SCRIPT, args);
}
