import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isInside, realPathOf } from "../files/read-text.ts";
import type { Omission } from "./types.ts";

const MAX_ENTRIES = 1000;

/** The `.md` files in a folder and below it, in a fixed order. Links are followed, but not out of `within`. */
export function markdownFilesIn(top: string, within: string | undefined, omissions: Omission[]): string[] {
  const visited = new Set<string>();
  let entries = 0;

  function walk(folder: string): string[] {
    const real = realPathOf(folder);
    const names = visited.has(real) ? [] : namesIn(folder);
    visited.add(real);
    if (names.length > 0 && within && !isInside(within, real)) {
      omissions.push({ path: folder, reason: "it lies outside the project" });
      return [];
    }
    return names.flatMap((name) => {
      if (++entries > MAX_ENTRIES) return [];
      const path = join(folder, name);
      if (isFolder(path)) return walk(path);
      return /\.md$/i.test(name) ? path : [];
    });
  }

  const files = walk(top);
  if (entries > MAX_ENTRIES) omissions.push({ path: top, reason: `only its first ${MAX_ENTRIES} entries are read` });
  return files;
}

/** Sorted, and without hidden files such as an editor's or macOS's. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort();
  } catch {
    return [];
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
