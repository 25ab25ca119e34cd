import { statSync } from "node:fs";
import { join } from "node:path";
import { isInside, namesIn, realPathOf } from "../files/folders.ts";
import { type Fields, fieldsOf } from "../files/json.ts";
import { quickFields } from "./quick-fields.ts";
import type { Omission, ParseFrontmatter } from "./settings.ts";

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
export function splitFrontmatter(text: string, parse: ParseFrontmatter): { fields?: Fields; body: string } {
  const [block = "", yaml = ""] = FRONTMATTER.exec(text) ?? [];
  const read = (source: string): Fields | undefined =>
    quickFields(source) ?? strictFields(`---\n${source}\n---`, parse);
  const quote = (line: string, start: string, value: string): string =>
    read(line.trim()) ? line : start + JSON.stringify(value.trim());
  const fields = yaml ? (read(yaml) ?? read(yaml.replace(ONE_LINE_VALUE, quote))) : {};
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

const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d+[.)])\s/;
const CODE_OR_COMMENT = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--.*?(?:-->|$)/g;
const IMPORT = /(?<![^\s*[])@((?:\\ |[^\s\\*\]#])+)/g;

/**
 * The text without its comment blocks, and the paths that it imports with `@`. Code is left alone. This goes line by
 * line, since a Markdown parser can take minutes over a file that a cloned project has made for that purpose.
 */
export function parseMarkdown(markdown: string): { text: string; imports: string[] } {
  const kept: string[] = [];
  const imports = new Set<string>();
  const lines = markdown.split("\n");
  const lastCommentEnd = lines.findLastIndex((line) => line.includes("-->"));
  let [fence, inComment, inList, inParagraph] = ["", false, false, false];

  for (const [index, whole] of lines.entries()) {
    let line = whole;
    if (inComment || (!fence && /^ {0,3}<!--/.test(line) && index <= lastCommentEnd)) {
      const end = line.indexOf("-->");
      inComment = end < 0;
      line = inComment ? "" : line.slice(end + "-->".length);
      if (!line.trim()) continue;
    }
    kept.push(line);
    const marker = FENCE.exec(line)?.[1];
    if (fence || marker) {
      fence = !fence ? (marker ?? "") : marker?.startsWith(fence) && line.trimEnd().endsWith(marker) ? "" : fence;
      inParagraph = false;
      continue;
    }
    if (/^(?: {4}|\t)/.test(line) && !inList && !inParagraph) continue;
    inList = LIST_ITEM.test(line) || (inList && (inParagraph || !/^\S/.test(line)));
    inParagraph = line.trim() !== "";
    for (const [, path = ""] of line.replace(CODE_OR_COMMENT, " ").matchAll(IMPORT))
      imports.add(path.replaceAll("\\ ", " "));
  }
  return { text: kept.join("\n").trim(), imports: [...imports] };
}
