import { existsSync } from "node:fs";
import { dirname, join, parse, relative, sep } from "node:path";
import { sameFolder } from "@pi-claude/cli-transport/process";
import ignore from "ignore";
import { foldersUp, isInside, resolveFrom } from "../../files/folders.ts";
import { readText } from "../../files/text.ts";
import { markdownFilesIn, parseMarkdown, splitFrontmatter } from "../markdown.ts";
import { claudeSettings, type Omission, type Place, projectFolders } from "../settings.ts";

const MAX_HOPS = 4;
const MAX_TOTAL_KIB = 512;

export interface Instruction {
  path: string;
  /** What the model gets. */
  text: string;
  /** The whole file, as pi would put it in the prompt. */
  source: string;
  /** From a `CLAUDE.local.md`. */
  local: boolean;
  /** Set when it is only for work on some files. */
  appliesTo?: (file: string) => boolean;
}

interface Origin extends Pick<Instruction, "local" | "appliesTo"> {
  /** The folder that a project's file cannot import from outside of. */
  within?: string;
  /** For a rule: the folder that its `paths` start from. */
  base?: string;
}

/** Reads instruction files with their imports, in Claude Code's order, and each only once. */
export class InstructionReader {
  readonly files: Instruction[] = [];
  readonly omissions: Omission[] = [];
  readonly #place: Place;
  readonly #projectTop: string;
  readonly #isExcluded: (path: string) => boolean;
  /** For each file that has been read, the conditions under which it applies. Undefined stands for always. */
  readonly #seen = new Map<string, Instruction["appliesTo"][]>();
  readonly #folders = new Set<string>();
  #bytes = 0;

  /** Reads what Claude Code reads at its start. */
  constructor(place: Place) {
    const { cwd, home, userFolder } = place;
    this.#place = place;
    this.#projectTop = projectFolders(place).at(-1) ?? cwd;
    const excludes = claudeSettings(place, this.omissions).flatMap(({ claudeMdExcludes }) => claudeMdExcludes);
    const matches = matcherOf(
      excludes.flatMap((pattern) => (typeof pattern === "string" ? pattern.replace(/^(?:[a-z]:)?\/?/i, "/") : [])),
    );
    this.#isExcluded = (path) => matches(path.slice(parse(path).root.length));

    this.#read(join(userFolder, "CLAUDE.md"), { local: false });
    this.#readRules(userFolder, { local: false, base: cwd });
    const folders = foldersUp(cwd).reverse();
    const own = (folder: string): string[] => [
      "CLAUDE.md",
      "CLAUDE.local.md",
      ...(sameFolder(folder, home) ? [] : [".claude/CLAUDE.md"]),
    ];
    const usesAgents = !folders.some((folder) => own(folder).some((name) => existsSync(join(folder, name))));
    for (const folder of folders) this.#readFolder(folder, usesAgents ? "AGENTS.md" : "CLAUDE.md");
  }

