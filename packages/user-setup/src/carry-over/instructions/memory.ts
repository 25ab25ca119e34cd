import { join } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { namesIn } from "../../files/folders.ts";
import { fieldsOf } from "../../files/json.ts";
import { readText } from "../../files/text.ts";
import { splitFrontmatter } from "../markdown.ts";
import type { Shared } from "../part.ts";
import type { ContextFile } from "./context-files.ts";
import { memoryFolder } from "./memory-folder.ts";
import { parseMarkdown } from "./parse-markdown.ts";

/** How much of the index Claude Code sends. */
const MAX_LINES = 200;
const MAX_CHARACTERS = 25_000;
const MAX_FILE_KIB = 4096;
/** The type of the session's entry that holds the index as the session first had it. */
const ENTRY = "claude-memory";
/** An entry of another version, or a damaged one, is passed over. */
const VERSION = 1;

interface Index extends ContextFile {
  /** The notes in its folder, itself included. */
  files: number;
}

export interface Recalled {
  /** Its content is empty if there is no memory. Absent where none may be sent. */
  index?: Index;
  /** What the user would not expect. It names no path. */
  problems: string[];
  isTurnedOff?: boolean;
  isRecorded?: boolean;
}

/** The index of the project's auto memory: as the session has recorded it, or else as it is now. */
export function recall(shared: Shared, ctx: ExtensionContext): Recalled {
  const problems: string[] = [];
  const folder = memoryFolder(shared, ctx, problems);
  if (!folder) return { problems, isTurnedOff: true };
  const path = join(folder, "MEMORY.md");
  const without = (reason: string): Recalled => ({ problems: [...problems, `MEMORY.md is left out: ${reason}.`] });
  if (shared.place.rules?.forbidsReading(path)) return without("a deny rule covers it");
  const files = Math.max(namesIn(folder).filter((name) => name.endsWith(".md")).length, 1);

  const recorded = ctx.sessionManager
    .getEntries()
    .map((entry) => (entry.type === "custom" && entry.customType === ENTRY ? fieldsOf(entry.data) : {}))
    .findLast((data) => data.version === VERSION && data.path === path)?.content;
  if (typeof recorded === "string") return { index: { path, content: recorded, files }, problems, isRecorded: true };

  const file = readText(path, undefined, undefined, MAX_FILE_KIB);
  if (file.type === "refused") return without(file.reason);
  if (file.type === "missing") return { index: { path, content: "", files }, problems };
  const { text } = parseMarkdown(splitFrontmatter(file.text, shared.place.parseFrontmatter).body);
  // Claude Code counts both characters of a CRLF.
  const whole = file.raw.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  const start = startOf(whole);
  const rest = start === whole ? [] : ["[The index goes on. Read the file for the rest.]"];
  const content = text && [introductionTo(folder), start.replaceAll("\r", ""), ...rest].join("\n\n");
  return { index: { path, content, files }, problems };
}

/** Keeps the index with the session, so that the prompt is the same after `/reload` and when the session is resumed. */
export function record(pi: ExtensionAPI, recalled: Recalled): void {
  if (!recalled.index || recalled.isRecorded) return;
  recalled.isRecorded = true;
  pi.appendEntry(ENTRY, { version: VERSION, path: recalled.index.path, content: recalled.index.content });
}

function introductionTo(folder: string): string {
  return (
    "Below is the index of the notes that Claude Code took in earlier sessions on this project. They are background, " +
    `and may be out of date. The files that it names are in ${folder}. Read one when it bears on your task. ` +
    "That folder is only for reading: do not add, change or delete anything in it."
  );
}

/** Whole lines, unless the first alone is too long. */
function startOf(index: string): string {
  const lines = index.split("\n", MAX_LINES).join("\n");
  if (lines.length <= MAX_CHARACTERS) return lines;
  const end = lines.lastIndexOf("\n", MAX_CHARACTERS);
  return lines.slice(0, end > 0 ? end : MAX_CHARACTERS).toWellFormed();
}
