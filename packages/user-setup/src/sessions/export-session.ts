import { randomUUID } from "node:crypto";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { realPathOf } from "../files/folders.ts";
import { projectNameOf } from "../files/project-names.ts";
import { type Draft, type ExportedMessage, exportLines } from "./export-lines.ts";
import type { ImportOptions } from "./import-session.ts";

export interface ExportOptions extends Pick<ImportOptions, "tools" | "projectName" | "mcpName"> {
  /** Claude Code's folder, usually `~/.claude`. It gets one new file. */
  configDir: string;
  cwd: string;
  /** The session's name in Claude Code's list. Without one, that shows the first prompt. */
  title?: string;
}

export type ExportOutcome = { type: "exported"; id: string; path: string } | { type: "not_exported"; text: string };

/** Writes a conversation as a new session of Claude Code's, which `claude --resume <id>` goes on from. */
export async function exportSession(messages: ExportedMessage[], options: ExportOptions): Promise<ExportOutcome> {
  const drafts = exportLines(messages, options);
  if (drafts.length === 0) return { type: "not_exported", text: "There is no conversation to export yet." };
  const [id, cwd] = [randomUUID(), realPathOf(options.cwd)];
  const path = join(options.configDir, "projects", options.projectName ?? projectNameOf(cwd), `${id}.jsonl`);
  const title = options.title ? [{ type: "custom-title", customTitle: options.title, sessionId: id }] : [];
  try {
    await writeWhole(path, [...chain(drafts, id, cwd), ...title].map(serialise));
    return { type: "exported", id, path };
  } catch (error) {
    const { code = String(error) } = error as NodeJS.ErrnoException;
    return { type: "not_exported", text: `Nothing was exported: cannot write to ${dirname(path)} (${code}).` };
  }
}

/** Makes each line the child of the one before. Claude Code sends nothing from before a line without a parent. */
function* chain(drafts: Draft[], sessionId: string, cwd: string): Generator<object> {
  let [before, latest]: [string | null, number] = [null, 0];
  for (const { time, ...line } of drafts) {
    const uuid = randomUUID();
    const link =
      line.subtype === "compact_boundary"
        ? { parentUuid: null, logicalParentUuid: before ?? undefined }
        : { parentUuid: before };
    // Older versions go on from the first of the youngest lines, and a summary is younger than the messages after it.
    latest = Math.max(latest + 1, new Date(time).getTime() || 0);
    yield { ...link, isSidechain: false, ...line, uuid, timestamp: new Date(latest).toISOString(), cwd, sessionId };
    before = uuid;
  }
}

/** The service refuses lone surrogates. */
function serialise(line: object): string {
  return `${JSON.stringify(line, (_key, value) => (typeof value === "string" ? value.toWellFormed() : value))}\n`;
}

/** With Claude Code's modes. The file has its name only once it is complete. */
async function writeWhole(path: string, lines: string[]): Promise<void> {
  const partial = `${path}.partial`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await writeFile(partial, lines, { flag: "wx", mode: 0o600, flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
