import { open, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { sameFolder } from "@pi-claude/cli-transport/process";
import { realPathOf } from "../files/folders.ts";
import { isNameFor } from "../files/project-names.ts";
import { textOf } from "../files/text.ts";
import { convertContent, type Line, parseLine } from "./read-session.ts";

/** A session that Claude Code has stored. */
export interface StoredSession {
  id: string;
  path: string;
  /** One line of text from the file, which may hold any character. */
  title: string;
  changedAt: Date;
  bytes: number;
}

/** Titles are near the start or the end of a file, so only this much of each is read. */
const EDGE_BYTES = 128 * 1024;
const TITLE_LENGTH = 60;

/** The sessions that Claude Code ran in `cwd`, newest first. `configDir` is its folder, usually `~/.claude`. */
export async function listSessions(configDir: string, cwd: string): Promise<StoredSession[]> {
  const folder = realPathOf(cwd);
  const projects = join(configDir, "projects");
  const sessions: StoredSession[] = [];
  for (const project of (await namesIn(projects)).filter((name) => isNameFor(folder, name))) {
    for (const file of await namesIn(join(projects, project))) {
      if (!/^[\da-f-]{36}\.jsonl$/i.test(file)) continue;
      const path = join(projects, project, file);
      const session = await describe(path, folder).catch(({ code }: NodeJS.ErrnoException) => ({
        id: basename(path, ".jsonl"),
        path,
        title: `Cannot be read (${code})`,
        changedAt: new Date(0),
        bytes: 0,
      }));
      if (session) sessions.push(session);
    }
  }
  return sessions.sort((a, b) => b.changedAt.getTime() - a.changedAt.getTime());
}

async function describe(path: string, folder: string): Promise<StoredSession | undefined> {
  const file = await open(path);
  try {
    const { size, mtime } = await file.stat();
    const linesAt = async (position: number): Promise<Line[]> => {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(EDGE_BYTES), 0, EDGE_BYTES, position);
      const texts = buffer.toString("utf8", 0, bytesRead).split("\n");
      return texts.flatMap((text) => parseLine(text.trim()) ?? []);
    };
    const head = await linesAt(0);
    // "/work/a-b" and "/work/a/b" get the same folder name.
    if (!sameFolder(String(head.find(({ cwd }) => cwd)?.cwd ?? folder), folder)) return undefined;
    const lines = size > EDGE_BYTES ? [...head, ...(await linesAt(size - EDGE_BYTES))] : head;
    return { id: basename(path, ".jsonl"), path, title: titleOf(lines), changedAt: mtime, bytes: size };
  } finally {
    await file.close();
  }
}

/** The name that the user gave it, else the one that Claude Code made up, else a prompt. */
function titleOf(lines: Line[]): string {
  const latest = (field: keyof Line): unknown => lines.findLast((line) => line[field])?.[field];
  const firstPrompt = lines
    .filter(({ type, isMeta }) => type === "user" && !isMeta)
    .map(({ message }) => textOf(convertContent(message?.content)))
    .find((text) => text && !text.startsWith("<"));
  const title = latest("customTitle") ?? latest("aiTitle") ?? latest("summary") ?? firstPrompt ?? latest("lastPrompt");
  const words = String(title ?? "Untitled")
    .replace(/\s+/g, " ")
    .trim();
  return words.length > TITLE_LENGTH ? `${words.slice(0, TITLE_LENGTH - 1).toWellFormed()}…` : words;
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw error;
  });
}
