import ignore, { type Ignore } from "ignore";
import { entryAt, namesOf } from "../files/spellings.ts";
import type { Rule } from "../settings/permission-rules.ts";
import { comparable, type Folders, patternsOf } from "./path-patterns.ts";
import type { FileRules } from "./shell/shell-rules.ts";

/** A rule such as `Read(../**)` is written to keep the model inside the working folder, not out of it. */
const ALL_ABOVE = /^(\.\/)?\.\.(\/(\.\.|\**))*$/;

type Use = "read" | "write" | "tidy" | "search";

/** The rules of one kind from one file. A `!` rule makes an exception only among these. */
interface Group {
  folder: string;
  uses: Use[];
  lines: Ignore;
  sparesWork: boolean;
}

/** `Read(path)` and `Edit(path)` rules. Claude Code skips `Write(path)`, but what its author wants is plain. */
export function isPathRule({ tool, content }: Rule): boolean {
  return content !== undefined && ["Read", "Edit", "Write"].includes(tool);
}

export class PathRules implements FileRules {
  readonly rules: readonly Rule[];
  /** Those that deny come first. */
  readonly #groups: Group[];
  readonly #workFolders: string[];

  /** A relative path in a rule holds in the working folder of each of `places`. */
  constructor(rules: readonly Rule[], places: readonly Folders[]) {
    this.rules = rules.filter(isPathRule);
    this.#workFolders = places.flatMap(({ cwd }) => namesOf(cwd)).map((name) => `${comparable(name)}/`);
    const groups = new Map<string, Group>();
    for (const [index, rule] of this.rules.entries()) {
      const sparesWork = ALL_ABOVE.test(rule.content ?? "");
      const add = (kind: string, folder: string, uses: Use[], pattern: string): void => {
        const key = [rule.type, rule.tool, rule.file.path, kind, folder, sparesWork].join("\0");
        const group = groups.get(key) ?? { folder, uses, sparesWork, lines: ignore({ allowRelativePaths: true }) };
        group.lines.add({ pattern, mark: String(index) });
        groups.set(key, group);
      };
      // What may not be read may not be written either. But `Read(dist/**)` leaves `rm -r dist` alone, as in Claude Code.
      const hides = rule.tool === "Read" && rule.type === "deny";
      const uses: Use[] = hides ? ["read", "write"] : rule.tool === "Read" ? ["read"] : ["write", "tidy"];
      for (const { folder, line, isAnchored } of places.flatMap((place) => patternsOf(rule, place))) {
        add(isAnchored ? "anchored" : "relative", folder, uses, line);
        if (hides && !isAnchored) add("search", "", ["search"], atAnyDepth(line));
      }
    }
    this.#groups = [...groups.values()];
  }

  ruleFor(use: Use, path: string): Rule | undefined {
    if (this.rules.length === 0) return undefined;
    const names = namesOf(path);
    const end = names.some((name) => entryAt(name)?.isDirectory()) ? "/" : "";
    return this.#match(
      use,
      names.map((name) => comparable(name) + end),
    );
  }

  /**
   * Finds the rule against reading each of many files that a search found in a folder. It looks at the disk only once,
   * as a search follows no link below its folder. A folder's name ends in `/`.
   */
  within(folder: string): (name: string) => Rule | undefined {
    const starts = namesOf(folder).map(comparable);
    return (name) => {
      const end = `/${comparable(name)}${name.endsWith("/") ? "/" : ""}`;
      const rule = this.#match(
        "read",
        starts.map((start) => start + end),
      );
      return rule?.type === "deny" ? rule : (this.#match("search", [end]) ?? rule);
    };
  }

  #match(use: Use, paths: string[]): Rule | undefined {
    for (const { folder, uses, lines, sparesWork } of this.#groups) {
      for (const path of uses.includes(use) ? paths : []) {
        if (sparesWork && this.#workFolders.some((work) => `${path}/`.startsWith(work))) continue;
        const below = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : "";
        const result = below ? lines.test(below) : undefined;
        if (result?.ignored) return this.rules[Number(result.rule?.mark)];
      }
    }
    return undefined;
  }
}

/** Claude Code's searches leave out what a relative deny rule fits at any depth of the folder that they search. */
function atAnyDepth(line: string): string {
  return /^[!/]|^\*\*\/|^[^/]*\/?$/.test(line) ? line : `**/${line}`;
}
