import { Watchdog } from "./watchdog.ts";

// Each line replaces the list of process groups.
const SCRIPT = `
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
  return new Watchdog(SCRIPT, ["pi-claude-reaper", folder]);
}
