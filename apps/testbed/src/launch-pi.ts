import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { type Host, REPO_ROOT } from "./hosts.ts";
import type { PiEvent } from "./pi-event.ts";
import type { Sandbox } from "./sandbox.ts";
import type { EnvChanges } from "./sealed-env.ts";

export interface PiOptions {
  /** In place of the default, which is this repository. */
  extensions?: string[];
  /** Default `claude`; `null` leaves the flag out. */
  provider?: string | null;
  /** Default `claude-sonnet-4-6`; `null` leaves the flag out. */
  model?: string | null;
  args?: string[];
  env?: EnvChanges;
  cwd?: string;
  /** The limit on each wait. */
  timeoutMs?: number;
  /** Sees each event as it arrives. */
  onEvent?: (event: PiEvent) => void;
}

/** It only catches a hang. It is under a test's own limit, so that the error can show pi's last events. */
export const DEFAULT_TIMEOUT_MS = 110_000;

export function launchPi(box: Sandbox, host: Host, args: string[], options: PiOptions): ChildProcessWithoutNullStreams {
  const child = box.spawn(host.node, [...piArguments(host, options), ...args], options);
  // A write to a pi that has died fails here, but it is the exit that explains why.
  child.stdin.on("error", () => {});
  return child;
}

/** What follows the name of the host's runtime on the command line. */
export function piArguments(host: Host, options: PiOptions): string[] {
  const { extensions = [REPO_ROOT], provider = "claude", model = "claude-sonnet-4-6", args = [] } = options;
  return [
    host.entry,
    ...extensions.flatMap((path) => ["-e", path]),
    ...(provider ? ["--provider", provider] : []),
    ...(model ? ["--model", model] : []),
    ...args,
  ];
}
