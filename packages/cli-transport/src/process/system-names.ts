// How each system spells variables and folders. Pure, so that any system can test the rules of another.
import { posix, win32 } from "node:path";

export type Env = Readonly<Record<string, string | undefined>>;

/**
 * The value of a variable. On Windows `process.env` ignores the case of a name, but a copy of it does not.
 * @internal
 */
export function variable(env: Env, name: string, platform = process.platform): string | undefined {
  if (platform !== "win32") return Object.hasOwn(env, name) ? env[name] : undefined;
  return Object.entries(env).findLast(([key]) => nameKey(key, platform) === nameKey(name, platform))?.[1];
}

/**
 * As `{ ...base, ...over }`, but on Windows a later `Path` replaces an earlier `PATH`.
 * @internal
 */
export function mergeEnv(base: Env, over: Env = {}, platform = process.platform): Env {
  const replaced = new Set(Object.keys(over).map((name) => nameKey(name, platform)));
  const kept = Object.entries(base).filter(([name]) => !replaced.has(nameKey(name, platform)));
  return { ...Object.fromEntries(kept), ...over };
}

function nameKey(name: string, platform: NodeJS.Platform): string {
  return platform === "win32" ? name.toUpperCase() : name;
}

/** The home of a program with this environment. Git Bash sets `HOME` on Windows, and Claude Code keeps no files there. */
export function homeIn(env: Env, platform = process.platform): string | undefined {
  return variable(env, platform === "win32" ? "USERPROFILE" : "HOME", platform) || undefined;
}

/**
 * Whether Claude Code takes two absolute paths for one folder. It composes accents, which macOS often stores apart from
 * their letters. On Windows, the case and the kind of slash depend on the program that started it.
 * @internal
 */
export function sameFolder(one: string, other: string, platform = process.platform): boolean {
  const path = platform === "win32" ? win32 : posix;
  const [a, b] = [one, other].map((text) => nameKey(path.join(text, path.sep).normalize("NFC"), platform));
  return a === b;
}
