// Versions 2.1.285 to 2.1.349 describe the machine to the model, with orders of their own, and have no switch
// against it. They say nothing if the transcript shows that they have described this same machine before.
import { readFileSync } from "node:fs";
import { release, type as systemName } from "node:os";
import { dirname, join } from "node:path";
import type { TranscriptEntry } from "@pi-claude/wire-protocol";
import type { Env } from "../process/find-program.ts";

/** A transcript line with that description, as the CLI would work it out. Its text is blank, so these versions do not send it. */
export function environmentLine(cwd: string, { SHELL = "" }: Env): TranscriptEntry {
  const git = gitEntry(cwd);
  const snapshot = {
    workingDirectory: cwd,
    isWorktree: git?.includes("/worktrees/") === true,
    isGitRepo: git !== undefined,
    additionalWorkingDirectories: [],
    platform: process.platform,
    shell: SHELL.includes("zsh") ? "zsh" : "bash",
    osVersion: `${systemName()} ${release()}`,
  };
  return { type: "attachment", attachment: { type: "environment", snapshot }, rendered: [{ content: " " }] };
}

/** These versions differ in what they call any other shell than bash and zsh. None is run, so bash will do. */
export function shellEnv({ SHELL = "" }: Env): Record<string, string> {
  return /bash|zsh/.test(SHELL) || process.platform === "win32" ? {} : { SHELL: "/bin/bash" };
}

/** Whether this note sends the CLI's own description. With the switch, later versions write one that has no text. */
export function describesMachine({ attachment, rendered }: TranscriptEntry): boolean {
  return (
    (attachment as { type?: string } | undefined)?.type === "environment" &&
    /# Environment/.test(JSON.stringify(rendered ?? ""))
  );
}

/** The text of the nearest `.git`. In a worktree it is a file that names a folder, and elsewhere mostly a folder. */
function gitEntry(folder: string): string | undefined {
  try {
    return readFileSync(join(folder, ".git"), "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EISDIR") return "";
    return dirname(folder) === folder ? undefined : gitEntry(dirname(folder));
  }
}
