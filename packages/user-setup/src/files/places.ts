import { dirname, join } from "node:path";

/** The folder and each one above it, nearest first. */
export function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** A project's settings files. The later one wins. */
export function projectSettingsIn(folder: string): string[] {
  return ["settings.json", "settings.local.json"].map((name) => join(folder, ".claude", name));
}
