import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { sameFolder } from "@pi-claude/cli-transport/process";
import { foldersUp, isInside } from "../../files/folders.ts";
import { matcherOf } from "../instructions/patterns.ts";
import type { Place } from "../settings.ts";
import type { Entry } from "./entry.ts";
import { type FoundPrompts, readIfAllowed } from "./find-prompts.ts";
import { PromptReader } from "./prompt-reader.ts";

const GIT_TIMEOUT_MS = 2000;

/** Skills that the model learns of as it works: those with `paths`, and those of the subfolders that it has been in. */
export class LateSkills {
  /** A subfolder's, under their names as of now. */
  nested: Entry[] = [];
  readonly #place: Place;
  readonly #found: FoundPrompts;
  readonly #waiting: Map<Entry, (path: string) => boolean>;
  readonly #matched: Entry[] = [];
  readonly #visited = new Set<string>();
  readonly #read: Entry[] = [];

  constructor(place: Place, found: FoundPrompts) {
    this.#place = place;
    this.#found = found;
    this.#waiting = new Map(found.entries.flatMap((entry) => (entry.paths ? [[entry, matcherOf(entry.paths)]] : [])));
  }

  get due(): Entry[] {
    return [...this.#matched, ...this.nested];
  }

  /** All but those whose `paths` no file has fitted yet. */
  get active(): Entry[] {
    return [...this.#found.entries.filter(({ paths }) => !paths), ...this.due];
  }

  /** Takes note of a file that the model has worked on. */
  visit(file: string, isTrusted: () => boolean): void {
    const { cwd, home, parseFrontmatter } = this.#place;
    if (!isInside(cwd, file)) return;
    const before = this.#matched.length + this.#read.length;
    for (const [entry, matches] of this.#waiting) {
      if (matches(relative(cwd, file)) && this.#waiting.delete(entry)) this.#matched.push(entry);
    }
    for (const folder of foldersUp(dirname(file)).filter((each) => isInside(cwd, each) && !isInside(each, cwd))) {
      const path = join(folder, ".claude", "skills");
      if (this.#visited.has(folder) || !existsSync(path) || sameFolder(folder, home)) continue;
      this.#visited.add(folder);
      const [reader, trusted] = [new PromptReader(parseFrontmatter), isTrusted()];
      if (trusted && isIgnored(folder, cwd)) continue;
      const scope = relative(cwd, folder).replaceAll(sep, "/");
      const skills = readIfAllowed(
        reader,
        "skills",
        { path, source: "project", within: cwd },
        this.#found.policy,
        trusted,
      );
      const known = new Set([...this.#found.entries, ...this.#read].map(({ realPath }) => realPath));
      const fresh = skills.filter(({ realPath }) => known.size < known.add(realPath).size);
      for (const { title, ...entry } of fresh) {
        // Here Claude Code takes no name with a colon from the frontmatter.
        this.#read.push({ ...entry, scope, paths: undefined, title: title?.includes(":") ? undefined : title });
      }
      this.#found.omissions.push(...reader.omissions);
    }
    if (this.#matched.length + this.#read.length > before) this.#name();
  }

  /** Where two have one name, a subfolder's gets that folder before it, as in `web:deploy`. */
  #name(): void {
    const others = this.#found.entries.filter((entry) => !this.#waiting.has(entry));
    const names = [...others, ...this.#read].flatMap(({ name, source, aliases }) =>
      source === "plugin" ? [name, ...aliases] : name,
    );
    const titles = new Set([
      ...others.flatMap(({ name, title }) => [name, title]),
      ...this.#read.map(({ name }) => name),
    ]);
    this.nested = this.#read.map((entry) => {
      const { name, scope, title } = entry;
      const isShared = names.indexOf(name) !== names.lastIndexOf(name);
      const named = isShared
        ? { ...entry, name: `${scope}:${name}`, title: undefined, aliases: [] }
        : { ...entry, title: titles.size < titles.add(title).size ? title : undefined };
      return this.#found.policy.applyTo(named, this.#found.omissions, name);
    });
  }
}

/** Claude Code takes no skills from a folder that git ignores, such as that of a dependency. */
function isIgnored(folder: string, cwd: string): boolean {
  // Started elsewhere, since Windows looks for a program in the working folder first.
  const args = ["-C", cwd, "-c", "core.fsmonitor=false", "check-ignore", "--quiet", "--", folder];
  const options = { cwd: dirname(process.execPath), timeout: GIT_TIMEOUT_MS, windowsHide: true };
  return spawnSync("git", args, { ...options, stdio: "ignore" }).status === 0;
}
