import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { RecordedRequest } from "@pi-claude/model-server";
import type { Sandbox } from "@pi-claude/testbed";

const IDLE = { windowMs: 200, processorMs: 20, tries: 50 };

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** From the last byte of each reply to the last byte of the next request, in milliseconds. */
export function gaps(requests: RecordedRequest[]): number[] {
  return requests.slice(1).map(({ receivedAt }, at) => receivedAt - (requests[at]?.finishedAt ?? Number.NaN));
}

/** The processor time of a process's main thread so far, in milliseconds. */
export function processorMs(pid: number): number {
  return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
}

/** Of all the sandbox's processes, and of their children that have ended. The kernel counts in steps of 10 ms. */
export function sandboxProcessorMs(box: Sandbox): number {
  const ticks = (stat: string): string[] =>
    stat
      .replace(/^.*\) /, "")
      .split(" ")
      .slice(11, 15);
  return 10 * sum(readEach(box, "stat").flatMap(ticks).map(Number));
}

/** Waits for processes that are still starting or ending, which would slow the next contender. */
export async function untilIdle(box: Sandbox): Promise<void> {
  for (let tries = 0; tries < IDLE.tries; tries++) {
    const before = sandboxProcessorMs(box);
    await sleep(IDLE.windowMs);
    if (Math.abs(sandboxProcessorMs(box) - before) <= IDLE.processorMs) return;
  }
}

/** Of all the sandbox's processes. A page that several processes share, such as the CLI's code, is split among them. */
export function memoryMb(box: Sandbox): number {
  return sum(readEach(box, "smaps_rollup").map((file) => Number(/^Pss:\s*(\d+)/m.exec(file)?.[1] ?? 0))) / 1024;
}

function readEach(box: Sandbox, file: string): string[] {
  return box.processes().flatMap(({ pid }) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, "utf8");
    } catch {
      // It has ended since it was listed.
      return [];
    }
  });
}
