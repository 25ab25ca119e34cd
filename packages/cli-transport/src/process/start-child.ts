import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";

export type Started =
  | { type: "started"; child: ChildProcess; pid: number }
  /** `code` is the system's, such as `EMFILE`, or else a reason in words. It never rejects. */
  | { type: "failed"; code: Promise<string | undefined> };

/** Node throws some failures and emits others, and leaves a child without pipes when it runs out of descriptors. */
export function startChild(command: string, args: string[], options: SpawnOptions): Started {
  let child: ChildProcess;
  try {
    child = spawn(command, args, options);
  } catch (error) {
    return notStarted((error as NodeJS.ErrnoException).code);
  }
  const code = new Promise<string | undefined>((resolve) => {
    child.on("error", (error: NodeJS.ErrnoException) => resolve(error.code));
  });
  // A broken pipe reaches the callback of the write that met it, or ends the read.
  for (const pipe of child.stdio ?? []) pipe?.on("error", () => {});
  if (child.pid !== undefined) return { type: "started", child, pid: child.pid };
  for (const pipe of child.stdio ?? []) pipe?.destroy();
  return { type: "failed", code };
}

export function notStarted(code: string | undefined): Started {
  return { type: "failed", code: Promise.resolve(code) };
}

interface Handle {
  ref?(): unknown;
  unref?(): unknown;
}

/** Sets whether children and their pipes keep this process alive. On Bun a child's stdin never does, and has no `ref`. */
export function hold(handles: (object | null | undefined)[], held: boolean): void {
  for (const handle of handles as (Handle | null | undefined)[]) handle?.[held ? "ref" : "unref"]?.();
}
