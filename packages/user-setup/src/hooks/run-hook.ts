import { basename, resolve } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { type Exit, findProgram, type Supervisor, variable } from "@pi-claude/cli-transport/process";
import { fillVariables } from "../plugins/variables.ts";
import type { Env } from "../setup.ts";
import type { Hook } from "./parse-hooks.ts";

const MAX_OUTPUT_MIB = 16;
const STDERR_KEPT = 2 ** 20;
/** How long a hook's children may go on writing after it has ended. */
const DRAIN_MS = 500;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** `problem` completes a sentence that begins with the hook's name. */
export type Ending =
  | { type: "ended"; code: number | null; stdout: string; stderr: string }
  | { type: "failed"; problem: string }
  | { type: "aborted" };

type Job = Pick<Hook, "command" | "args" | "shell" | "plugin" | "seconds" | "inBackground">;

interface Surroundings {
  supervisor: Supervisor;
  cwd: string;
  env: Env;
  signal?: AbortSignal;
}

/** Runs a hook to its end or its time limit. Whatever it leaves running ends with the supervisor. */
export async function runHook(
  hook: Job,
  input: string,
  { supervisor, cwd, env, signal }: Surroundings,
): Promise<Ending> {
  if (signal?.aborted) return { type: "aborted" };
  const [file, ...args] = commandLine(hook, cwd, env);
  if (!file) return { type: "failed", problem: `did not start: its ${hook.args ? "program" : "shell"} was not found` };
  // A hook may leave a program at work, such as one that plays a sound.
  const program = supervisor.start(file, args, { cwd, env, leavesChildren: true, stderrKept: STDERR_KEPT });
  program.hold(!hook.inBackground);
  program.stdin.end(input);

  let [stdout, size] = ["", 0];
  program.stdout.setEncoding("utf8").on("data", (text: string) => {
    size += text.length;
    if (size <= MAX_OUTPUT_MIB * 2 ** 20) stdout += text;
  });
  const closed = new Promise((done) => program.stdout.once("close", done));
  const timers = new AbortController();
  const wait = (ms: number): Promise<unknown> =>
    sleep(ms, undefined, { signal: timers.signal, ref: !hook.inBackground }).catch(() => {});
  let abort = (): void => {};
  const end = await new Promise<Exit | "late" | "aborted">((done) => {
    void program.exited.then(done);
    void wait(Math.min(hook.seconds * 1000, MAX_TIMER_MS)).then(() => done("late"));
    abort = () => done("aborted");
    signal?.addEventListener("abort", abort);
  });
  signal?.removeEventListener("abort", abort);
  if (typeof end === "string") await program.end();
  else await Promise.race([Promise.all([closed, program.finished]), wait(DRAIN_MS).then(() => setImmediate())]);
  timers.abort();
  program.hold(false);
  program.stdout.removeAllListeners("data").resume();

  if (end === "aborted") return { type: "aborted" };
  if (end === "late") return { type: "failed", problem: `was stopped after ${hook.seconds} s` };
  if (end.type === "not_started") return { type: "failed", problem: `did not start (${end.code})` };
  const isFlood = size > MAX_OUTPUT_MIB * 2 ** 20;
  if (isFlood && end.code !== 2) return { type: "failed", problem: `printed more than ${MAX_OUTPUT_MIB} MiB` };
  return { type: "ended", code: end.code, stdout: isFlood ? "" : stdout, stderr: program.stderr };
}

/** The program, if it is found, and its arguments. */
function commandLine({ command, args, shell, plugin }: Job, cwd: string, env: Env): [string | undefined, ...string[]] {
  if (args) {
    const [name = "", ...rest] = [command, ...args].map((word) =>
      plugin ? fillVariables(word, plugin.forHooks, cwd) : word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => cwd),
    );
    return [findProgram(basename(name) === name ? name : resolve(cwd, name), env), ...rest];
  }
  const posixShell = process.platform === "win32" ? gitBash(env) : "/bin/sh";
  if (shell !== "powershell" && (posixShell || shell === "bash")) return [posixShell, "-c", command];
  return [
    findProgram("pwsh", env) ?? findProgram("powershell", env),
    "-NoProfile",
    "-NonInteractive",
    "-Command",
    // PowerShell has another spelling for a variable of the environment.
    command.replace(/\$\{(?=CLAUDE_PLUGIN_(?:ROOT|DATA)\})/g, "$&env:"),
  ];
}

/** The `bash` on Windows' PATH is often WSL's, which sees other paths. */
function gitBash(env: Env): string | undefined {
  const git = findProgram("git", env);
  const beside = git ? ["../../bin/bash.exe", "../../../bin/bash.exe"].map((path) => resolve(git, path)) : [];
  const named = variable(env, "CLAUDE_CODE_GIT_BASH_PATH", "win32");
  return (named ? [named] : beside).find((path) => findProgram(path, env));
}
