import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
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
/** A first prompt with a pasted image or log is one long line. */
const LONG_HEAD_BYTES = 8 * 2 ** 20;
const UNTITLED = "Untitled";
const TITLE_LENGTH = 200;
const NEWLINE = 0x0a;

/** Synchronous, because thousands of small reads take several times as long through the thread pool. */
export function describeSession(path: string): Description {
  try {
    const found = describe(readEdges(path, EDGE_BYTES));
    return found.title === UNTITLED && found.bytes > EDGE_BYTES ? describe(readEdges(path, LONG_HEAD_BYTES)) : found;
  } catch (error) {
    return { title: `Cannot be read (${(error as NodeJS.ErrnoException).code})`, changedAt: new Date(0), bytes: 0 };
  }
}

function readEdges(path: string, headBytes: number): { head: Buffer; tail?: Buffer; size: number; mtime: Date } {
  // Opening a FIFO would otherwise hang pi.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const read = (position: number, bytes: number): Buffer => {
    const buffer = Buffer.allocUnsafe(bytes);
    return buffer.subarray(0, readSync(file, buffer, { position }));
  };
  try {
    const { size, mtime } = fstatSync(file);
    const tail = size > headBytes ? read(size - EDGE_BYTES, EDGE_BYTES) : undefined;
    return { head: read(0, Math.min(size, headBytes)), tail, size, mtime };
  } finally {
    closeSync(file);
  }
}

function describe({ head, tail, size, mtime }: ReturnType<typeof readEdges>): Description {
  const edges = tail ? [tail, head] : [head];
  const latest = (field: keyof Line): string | undefined =>
    first(edges, (edge) => [...linesWith(`${field}":`, edge)].map((line) => textIn(line, field)).findLast(Boolean));
  const fromStart = (key: string, take: (line: Line) => string | undefined) => first(linesWith(key, head), take);
  // The name that the user gave it, else the one that Claude Code made up, else what the user typed.
  const title =
    first(["customTitle", "aiTitle", "summary"] as const, latest) ??
    fromStart('"user"', promptIn) ??
    latest("lastPrompt") ??
    fromStart("<command-name>", (line) => commandIn(line)?.typed) ??
    UNTITLED;
  return {
    title: title.replace(/\s+/g, " ").trim().slice(0, TITLE_LENGTH).toWellFormed(),
    changedAt: mtime,
    bytes: size,
    cwd: latest("relocatedCwd") ?? fromStart('"cwd":', (line) => textIn(line, "cwd")),
  };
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
