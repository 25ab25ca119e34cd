import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { ImageContent, TextContent } from "@mariozechner/pi-ai";
import { isInside } from "./folders.ts";

const MAX_KIB = 128;

type TextFile =
  | { type: "missing" }
  | { type: "refused"; reason: string }
  | { type: "text"; text: string; raw: string; realPath: string };

/**
 * A file's text, trimmed and with plain line ends. With `within`, it must really lie in that folder, links followed.
 * `known` is its path without links, if the caller has that already.
 */
export function readText(path: string, within?: string, known?: string, maxKib = MAX_KIB): TextFile {
  const refused = (reason: string): TextFile => ({ type: "refused", reason });
  try {
    const realPath = known ?? realpathSync(path);
    const stats = statSync(realPath);
    if (stats.isDirectory()) return { type: "missing" };
    if (within && !isInside(within, realPath)) return refused("it lies outside the project");
    if (basename(realPath) === ".credentials.json") return refused("Claude Code's login is never read");
    // Opening a FIFO would hang pi.
    if (!stats.isFile()) return refused("it is not a regular file");
    if (stats.size > maxKib * 1024) return refused(`it is over ${maxKib} KiB`);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(realPath));
    if (text.includes("\0")) return refused("it is not text in UTF-8");
    return { type: "text", text: text.replace(/\r\n?/g, "\n").trim(), raw: text, realPath };
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(code)) return { type: "missing" };
    return refused(error instanceof TypeError ? "it is not text in UTF-8" : `it cannot be read (${code})`);
  }
}

/**
 * A cloned project chooses its own key and folder names, and a terminal obeys the control characters in them.
 * @internal
 */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function textOf(content: (TextContent | ImageContent)[]): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}
