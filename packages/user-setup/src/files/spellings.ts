// One file has many paths. A rule that fits any of them holds.
import { existsSync, lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { isAbsolute, join, parse, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { resolveFrom } from "./folders.ts";

/** More than any system follows. */
const MAX_LINKS = 64;
/** Linux opens no longer path. */
const MAX_PATH = 4096;
/** The time that a rule takes grows much faster than a path's depth. */
const MAX_NAMES = 100;
const SEPARATOR = sep === "/" ? "/" : /[\\/]/;
const UNICODE_SPACES = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;

export function isTooLong(path: string): boolean {
  return path.length > MAX_PATH || path.split(SEPARATOR).length > MAX_NAMES;
}

/**
 * Each absolute path that a file tool may open for its `path` argument. pi's versions differ in what they do with a
 * leading `@`, odd spaces, `..` and URLs, and they try the spellings that macOS gives a name.
 */
export function pathsOpenedFor(given: string, cwd: string, home: string): string[] {
  const placed = [given, given.replace(/^@/, "")]
    .flatMap((path) => [path, path.replace(UNICODE_SPACES, " ")])
    .flatMap((path) => (/^~(?:\/|$)/.test(path) ? [] : [path]).concat(expansionsOf(path, home)))
    .flatMap((path) => [path, path.replace(UNICODE_SPACES, " ")]);
  const absolute = (path: string): string => (isAbsolute(path) ? path : resolve(cwd, path));
  const unique = [...new Set(placed)];
  return [...new Set([...unique.flatMap(variantsOf).map(absolute), ...unique.map(absolute).flatMap(variantsOf)])];
}

/** The absolute path that pi's tool opens. Only `write` tries no other spelling of a file that is missing. */
export function pathOpenedBy(
  toolName: string,
  given: string,
  { cwd, home, tidiesPaths }: { cwd: string; home: string; tidiesPaths?: boolean },
): string {
  const tidy = tidiesPaths ? given.replace(/^@/, "").replace(UNICODE_SPACES, " ") : given;
  const path = tidy.startsWith("file://") ? fileURLToPath(tidy) : resolveFrom(cwd, tidy, home);
  if (toolName === "write" || existsSync(path)) return path;
  return pathsOpenedFor(given, cwd, home).find(existsSync) ?? path;
}

function expansionsOf(path: string, home: string): string[] {
  if (path.split(SEPARATOR, 1)[0] === "~") return [home + path.slice(1)];
  const drive = sep === "\\" && /^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i.exec(path);
  if (drive) return [`${drive[1]}:\\${path.slice(drive[0].length)}`];
  try {
    return path.startsWith("file://") ? [fileURLToPath(path)] : [];
  } catch {
    // pi cannot open it either.
    return [];
  }
}

function variantsOf(path: string): string[] {
  const accents = [path, path.normalize("NFD")];
  return [
    ...accents,
    ...accents.map((form) => form.replaceAll("'", "\u2019")),
    path.replace(/ ([AP]M\.)/gi, "\u202F$1"),
  ];
}

/**
 * An absolute path as it is written, after each of its links, and where it ends, whether or not a file is there. After
 * a link, `..` leads to one place for the system and to another for a program that tidies the path first.
 */
export function namesOf(path: string): string[] {
  const tidy = resolve(path);
  const names = [tidy, ...follow(tidy), ...(path.includes("..") ? follow(path) : [])];
  // Only the system knows Windows' short names.
  if (sep === "\\" && entryAt(tidy)?.isSymbolicLink() === false) names.push(realpathSync.native(tidy));
  return [...new Set(names)];
}

/** Where the system finds a path. */
export function endOf(path: string): string {
  return follow(path).at(-1) ?? path;
}

/** Walks a path as the system does. Node's `realpath` takes `..` first, and fails at a link that leads nowhere. */
function follow(path: string): string[] {
  const names: string[] = [];
  let at = parse(path).root;
  let rest = path.slice(at.length).split(SEPARATOR);
  for (let links = 0, name = rest.shift(); name !== undefined && links < MAX_LINKS; name = rest.shift()) {
    const next = join(at, name);
    const entry = entryAt(next);
    if (!entry && !rest.includes("..")) return [...names, resolve(next, rest.join(sep))];
    if (!entry?.isSymbolicLink()) {
      at = next;
      continue;
    }
    links++;
    names.push(rest.includes("..") ? next : resolve(next, rest.join(sep)));
    const target = readlinkSync(next);
    const { root } = parse(target);
    at = resolve(at, root);
    rest = [...target.slice(root.length).split(SEPARATOR), ...rest];
  }
  return [...names, at];
}

/** What is at a path, without following a link at its end. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
