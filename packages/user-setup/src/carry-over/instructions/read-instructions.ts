import { existsSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { isInside, resolveFrom } from "../../files/folders.ts";
import { readText } from "../../files/text.ts";
import { markdownFilesIn, splitFrontmatter } from "../markdown.ts";
import { claudeSettings, type Omission, type Place } from "../settings.ts";
import { parseMarkdown } from "./parse-markdown.ts";
import { excluderOf, matcherOf, patternsIn } from "./patterns.ts";

const MAX_HOPS = 4;
const MAX_TOTAL_KIB = 512;
/** The values that Claude Code takes although YAML refuses them: not the items of a list, and none within quotes. */
const MENDABLE = /^([\w-]+:[ \t]+)(?!".*"$|'.*'$)(\S.*)$/gm;

/** Claude Code imports files with these endings, and files with none. */
const TEXT_ENDINGS = new Set(
  `adoc asciidoc astro bash bat c cc cfg clj cljc cljs cjs cmake cmd conf config cpp cs css csv cts cxx dart diff edn ejs
  elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade java js json jsx
  kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm properties proto ps1 pug py pyi
  pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts tsx txt vue xml yaml yml zsh`.split(
    /\s+/,
  ),
);

export interface Instruction {
  path: string;
  realPath: string;
  /** What the model gets. */
  text: string;
  /** The whole file, as pi would put it in the prompt. */
  source: string;
  /** Set for a rule with `paths`. */
  appliesTo?: (file: string) => boolean;
}

export interface Origin {
  /** The real paths of the files that have been read, and are not to be read again. */
  seen: Set<string>;
  /** The folder that a project's file cannot bring anything from outside of. */
  within?: string;
  /** What the user told Claude Code about files from outside the working folder, if anything. */
  approval?(): boolean | undefined;
  /** An organisation's files cannot be excluded. */
  isManaged?: boolean;
}

/** Reads instruction files with their imports, within one limit for all. */
export class InstructionReader {
  readonly omissions: Omission[] = [];
  readonly #place: Place;
  readonly #isExcluded: (path: string) => boolean;
  readonly #counted = new Set<string>();
  #bytes = 0;

  constructor(place: Place) {
    this.#place = place;
    const excludes = claudeSettings(place, this.omissions).flatMap(({ claudeMdExcludes }) => claudeMdExcludes);
    this.#isExcluded = excluderOf(excludes.filter((pattern) => typeof pattern === "string"));
  }

  /** A file, followed by what it imports. */
  read(path: string, origin: Origin): Instruction[] {
    return this.#read(path, origin, 0) ?? [];
  }

  /** The rules in a `.claude` folder. Their `paths` start from `base`. */
  readRules(claudeFolder: string, base: string, origin: Origin): Instruction[] {
    const folder = join(claudeFolder, "rules");
    if (!existsSync(folder)) return [];
    const within = origin.approval?.() ? undefined : origin.within;
    return markdownFilesIn(folder, within, this.omissions, { hidden: true }).flatMap((path) =>
      path.endsWith(".md")
        ? (this.#read(path, origin, 0, base) ?? [])
        : this.#omit(path, "a rule must end in .md", true),
    );
  }

  /** Undefined if there is no such file. */
  #read(path: string, origin: Origin, hops: number, base?: string): Instruction[] | undefined {
    const near = readText(path, origin.within);
    const file = near.type === "refused" && origin.approval?.() ? readText(path) : near;
    if (file.type === "missing") return undefined;
    // Claude Code excludes only a rule by where its link leads.
    const names = file.type === "text" && base && hops === 0 ? [path, file.realPath] : [path];
    if (!origin.isManaged && names.some(this.#isExcluded)) return [];
    if (this.#place.rules?.forbidsReading(path)) return this.#omit(path, "a deny rule covers it");
    const ending = extname(path).slice(1).toLowerCase();
    if (ending && !TEXT_ENDINGS.has(ending)) return this.#omit(path, "Claude Code imports no such kind of file", true);
    if (file.type === "refused") return this.#omit(path, file.reason);
    const { realPath } = file;
    if (origin.seen.has(realPath)) return [];
    const isBrought = hops > 0 || (base !== undefined && realPath !== path);
    if (isBrought && !isInside(this.#place.cwd, realPath) && origin.approval?.() === false)
      return this.#omit(path, "you told Claude Code to use nothing from outside the working folder", true);
    if (hops > MAX_HOPS) return this.#omit(path, `it is over ${MAX_HOPS} imports deep`);
    const size = this.#counted.has(realPath) ? 0 : Buffer.byteLength(file.text);
    if (this.#bytes + size > MAX_TOTAL_KIB * 1024)
      return this.#omit(path, `all instructions together would be over ${MAX_TOTAL_KIB} KiB`);
    this.#bytes += size;
    this.#counted.add(realPath);
    origin.seen.add(realPath);

    const { fields, body } = file.raw.startsWith("---")
      ? splitFrontmatter(file.text, this.#place.parseFrontmatter, MENDABLE)
      : { fields: {}, body: file.text };
    if (base && !fields) this.#omit(path, "its frontmatter is not YAML, so it applies to all files");
    // What a rule imports goes by its own `paths`, not by the rule's.
    const patterns = patternsIn(fields?.paths);
    const matches = matcherOf(patterns);
    const appliesTo = base && patterns.length > 0 ? (other: string) => matches(relative(base, other)) : undefined;
    const { text, imports } = parseMarkdown(body);
    const files: Instruction[] = [
      ...(text ? [{ path, realPath, text, source: file.text, appliesTo }] : []),
      ...imports.flatMap((name) => this.#import(name, dirname(realPath), origin, hops + 1, base)),
    ];
    // The approval holds only for what is sent at the start.
    return files.flatMap((each) =>
      file !== near && each.appliesTo
        ? this.#omit(each.path, "it has paths, and comes from outside the project")
        : each,
    );
  }

  #import(name: string, folder: string, origin: Origin, hops: number, base?: string): Instruction[] {
    const pathOf = (text: string): string => resolveFrom(folder, text, this.#place.home);
    const files = this.#read(pathOf(name), origin, hops, base);
    // Punctuation is dropped only after .md. Most other words after an @ are the names of people or packages.
    const bare = name.replace(/(?<=\.md)[.,;:!?)\]}]+$/i, "");
    if (files || !/\.md$/i.test(bare)) return files ?? [];
    return (
      this.#read(pathOf(bare), origin, hops, base) ?? this.#omit(pathOf(bare), "it is imported, but does not exist")
    );
  }

  #omit(path: string, reason: string, expected?: true): [] {
    this.omissions.push({ path, reason, expected });
    return [];
  }
}
