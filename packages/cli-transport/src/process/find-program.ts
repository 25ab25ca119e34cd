import { accessSync, constants, statSync } from "node:fs";
import { posix, win32 } from "node:path";
import { type Env, homeIn, variable } from "./system-names.ts";

export type { Env };

/**
 * The file that a command names, if there is one that can run.
 * @internal
 */
export function findProgram(command: string, env: Env): string | undefined {
  return candidates(command, env, process.platform).find(isRunnable);
}

/**
 * The CLI's file. A pi that an editor or a service starts often lacks the PATH of the user's shell, so the plain name is
 * also looked for where the installers put it.
 * @internal
 */
export function findClaude(command: string | undefined, env: Env): string | undefined {
  const files = (command ?? "claude") === "claude" ? installedAt(env, process.platform) : [];
  return findProgram(command ?? "claude", env) ?? files.find(isRunnable);
}

/**
 * What to add to the news that `findClaude` found nothing. It starts with a space, or is empty.
 * @internal
 */
export function usualPlaces(command: string): string {
  if (command !== "claude") return "";
  const others = process.platform === "win32" ? "" : " Homebrew puts it in /opt/homebrew/bin or /usr/local/bin.";
  return ` It is not on pi's PATH, nor in ~/.local/bin or another of its usual places in your home folder.${others}`;
}

/** The native installer's place first. Only the user's own folders, and only as `env` names them. */
export function installedAt(env: Env, platform: NodeJS.Platform): string[] {
  const path = platform === "win32" ? win32 : posix;
  const under = (folder: string | undefined, ...files: string[]): string[] =>
    folder && path.isAbsolute(folder) ? files.map((file) => path.join(folder, file)) : [];
  const home = homeIn(env, platform);
  if (platform !== "win32") {
    const folders = [".local/bin", ".claude/local", ".npm-global/bin", ".bun/bin", ".volta/bin"];
    return under(home, ...folders.map((folder) => `${folder}/claude`));
  }
  return [
    ...under(home, ".local/bin/claude.exe"),
    ...under(variable(env, "LOCALAPPDATA", platform), "Microsoft/WinGet/Links/claude.exe"),
    ...under(variable(env, "APPDATA", platform), "npm/claude.cmd"),
  ];
}

/**
 * Where a command may be, in order. Only absolute PATH entries count: Windows, and a PATH with an empty entry, would
 * look in the working folder, where a cloned repository can put a program of that name.
 */
export function candidates(command: string, env: Env, platform: NodeJS.Platform): string[] {
  const path = platform === "win32" ? win32 : posix;
  const read = (name: string): string | undefined => variable(env, name, platform);
  const folders = (read("PATH") ?? "").split(path.delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  const files =
    path.basename(command) === command
      ? folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, command))
      : [path.resolve(command)];
  if (platform !== "win32") return files;
  // npm puts a shell script without an extension beside each `.cmd` shim.
  const extensions = (read("PATHEXT") ?? ".com;.exe;.bat;.cmd").toLowerCase().split(";").filter(Boolean);
  if (extensions.includes(path.extname(command).toLowerCase())) return files;
  return files.flatMap((file) => extensions.map((extension) => file + extension));
}

function isRunnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
