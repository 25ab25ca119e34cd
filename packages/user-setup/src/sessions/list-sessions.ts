import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { sameFolder } from "@pi-claude/cli-transport/process";
import { realPathOf } from "../files/folders.ts";
import { isNameFor, projectNameOf } from "../files/project-names.ts";
import { readText } from "../files/text.ts";
import { describeSession } from "./describe-session.ts";

/** A session that Claude Code has stored. */
export interface StoredSession {
  id: string;
  path: string;
  /** One line of text from the file, which may hold any character. */
  title: string;
  changedAt: Date;
  bytes: number;
}

interface ListOptions {
  /** Only sessions whose id starts so. No other file is opened. */
  idStart?: string;
  /** The name that the user gave this project's folder in `projects`, if any. */
  projectName?: string;
}

/** In between, pi can draw and take keys. */
const FILES_PER_TURN = 100;

/** The sessions that `claude --continue` chooses from in `cwd`, newest first. `configDir` is usually `~/.claude`. */
export async function listSessions(
  configDir: string,
  cwd: string,
  { idStart = "", projectName }: ListOptions = {},
): Promise<StoredSession[]> {
  const folder = realPathOf(cwd);
  const projects = join(configDir, "projects");
  const own = projectName ? [projectName] : (await namesIn(projects)).filter((name) => isNameFor(folder, name));
  const names = new Set([...own, ...own.flatMap((name) => aliasesIn(join(projects, name)))]);
  const isWanted = (file: string): boolean =>
    /^[\da-f-]{36}\.jsonl$/i.test(file) && file.toLowerCase().startsWith(idStart.toLowerCase());
  const sessions: StoredSession[] = [];
  for (const name of names) {
    const files = (await namesIn(join(projects, name))).filter(isWanted);
    const isShared = !projectName && own.includes(name);
    for (const [at, file] of files.entries()) {
      if (at % FILES_PER_TURN === 0) await setImmediate();
      const path = join(projects, name, file);
      const { cwd: ranIn, ...facts } = describeSession(path);
      if (isShared && ranIn && isOfAnother(ranIn, folder, name)) continue;
      sessions.push({ id: basename(file, ".jsonl"), path, ...facts });
    }
  }
  return sessions.sort((a, b) => b.changedAt.getTime() - a.changedAt.getTime() || a.id.localeCompare(b.id));
}

/**
 * "/work/a-b" and "/work/a/b" get the same name, and long paths the same start of one. A session of a folder with quite
 * another name, or of one that is gone, has been moved here.
 */
function isOfAnother(ranIn: string, folder: string, name: string): boolean {
  if (sameFolder(ranIn, folder) || !isNameFor(ranIn, name)) return false;
  return existsSync(ranIn) ? !sameFolder(realPathOf(ranIn), folder) : name !== projectNameOf(folder);
}

/** Claude Code notes here the other folders of `projects` whose sessions also belong to this one. */
function aliasesIn(project: string): string[] {
  const file = readText(join(project, ".session-aliases"));
  const paths = file.type === "text" ? file.text.split("\n") : [];
  return paths.filter((path) => sameFolder(dirname(path), dirname(project))).map((path) => basename(path));
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw error;
  });
}
