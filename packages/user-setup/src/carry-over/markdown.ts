import { statSync } from "node:fs";
import { join } from "node:path";
import { isInside, namesIn, realPathOf } from "../files/folders.ts";
import { type Fields, fieldsOf } from "../files/json.ts";
import { quickFields } from "./quick-fields.ts";
import type { Omission, ParseFrontmatter } from "./settings.ts";

const MAX_ENTRIES = 1000;

/** The `.md` files in a folder and below it, in a fixed order. Links are followed, but not out of `within`. */
export function markdownFilesIn(
  top: string,
  within: string | undefined,
  omissions: Omission[],
  { hidden = false } = {},
): string[] {
  const visited = new Set<string>();
  let entries = 0;

  function walk(folder: string): string[] {
    const real = realPathOf(folder);
    const names = visited.has(real) ? [] : namesIn(folder, hidden);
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

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

const FRONTMATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
const ONE_LINE_VALUE = /^([ \t]*(?:[\w-]+:|-)[ \t]+)(\S.*)$/gm;

/**
 * Without `fields` if the frontmatter cannot be read. Claude Code takes values that YAML refuses without quotes, such as
 * `argument-hint: [a] [b]` or `paths: *.ts`.
 */
export function splitFrontmatter(
  text: string,
  parse: ParseFrontmatter,
  mendable = ONE_LINE_VALUE,
): { fields?: Fields; body: string } {
  const [block = "", yaml = ""] = FRONTMATTER.exec(text) ?? [];
  const read = (source: string): Fields | undefined =>
    quickFields(source) ?? strictFields(`---\n${source}\n---`, parse);
  const quote = (line: string, start: string, value: string): string =>
    read(line.trim()) ? line : start + JSON.stringify(value.trim());
  const fields = yaml ? (read(yaml) ?? read(yaml.replace(mendable, quote))) : {};
  return { fields, body: text.slice(block.length).trim() };
}

/** The frontmatter as pi reads it, or undefined where pi fails. */
function strictFields(text: string, parse: ParseFrontmatter): Fields | undefined {
  try {
    return fieldsOf(parse(text).frontmatter);
  } catch {
    return undefined;
  }
}

export function isYes(value: unknown): boolean {
  return /^(?:true|yes|on|1)$/i.test(String(value));
}
