import { join } from "node:path";
import { type Fields, fieldsIn, readSettings } from "../files/json.ts";
import { projectSettingsIn } from "../files/places.ts";
import { isInside } from "../files/read-text.ts";
import { findRepository } from "../files/repository.ts";
import type { Omission, Place } from "./types.ts";

/** The user's and the project's settings for Claude Code. A later one wins. One that cannot be read joins `omissions`. */
export function claudeSettings(place: Place, omissions: Omission[] = []): Fields[] {
  const paths = [
    join(place.userFolder, "settings.json"),
    ...projectFolders(place).reverse().flatMap(projectSettingsIn),
  ];
  return paths.map((path) => {
    const file = readSettings(path);
    if (file.type === "broken")
      omissions.push({ path, reason: `what it turns off stays on, since it cannot be read (${file.problem})` });
    return fieldsIn(file);
  });
}

/**
 * From the working folder up to the top of its checkout. The home folder is no project, even when it is a checkout, or
 * anything unpacked below it could reach all of the user's files.
 */
export function projectFolders({ cwd, home }: Place): string[] {
  const { folders } = findRepository(cwd);
  return (folders.some((folder) => isInside(folder, home)) ? [cwd] : folders).filter((folder) => folder !== home);
}
