import type { SpawnOptions } from "node:child_process";
import treeKill from "tree-kill";

/** How a program is started so that its whole tree can be ended later. */
export interface Platform {
  spawnOptions: SpawnOptions;
  /** `alive` says whether the program itself still runs. */
  signalTree(pid: number, signal: NodeJS.Signals, alive: boolean): void;
  /** Whether children outlive a parent that is killed. Node on Windows keeps them in a job that ends with it. */
  needsReaper: boolean;
  /** Whether it has SIGSTOP and SIGCONT. */
  canPause: boolean;
}

export function platformOf(name: NodeJS.Platform, killTree: typeof treeKill = treeKill): Platform {
  if (name === "win32") {
    return {
      // `detached` would open a console window.
      spawnOptions: { windowsHide: true },
      // Windows finds a tree through its root, and reuses the id of one that has ended.
      signalTree: (pid, signal, alive) => alive && killTree(pid, signal, () => {}),
      needsReaper: false,
      canPause: false,
    };
  }
  // A group of its own takes one system call to end, orphans included, and Ctrl+C in pi's terminal misses it.
  return { spawnOptions: { detached: true }, signalTree: signalGroup, needsReaper: true, canPause: true };
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // The group is empty.
  }
}
