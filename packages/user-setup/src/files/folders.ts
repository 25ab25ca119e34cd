import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

interface Repository {
  /** From the working folder up to the top of its checkout. Outside a repository, that folder alone. */
  folders: string[];
  /** What Claude Code files this project under. All worktrees of a repository share it. */
  key: string;
}

export function findRepository(cwd: string): Repository {
  const start = realPathOf(cwd);
  const above = foldersUp(start);
  const top = above.find((folder) => existsSync(join(folder, ".git")));
  const main = top === undefined ? start : (mainCheckout(top) ?? top);
  return { folders: above.slice(0, above.indexOf(top ?? start) + 1), key: main.replaceAll(sep, "/") };
}

function mainCheckout(worktree: string): string | undefined {
  const common = commonFolderOf(worktree);
  return common && basename(common) === ".git" ? dirname(common) : common;
}

/** The git folder of the repository that this is a linked worktree of. */
export function commonFolderOf(worktree: string): string | undefined {
  try {
    const link = join(worktree, ".git");
    const record = pathIn(link);
    const common = dirname(dirname(record));
    // Without the link back, an unpacked archive could claim another project's servers.
    if (basename(dirname(record)) !== "worktrees" || !isInside(link, pathIn(join(record, "gitdir")))) return undefined;
    // A checkout's own folder named `worktrees` holds no records of git's.
    return existsSync(join(common, ".git")) ? undefined : common;
  } catch {
    // An ordinary checkout or a submodule.
    return undefined;
  }
}

/** Where one of git's link files leads. Throws for any other file. */
export function pathIn(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > 4096) throw new Error("Not a link of git's");
  return realpathSync(resolve(dirname(file), readFileSync(file, "utf8").replace("gitdir:", "").trim()));
}

/** The folder and each one above it, nearest first. */
export function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** A project's settings files. The later one wins. */
export function projectSettingsIn(folder: string): string[] {
  return ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name));
}

/** macOS takes an accent for the same whether it is composed or not. `relative` knows Windows' rules by itself. */
export function isInside(folder: string, path: string, platform = process.platform): boolean {
  const spelled = (text: string): string => (platform === "darwin" ? text.normalize("NFC") : text);
  const way = relative(spelled(folder), spelled(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The path without links. The part of it that is not there stays as it is. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** Sorted. Hidden files are left out, or with `hidden` only git's and macOS's own. */
export function namesIn(folder: string, hidden = false): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !(hidden ? /^\.(?:_|git$)/ : /^\./).test(name))
      .sort();
  } catch {
    return [];
  }
}

/** `path` from `folder`, where a leading `~/` stands for `home`. */
export function resolveFrom(folder: string, path: string, home: string): string {
  return resolve(folder, path.startsWith("~/") ? home + path.slice(1) : path);
}
