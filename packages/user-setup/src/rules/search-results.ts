// pi's grep, find and ls cannot be given the rules, so the files that those hide are taken out of the result.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { entryAt } from "../files/spellings.ts";
import type { Rule } from "../settings/permission-rules.ts";

/** pi's own default. */
const GREP_LIMIT = 100;
const SPARE_MATCHES = 1000;
/** As in `.env`, `*.pem` or `./secrets/**`. */
const PLAIN_NAME = /^(?:\.\/|\*\*\/)?(\*?[\w.-]{2,60}\*?)(?:\/\*\*)?$/;
/** Keeps the command line within Windows' limit. */
const MAX_SKIPPED = 200;
const NO_MATCHES = "No matches found";
const LIMIT_NOTICE = /^\d+ matches limit reached/;
const LONG_LINES_NOTICE = /^Some lines truncated/;
/** What follows a file's name: `:12: ` on a line that matches, and `-12- ` on one around it. */
const AFTER_NAME = /(?=:(\d+): |-(\d+)- )/g;
const MAX_NAME = 4096;

/** A folder that the tool may have searched. */
export interface Searched {
  folder: string;
  hides(name: string): boolean;
}

interface Line {
  text: string;
  file: string;
  number: number;
  isMatch: boolean;
}

/**
 * The arguments with which grep runs in place of the given ones. It looks further, to make up for the matches in
 * hidden files. If `glob` is free, it also passes over the files that are denied by a plain name.
 */
export function widened(input: Record<string, unknown>, rules: readonly Rule[]): { limit: number; glob: unknown } {
  const denying = rules.filter(({ type, tool }) => type === "deny" && tool === "Read");
  const names = denying.flatMap(({ content = "" }) => PLAIN_NAME.exec(content)?.[1] ?? []);
  const glob = input.glob || names.length === 0 ? input.glob : `!{${names.slice(0, MAX_SKIPPED).join(",")}}`;
  return { limit: limitOf(input) + SPARE_MATCHES, glob };
}

function limitOf({ limit }: Record<string, unknown>): number {
  return Math.max(1, Math.ceil(typeof limit === "number" ? limit : GREP_LIMIT));
}

/** Throws if it cannot tell which files the output is from. */
export function visibleOutput(
  toolName: string,
  input: Record<string, unknown>,
  output: string,
  searched: Searched[],
): string {
  if (toolName === "grep") return visibleMatches(output, searched, limitOf(input), Number(input.context) || 0);
  return visibleNames(output, searched, toolName === "ls" ? "(empty directory)" : "No files found matching pattern");
}

/** The output of find or ls, which is a name on each line. */
function visibleNames(output: string, searched: Searched[], whenEmpty: string): string {
  const [lines, notice] = split(output);
  const kept = lines.filter((name) => !searched.some(({ hides }) => hides(name)));
  return (kept.join("\n") || whenEmpty) + (notice && `\n\n[${notice}]`);
}

/**
 * The output of grep as it would be without the hidden files. It must come from a search with a higher limit than
 * `limit`. Otherwise, where the output ends would tell whether a hidden file matched.
 */
function visibleMatches(output: string, searched: Searched[], limit: number, context: number): string {
  const [lines, notice] = split(output);
  const kept: Line[] = [];
  let last: Line | undefined;
  let matches = 0;
  for (const line of visibleLines(lines, searched)) {
    if (matches < limit) {
      if (line.isMatch) last = line;
      kept.push(line);
    } else if (line.file === last?.file && line.number <= last.number + context) kept.push(line);
    else if (matches > limit) break;
    if (line.isMatch) matches++;
  }
  const isCut = matches > limit;
  const notices = notice.split(/\. (?=\d|Some)/).flatMap((sentence) => {
    if (LONG_LINES_NOTICE.test(sentence)) return kept.some(({ text }) => text.endsWith("[truncated]")) ? sentence : [];
    if (isCut || !sentence) return [];
    return LIMIT_NOTICE.test(sentence) ? "The search ended early. Refine the pattern or the path" : sentence;
  });
  if (isCut) notices.unshift(`${limit} matches limit reached. Use limit=${limit * 2} for more, or refine pattern`);
  const body = kept.map(({ text }) => text).join("\n") || NO_MATCHES;
  return notices.length > 0 ? `${body}\n\n[${notices.join(". ")}]` : body;
}

function split(output: string): [lines: string[], notice: string] {
  const at = output.lastIndexOf("\n\n[");
  const notice = output.slice(at + 3, -1);
  const isNotice = at >= 0 && output.endsWith("]") && /^(?:\d|Some lines)[\w .,=]+$/.test(notice);
  return isNotice ? [output.slice(0, at).split("\n"), notice] : [output.split("\n"), ""];
}

/**
 * A name may itself hold `:1: ` or a line break, so each way to read a line is tried against the disk. A line stays
 * only if it names a file that is there, and none that is hidden.
 */
function* visibleLines(lines: string[], searched: Searched[]): Generator<Line> {
  const known = new Map<string, boolean[]>();
  const dotted = searched.map(({ folder }) => inDottedFolders(folder));
  const hiddenFor = (name: string): boolean[] =>
    searched.flatMap(({ folder, hides }, at) =>
      [name, name.replaceAll("/", "\\"), ...(dotted[at] ?? []).filter((path) => basename(path) === name)]
        .filter((path, index, all) => all.indexOf(path) === index && entryAt(join(folder, path))?.isFile())
        .map(hides),
    );
  let starts: string[] = [];
  let isUnderstood = lines[0] === NO_MATCHES;
  for (const line of lines) {
    const texts = [...starts.map((start) => `${start}\n${line}`), line];
    const readings = texts.flatMap((text) =>
      [...text.matchAll(AFTER_NAME)].flatMap(({ index, 1: match, 2: around }) => {
        const file = text.slice(0, index);
        const hidden = known.get(file) ?? hiddenFor(file);
        known.set(file, hidden);
        return hidden.map((isHidden) => ({ text, file, number: Number(match ?? around), isMatch: !!match, isHidden }));
      }),
    );
    const [first] = readings;
    starts = first ? [] : texts.filter(({ length }) => length < MAX_NAME).slice(-8);
    if (first && !readings.some(({ isHidden }) => isHidden)) yield first;
    if (first) isUnderstood = true;
  }
  if (!isUnderstood) throw new Error("Another extension's grep, whose output names no file that is here");
}

/** An older pi gives only the last part of a path that starts with two dots, such as Kubernetes' `..data/token`. */
function inDottedFolders(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.name.startsWith("..") && entry.isDirectory())
    .flatMap(({ name }) =>
      readdirSync(join(folder, name), { recursive: true, encoding: "utf8" }).map((path) => join(name, path)),
    );
}
