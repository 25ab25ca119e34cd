import { accessSync, constants, statSync } from "node:fs";
import { posix, win32 } from "node:path";

export type Env = Readonly<Record<string, string | undefined>>;

/**
 * The file that a command names, if there is one that can run.
 * @internal
 */
export function findProgram(command: string, env: Env): string | undefined {
  return candidates(command, env, process.platform).find(isRunnable);
}

/**
 * Where a command may be, in order. Only absolute PATH entries count: Windows, and a PATH with an empty entry, would
 * look in the working folder, where a cloned repository can put a program of that name.
 */
export function candidates(command: string, env: Env, platform: NodeJS.Platform): string[] {
  const path = platform === "win32" ? win32 : posix;
  const read = (name: string): string | undefined =>
    platform === "win32" ? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] : env[name];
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
