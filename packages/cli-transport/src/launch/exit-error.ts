import { stripVTControlCharacters } from "node:util";
import { redact } from "@pi-claude/pi-stream/redact";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { Exit } from "../process/program.ts";
import type { Launch } from "./describe-launch.ts";
import { shortage, spawnError } from "./start-error.ts";

const SHOWN_STDERR = 400;

/** The CLI does not know one of our flags. */
export class OldCliError extends ClaudeError {
  constructor(said: string) {
    const headline = 'The claude program is older than 2.1.100. Run "claude update".';
    super("cli_unusable", `${headline} It said: ${said}`, headline);
  }
}

/** Why a process stopped talking. Without `exit`, it closed a pipe and lived on. */
export function exitError(exit: Exit | undefined, stderr: string, launch: Launch): ClaudeError {
  if (exit?.type === "not_started") return spawnError(exit.code, launch);
  const said = stripVTControlCharacters(redact(stderr, { env: launch.inheritedEnv }))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(-SHOWN_STDERR);
  if (/unknown option/i.test(said)) return new OldCliError(said);
  // The CLI has our limits, and can run into them itself.
  const lack = shortage(/\bE(?:MFILE|NFILE|NOMEM)\b/.exec(said)?.[0]);
  if (lack) return lack;
  const how = exit ? `ended (${exit.signal ?? `exit code ${exit.code}`})` : "closed a pipe";
  const advice = "If this repeats, run /claude doctor.";
  const headline = `The claude program ${how} too early.`;
  return new ClaudeError("crashed", `${headline} ${advice}${said && ` It said: ${said}`}`, headline);
}
