import { existsSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { findClaude } from "../process/find-program.ts";
import { platformOf } from "../process/platform.ts";
import { makePrivateFolder, removeFolder } from "../process/private-folder.ts";
import type { ProgramOptions } from "../process/program.ts";
import { ClaudeProcess } from "./claude-process.ts";
import { ControlChannel } from "./control-channel.ts";
import { flagSettings, type Launch } from "./describe-launch.ts";
import { filesError, missingCli } from "./process-errors.ts";
import { outputCapEnv } from "./request-env.ts";

export interface Start {
  launch: Launch;
  /** What the process loads before it is asked anything. */
  entries: Entry[];
  maxTokens: number;
  /** A UUID. */
  sessionId: string;
}

const PROMPT_FLAG = { pi: "--system-prompt-file", append: "--append-system-prompt-file" };

/** Starts a process whose files are private, and are removed when it ends. */
export function spawnClaude({ launch, entries, maxTokens, sessionId }: Start): ControlChannel {
  const command = findClaude(launch.command, launch.inheritedEnv);
  if (!command) throw missingCli(launch.command);
  let made: string | undefined;
  try {
    const folder = makePrivateFolder();
    made = folder;
    const write = (name: string, text: string): string => {
      writeFileSync(join(folder, name), text, { mode: 0o600 });
      return join(folder, name);
    };
    const env = { ...launch.controlEnv, ...outputCapEnv(maxTokens), CLAUDE_CODE_TMPDIR: folder };
    const args = [...launch.args, "--settings", write("settings.json", JSON.stringify(flagSettings(env, launch)))];
    // In a file, since arguments are public and limited in size, and older CLIs ignore a prompt in `initialize`.
    if (launch.mode !== "claude") args.push(PROMPT_FLAG[launch.mode], write("prompt.txt", launch.prompt));
    const transcript = formOf(launch).transcript?.(entries, sessionId, launch.model, launch.unsent);
    if (transcript) {
      const { text, lastId } = transcript;
      // Under any other name the CLI copies the file, and mirrors the whole history back.
      args.push("--resume", write(`${sessionId}.jsonl`, text), "--resume-session-at", lastId);
    }
    const place = existingPlace({ cwd: launch.cwd, env: { ...launch.inheritedEnv, ...env } });
    const started = new ClaudeProcess(command, args, place, folder, platformOf(process.platform));
    return new ControlChannel(started, launch, env, entries.length);
  } catch (error) {
    if (made) void removeFolder(made);
    throw filesError(error);
  }
}

/** The working folder can be deleted under pi, as a worktree is. The CLI runs no tool, so the nearest one above will do. */
function existingPlace({ cwd, env }: ProgramOptions): ProgramOptions {
  // The last dot holds only in a folder, and not in a file that has taken its place.
  if (existsSync(`${cwd}/.`) || dirname(cwd) === cwd) return { cwd, env };
  // From another folder, a relative path would select another account.
  const account = env.CLAUDE_CONFIG_DIR;
  const anchored = account && !isAbsolute(account) && { CLAUDE_CONFIG_DIR: resolve(cwd, account) };
  return existingPlace({ cwd: dirname(cwd), env: { ...env, ...anchored } });
}
