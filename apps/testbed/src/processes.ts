import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { until } from "./until.ts";

export interface SandboxProcess {
  pid: number;
  /** The program and its arguments, joined by spaces. */
  command: string;
  rssBytes: number;
}

/** Finds processes by the home folder that they were given, which an orphan keeps. */
export function processesWithHome(home: string): SandboxProcess[] {
  return process.platform === "linux" ? fromProc(`HOME=${home}`) : fromPs(`HOME=${home}`);
}

/** Kills those processes, and any that they start meanwhile. */
export async function killProcessesWithHome(home: string): Promise<void> {
  await until(() => {
    const processes = processesWithHome(home);
    for (const { pid } of processes) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It ended by itself after it was listed.
      }
    }
    return processes.length === 0;
  }, "the sandbox's processes to end");
}

/** A child looks like its parent until it has loaded its own program. It is left out, or the parent would count twice. */
function fromProc(mark: string): SandboxProcess[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const read = (file: string): string => readFileSync(`/proc/${pid}/${file}`, "utf8");
      try {
        if (!read("environ").split("\0").includes(mark)) return [];
        const [status, words] = [read("status"), read("cmdline")];
        if (commandLineOf(/^PPid:\s*(\d+)/m.exec(status)?.[1]) === words) return [];
        const kilobytes = Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0);
        return { pid: Number(pid), command: words.replaceAll("\0", " ").trim(), rssBytes: kilobytes * 1024 };
      } catch {
        // It has just ended, or belongs to another user.
        return [];
      }
    });
}

function commandLineOf(pid: string | undefined): string | undefined {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8");
  } catch {
    return undefined;
  }
}

function fromPs(mark: string): SandboxProcess[] {
  // `-E` appends the environment to the command, so the plain command takes a second listing.
  const marked = new Set(ps("-xwwE").flatMap(({ pid, command }) => (command.split(" ").includes(mark) ? pid : [])));
  return ps("-xww").filter(({ pid }) => marked.has(pid));
}

function ps(flags: string): SandboxProcess[] {
  const listing = execFileSync("/bin/ps", [flags, "-o", "pid=,rss=,command="], {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  return [...listing.matchAll(/^\s*(\d+)\s+(\d+)\s+(.*)$/gm)].map(([, pid, kilobytes, command = ""]) => ({
    pid: Number(pid),
    command,
    rssBytes: Number(kilobytes) * 1024,
  }));
}
