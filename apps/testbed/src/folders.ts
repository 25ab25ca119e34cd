import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CLAUDE_PATH, NODE_PATH } from "./hosts.ts";

export type Folders = Record<"root" | "home" | "agentDir" | "cwd" | "tmp" | "bin", string>;

/** Makes a sandbox's folders, all under `root`. */
export function makeFolders(caches: string): Folders {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "sandbox-")));
  const folder = (name: string): string => makeFolder(join(root, name));
  const [home, cwd, tmp, bin] = [folder("home"), folder("project"), folder("tmp"), folder("bin")];
  symlinkSync(CLAUDE_PATH, join(bin, "claude"));
  symlinkSync(NODE_PATH, join(bin, "node"));
  // pi keeps compiled code in the temporary folder. Without these, every sandbox would compile it all again.
  for (const cache of ["jiti", "node-compile-cache"]) {
    symlinkSync(makeFolder(join(caches, cache)), join(tmp, cache));
  }
  return { root, home, agentDir: folder("home/.pi/agent"), cwd, tmp, bin };
}

/** Makes the file's folder too, and returns its path. */
export function writeFile(path: string, content: string | Uint8Array): string {
  makeFolder(dirname(path));
  writeFileSync(path, content);
  return path;
}

function makeFolder(path: string): string {
  mkdirSync(path, { recursive: true });
  return path;
}
