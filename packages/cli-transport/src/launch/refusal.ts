// A CLI that does not know a flag or a control request may be too old, or too new.
import { tmpdir } from "node:os";
import { text } from "node:stream/consumers";
import { anySignal } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { findClaude } from "../process/find-program.ts";
import { Supervisor } from "../process/supervisor.ts";
import { isBefore, nameOf, TESTED_VERSION, wayOut } from "../version.ts";
import type { Launch } from "./describe-launch.ts";
import type { RefusalError } from "./process-errors.ts";

const OLDEST_VERSION = "2.1.100";
const VERSION_MS = 10_000;

/** For a CLI that has refused a flag of real turns, and then named its version as it took labelled text. */
export function textNotice(refused: string, version: string | undefined): string {
  const cause = isBefore(version, TESTED_VERSION)
    ? "is too old to take history as real turns"
    : `does not take ${refused}`;
  return `${nameOf(version)} ${cause}, so it gets labelled text, without earlier thinking. ${wayOut(version)}`;
}

/** For a refusal that leaves no way to make the request. */
export async function explainRefusal({ refused }: RefusalError, launch: Launch): Promise<ClaudeError> {
  const version = await askVersion(launch);
  const problem = `${nameOf(version)} does not take ${refused}, which pi-claude needs.`;
  if (version === undefined) return new ClaudeError("cli_unusable", `${problem} Check that it is Claude Code.`);
  const age = isBefore(version, OLDEST_VERSION) ? ` It is older than ${OLDEST_VERSION}.` : "";
  return new ClaudeError("cli_unusable", `${problem}${age} ${wayOut(version)}`);
}

export async function askVersion(
  { command, inheritedEnv: env }: Pick<Launch, "command" | "inheritedEnv">,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const supervisor = new Supervisor({ signal: anySignal(signal, AbortSignal.timeout(VERSION_MS)) });
  const path = findClaude(command, env);
  const printed =
    path && (await text(supervisor.start(path, ["--version"], { cwd: tmpdir(), env }).stdout).catch(() => ""));
  await supervisor.close();
  return /\b\d+\.\d+\.\d+\b/.exec(printed ?? "")?.[0];
}
