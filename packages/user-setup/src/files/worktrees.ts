// A repository's checkouts, read from git's own files. A link counts only if the link back agrees.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { sameFolder } from "@pi-claude/cli-transport/process";
import { commonFolderOf, foldersUp, namesIn, pathIn, realPathOf } from "./folders.ts";
import { readText } from "./text.ts";

/** Where something lies, in terms that are the same in every worktree. */
export interface InRepository {
  /** The git folder that all worktrees share. */
  repository: string;
  /** From the top of the checkout. */
  way: string;
}

/** `path` must start with a working folder that is free of links. Below that none is followed, since a project ships them. */
export function inRepository(path: string): InRepository | undefined {
  const top = foldersUp(path).find((folder) => existsSync(join(folder, ".git")));
  return top === undefined ? undefined : { repository: repositoryOf(top), way: relative(top, path) };
}

/** The same path in each other worktree that exists now, whether or not anything lies there. */
export function inOtherWorktrees(path: string): string[] {
  const here = inRepository(path);
  if (!here) return [];
  const { repository, way } = here;
  const records = join(repository, "worktrees");
  const linked = namesIn(records, true).flatMap((name) => linkIn(join(records, name, "gitdir")) ?? []);
  const main = basename(repository) === ".git" ? dirname(repository) : submoduleOf(repository);
  return [...(main ? [main] : []), ...linked.map(dirname)]
    .map((top) => join(top, way))
    .filter((other) => {
      const there = inRepository(other);
      return !sameFolder(other, path) && there?.way === way && sameFolder(there.repository, repository);
    });
}

function repositoryOf(top: string): string {
  const own = join(top, ".git");
  const linked = linkIn(own);
  if (!linked) return own;
  return commonFolderOf(top) ?? (sameFolder(submoduleOf(linked) ?? "", top) ? linked : own);
}

/** A submodule's git folder lies apart from its checkout, and names that as `core.worktree`. */
function submoduleOf(repository: string): string | undefined {
  const config = readText(join(repository, "config"));
  const way = config.type === "text" ? /^\s*worktree = (.+)$/m.exec(config.text)?.[1] : undefined;
  return way && realPathOf(resolve(repository, way));
}

function linkIn(file: string): string | undefined {
  try {
    return pathIn(file);
  } catch {
    return undefined;
  }
}
