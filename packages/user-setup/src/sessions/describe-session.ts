import { open } from "node:fs/promises";
import { type Line, parseLine } from "./line.ts";
import { commandIn, promptIn } from "./user-words.ts";

interface Description {
  title: string;
  changedAt: Date;
  bytes: number;
  /** The folder that the session began in, or was last moved to. */
  cwd?: string;
}

/** What describes a session is near the start or the end of its file, so only this much of each is read. */
const EDGE_BYTES = 64 * 1024;
const TITLE_LENGTH = 200;
const NEWLINE = 0x0a;

export async function describeSession(path: string): Promise<Description> {
  const file = await open(path);
  try {
    const { size, mtime } = await file.stat();
    const read = async (position: number): Promise<Buffer> => {
      const { buffer, bytesRead } = await file.read({ buffer: Buffer.allocUnsafe(EDGE_BYTES), position });
      return buffer.subarray(0, bytesRead);
    };
    const head = await read(0);
    const edges = size > EDGE_BYTES ? [await read(size - EDGE_BYTES), head] : [head];
    const latest = (field: keyof Line): string | undefined =>
      first(edges, (edge) => [...linesWith(field, edge)].map((line) => textIn(line, field)).findLast(Boolean));
    const fromStart = (key: string, take: (line: Line) => string | undefined) => first(linesWith(key, head), take);
    // The name that the user gave it, else the one that Claude Code made up, else what the user typed.
    const title =
      first(["customTitle", "aiTitle", "summary"] as const, latest) ??
      fromStart('"user"', promptIn) ??
      latest("lastPrompt") ??
      fromStart("<command-name>", (line) => commandIn(line)?.typed) ??
      "Untitled";
    return {
      title: title.replace(/\s+/g, " ").trim().slice(0, TITLE_LENGTH).toWellFormed(),
      changedAt: mtime,
      bytes: size,
      cwd: latest("relocatedCwd") ?? fromStart('"cwd":', (line) => textIn(line, "cwd")),
    };
  } finally {
    await file.close();
  }
}

/** Parses only the lines that hold `key`. Parsing all of them would take seconds for a few thousand sessions. */
function* linesWith(key: string, edge: Buffer): Generator<Line> {
  for (let at = edge.indexOf(key); at >= 0; ) {
    const next = edge.indexOf(NEWLINE, at);
    const end = next < 0 ? edge.length : next;
    const line = parseLine(edge.toString("utf8", edge.lastIndexOf(NEWLINE, at) + 1, end).trim());
    if (line && !line.isSidechain) yield line;
    at = edge.indexOf(key, end);
  }
}

function textIn(line: Line, field: keyof Line): string | undefined {
  const value = line[field];
  return typeof value === "string" ? value : undefined;
}

function first<Item>(items: Iterable<Item>, take: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const text = take(item);
    if (text) return text;
  }
  return undefined;
}
