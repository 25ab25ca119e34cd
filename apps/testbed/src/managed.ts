import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLAUDE_PATH } from "./hosts.ts";

export interface ManagedOptions {
  /** `managed-settings.json`. */
  settings?: object;
  /** `managed-mcp.json`. */
  mcp?: object;
}

export interface Managed {
  /** What the sandbox's programs see as `/etc/claude-code`. A later change in it shows there too. */
  folder: string;
  /** Runs the program in its arguments, under the same process id, with that view of `/etc`. */
  enter: string;
  /** Runs the pinned CLI in that way. */
  claude: string;
}

/**
 * The CLI reads managed settings from `/etc/claude-code` only. In a private mount namespace, a read-only overlay on
 * `/etc` supplies that mount point, so the machine's own `/etc` is never written. This needs Linux.
 */
export function prepareManaged(root: string, { settings, mcp }: ManagedOptions): Managed {
  const [folder, layer] = [join(root, "managed"), join(root, "etc")];
  for (const path of [folder, join(layer, "claude-code")]) mkdirSync(path, { recursive: true });
  if (settings) writeFileSync(join(folder, "managed-settings.json"), JSON.stringify(settings));
  if (mcp) writeFileSync(join(folder, "managed-mcp.json"), JSON.stringify(mcp));

  const mounts = [
    `mount -n -t overlay overlay -o ${quote(`ro,lowerdir=${layer}:/etc`)} /etc`,
    `mount -n --bind ${quote(folder)} /etc/claude-code`,
    'exec "$@"',
  ].join(" && ");
  const unshare = `unshare --map-root-user --mount --propagation private sh -c ${quote(mounts)} sh`;
  const inside = `[ /etc/claude-code -ef ${quote(folder)} ]`;
  const enter = writeScript(join(root, "enter-managed"), `${inside} && exec "$@"\nexec ${unshare} "$@"`);
  const claude = writeScript(join(root, "managed-claude"), `exec ${quote(enter)} ${quote(CLAUDE_PATH)} "$@"`);
  return { folder, enter, claude };
}

function writeScript(path: string, commands: string): string {
  writeFileSync(path, `#!/bin/sh\n${commands}\n`, { mode: 0o755 });
  return path;
}

function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
