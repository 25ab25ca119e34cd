import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { until } from "@pi-claude/testbed";

const START_MS = 90_000;

/** Waits until a server that was just started is ready. If it ends first, the error holds what it printed. */
export async function whenReady(
  name: string,
  child: ChildProcessWithoutNullStreams,
  isReady: (output: string) => boolean | Promise<boolean>,
): Promise<void> {
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      output += chunk;
    });
  }
  const hasEnded = (): boolean => child.exitCode !== null || child.signalCode !== null;
  await until(() => hasEnded() || isReady(output), `${name} to start`, START_MS);
  if (hasEnded()) throw new Error(`${name} ended as it started:\n${output}`);
}