  /** Reads the folders between the working folder and a file in it. What they hold applies to the files below them. */
  readDownTo(file: string): void {
    for (const folder of foldersUp(dirname(file)).reverse()) {
      if (isInside(this.#place.cwd, folder)) this.#readFolder(folder, "CLAUDE.md", (other) => isInside(folder, other));
    }
  }

  #readFolder(folder: string, name: string, appliesTo?: Instruction["appliesTo"]): void {
    if (this.#folders.has(folder)) return;
    this.#folders.add(folder);
    const origin = { local: false, appliesTo, within: this.#projectOf(folder) };
    this.#read(join(folder, name), origin);
    // There it holds the user's files, which may be another account's.
    if (!sameFolder(folder, this.#place.home)) {
      this.#read(join(folder, ".claude", name), origin);
      this.#readRules(join(folder, ".claude"), { ...origin, base: folder });
    }
    this.#read(join(folder, "CLAUDE.local.md"), { ...origin, local: true });
  }

  /** pi may have started above a cloned project, even in the home folder. The clone is still a project of its own. */
  #projectOf(folder: string): string {
    const top = this.#projectTop;
    if (!isInside(top, folder)) return folder;
    const checkout = foldersUp(folder).find(
      (above) => above !== top && isInside(top, above) && existsSync(join(above, ".git")),
    );
    return checkout ?? (isInside(top, this.#place.home) ? folder : top);
  }

  #readRules(claudeFolder: string, origin: Origin): void {
    for (const path of markdownFilesIn(join(claudeFolder, "rules"), origin.within, this.omissions))
      this.#read(path, origin);
  }

  /** Returns whether there is such a file. */
  #read(path: string, { base, ...origin }: Origin, hops = 0): boolean {
    const file = readText(path, origin.within);
    if (file.type === "missing") return false;
    if (this.#isExcluded(path) || (file.type === "text" && this.#isExcluded(file.realPath))) return true;
    if (this.#place.rules?.forbidsReading(path)) return this.#omit(path, "a deny rule covers it");
    if (file.type === "refused") return this.#omit(path, file.reason);
    const seen = this.#seen.get(file.realPath) ?? [];
    if (seen.includes(undefined) || seen.includes(origin.appliesTo)) return true;
    if (hops > MAX_HOPS) return this.#omit(path, `it is over ${MAX_HOPS} imports deep`);
    const size = seen.length > 0 ? 0 : Buffer.byteLength(file.text);
    if (this.#bytes + size > MAX_TOTAL_KIB * 1024)
      return this.#omit(path, `all instructions together would be over ${MAX_TOTAL_KIB} KiB`);
    this.#bytes += size;

    const { fields, body } = splitFrontmatter(file.text, this.#place.parseFrontmatter);
    const patterns = patternsIn(fields?.paths);
    if (base && !fields) this.#omit(path, "its frontmatter is not YAML, so it applies to all files");
    if (base && patterns.length > 0) {
      const matches = matcherOf(patterns);
      origin.appliesTo = (other) => matches(relative(base, other));
    }
    this.#seen.set(file.realPath, [...seen, origin.appliesTo]);
    const { text, imports } = parseMarkdown(body);
    if (text) this.files.push({ path, text, source: file.text, local: origin.local, appliesTo: origin.appliesTo });
    for (const name of imports) this.#import(name, dirname(file.realPath), origin, hops + 1);
    return true;
  }

  #import(name: string, folder: string, origin: Origin, hops: number): void {
    const pathOf = (text: string): string => resolveFrom(folder, text, this.#place.home);
    const bare = name.replace(/[.,;:!?)]{1,4}$/, "");
    if (this.#read(pathOf(name), origin, hops) || this.#read(pathOf(bare), origin, hops)) return;
    // Most other words after an @ are the names of people or packages.
    if (/\.md$/i.test(bare)) this.#omit(pathOf(bare), "it is imported, but does not exist");
  }

  #omit(path: string, reason: string): true {
    this.omissions.push({ path, reason });
    return true;
  }
}

/** Each pair of braces multiplies the patterns. */
const MAX_EXPANDED = 1000;
/** Each `**` multiplies the time that a match can take. */
const MAX_GLOBSTARS = 4;

/** The patterns in a rule's `paths`: a list, or one text with commas. None means that the rule always applies. */
export function patternsIn(paths: unknown): string[] {
  const patterns = [paths]
    .flat()
    .flatMap((text) => (typeof text === "string" ? (text.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []) : []))
    .map((pattern) => pattern.trim())
    .filter(Boolean);
  return patterns.every((pattern) => pattern === "**") ? [] : patterns;
}

/** Tests a relative path as Claude Code does: by the rules of `.gitignore`, with braces, and in any letter case. */
export function matcherOf(patterns: string[]): (path: string) => boolean {
  const rules = ignore();
  let room = MAX_EXPANDED;
  for (const pattern of patterns) {
    if (pattern.split("**").length - 1 > MAX_GLOBSTARS) continue;
    const expanded = expandBraces(pattern.normalize("NFC"), room);
    room -= expanded.length - 1;
    rules.add(expanded.map((each) => each.replace(/\/\*\*$/, "")));
  }
  return (path) => {
    try {
      return rules.ignores(path.replaceAll(sep, "/").normalize("NFC"));
    } catch {
      // The path leads out of the folder.
      return false;
    }
  };
}

/** A pattern that would become more than `limit` stays as it is. */
function expandBraces(pattern: string, limit: number): string[] {
  let expanded = [""];
  for (const [index, part] of pattern.split(/\{([^{}]*)\}/).entries()) {
    const choices = index % 2 === 1 ? part.split(",").map((choice) => choice.trim()) : [part];
    if (choices.length > 1 && expanded.length * choices.length > limit) return [pattern];
    expanded = expanded.flatMap((start) => choices.map((choice) => start + choice));
  }
  return expanded;
}
