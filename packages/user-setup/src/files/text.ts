import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, type Stats, statSync } from "node:fs";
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
 * `known` is what the caller has already asked the system about it.
 */
export function readText(
  path: string,
  within?: string,
  known?: { realPath: string; stats: Stats },
  maxKib = MAX_KIB,
): TextFile {
  const refused = (reason: string): TextFile => ({ type: "refused", reason });
  try {
    const realPath = known?.realPath ?? realpathSync(path);
    const stats = known?.stats ?? statSync(realPath);
    if (stats.isDirectory()) return { type: "missing" };
    if (within && !isInside(within, realPath)) return refused("it lies outside the project");
    if ([path, realPath].some((each) => basename(each).toLowerCase() === ".credentials.json"))
      return refused("Claude Code's login is never read");
    // Opening a FIFO would hang pi.
    if (!stats.isFile()) return refused("it is not a regular file");
    if (stats.size > maxKib * 1024) return refused(`it is over ${maxKib} KiB`);
    const text = readFileSync(realPath, "utf8").replace(/^\ufeff/, "");
    const isBroken = text.includes("\ufffd") && !isUtf8(readFileSync(realPath));
    if (isBroken || text.includes("\0")) return refused("it is not text in UTF-8");
    return { type: "text", text: text.replace(/\r\n?/g, "\n").trim(), raw: text, realPath };
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(code)) return { type: "missing" };
    return refused(`it cannot be read (${code})`);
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

/** @internal */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function textOf(content: (TextContent | ImageContent)[]): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}
