import { tmpdir } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { redact } from "@pi-claude/pi-stream/redact";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { usualPlaces } from "../process/find-program.ts";
import type { Exit } from "../process/program.ts";
import type { Launch } from "./describe-launch.ts";

/** No process started, for a reason that may pass in a few seconds. */
export class StartError extends ClaudeError {}

const FEWER = "lower cli.maxProcesses";
const SHORTAGES: Record<string, string | undefined> = {
  EMFILE: `this process has run out of file descriptors (EMFILE). Raise "ulimit -n", or ${FEWER}.`,
  ENFILE: `the system has run out of file descriptors (ENFILE). Close other programs, or ${FEWER}.`,
  EAGAIN: `the system allows no more processes (EAGAIN). Raise "ulimit -u", or ${FEWER}.`,
  ENOMEM: `the system has run out of memory (ENOMEM). Close other programs, or ${FEWER}.`,
};

export function missingCli(command: string): ClaudeError {
  return new StartError(
    "cli_missing",
    `Cannot find the claude program ("${command}").${usualPlaces(command)} Install Claude Code, or give its path in cli.command or PI_CLAUDE_COMMAND.`,
  );
}

/** The error for a system's code, such as `EMFILE`, that says that something has run out. */
export function shortage(code = ""): ClaudeError | undefined {
  const reason = SHORTAGES[code];
  return reason === undefined
    ? undefined
    : new StartError("out_of_resources", `Cannot start the claude program: ${reason}`);
}

/** Why the system did not start the program. */
export function spawnError(code: string | undefined, { command, cwd }: Launch): ClaudeError {
  const message = `Cannot start the claude program ("${command}") in ${cwd}: ${code}. Check that it runs there in a terminal.`;
  // An update removes the file, and then writes it.
  const Kind = code === "ENOENT" || code === "ETXTBSY" ? StartError : ClaudeError;
  return shortage(code) ?? new Kind("cli_unusable", message);
}

/** Why the files of a process could not be written. */
export function filesError(thrown: unknown): ClaudeError {
  const { code, syscall } = thrown as NodeJS.ErrnoException;
  if (syscall === undefined) return ClaudeError.from(thrown);
  const folder = `the temporary folder ${tmpdir()}`;
  if (code === "ENOSPC" || code === "EDQUOT") {
    const remedy = "Make room there, or set TMPDIR to another.";
    return new StartError(
      "out_of_resources",
      `Cannot start the claude program: ${folder} is full (${code}). ${remedy}`,
    );
  }
  return (
    shortage(code) ?? new ClaudeError("cli_unusable", `Cannot write in ${folder} (${code}). Set TMPDIR to another.`)
  );
}

const SHOWN_STDERR = 400;

/** The CLI does not know one of our flags, or has turned down a control request. */
export class RefusalError extends ClaudeError {
  /** Such as "the flag --tools". */
  readonly refused: string;

  constructor(refused: string) {
    super("cli_unusable", `The claude program does not take ${refused}.`);
    this.refused = refused;
  }
}

/** Why a process stopped talking. Without `exit`, it closed a pipe and lived on. */
export function exitError(exit: Exit | undefined, stderr: string, launch: Launch): ClaudeError {
  if (exit?.type === "not_started") return spawnError(exit.code, launch);
  const said = stripVTControlCharacters(redact(stderr, { env: launch.inheritedEnv }))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(-SHOWN_STDERR);
  const flag = /(?:unknown option|error: option)\W*?(--?\w[\w-]*)/i.exec(said)?.[1];
  if (flag) return new RefusalError(`the flag ${flag}`);
  // The CLI has our limits, and can run into them itself.
  const lack = shortage(/\bE(?:MFILE|NFILE|NOMEM)\b/.exec(said)?.[0]);
  if (lack) return lack;
  const how = exit ? `ended (${exit.signal ?? `exit code ${exit.code}`})` : "closed a pipe";
  const advice = "If this repeats, run /claude doctor.";
  const headline = `The claude program ${how} too early.`;
  return new ClaudeError("crashed", `${headline} ${advice}${said && ` It said: ${said}`}`, headline);
}
