import { dirname, isAbsolute, join, resolve } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { claudeFolder } from "@pi-claude/cli-transport/process";
import { findRepository, isInside, resolveFrom } from "../../files/folders.ts";
import { givenProjectName, projectNameOf } from "../../files/project-names.ts";
import { isTrustedByUser } from "../../pi-versions.ts";
import type { SettingsFile } from "../../settings/claude-settings.ts";
import { isYes } from "../markdown.ts";
import type { Shared } from "../part.ts";
import { variableOf } from "./choices.ts";

/** Where Claude Code keeps this project's auto memory, unless that is turned off. What is amiss joins `problems`. */
export function memoryFolder(shared: Shared, ctx: ExtensionContext, problems: string[]): string | undefined {
  const files = shared.place.settings.files().filter(({ scope, name, fields, problem }) => {
    const { autoMemoryEnabled = true, autoMemoryDirectory = "" } = fields;
    const isValid = typeof autoMemoryEnabled === "boolean" && typeof autoMemoryDirectory === "string";
    if (problem) problems.push(`Any choice about it in ${name} is not known, since that file cannot be read.`);
    if (!isValid) problems.push(`In ${name}, autoMemoryEnabled must be true or false, and autoMemoryDirectory a path.`);
    // One such mistake makes Claude Code skip the whole file, unless it is an organisation's.
    return isValid || scope === "managed";
  });
  if (isTurnedOff(files, shared)) return undefined;
  return chosenFolder(files, shared, ctx, problems) ?? usualFolder(shared);
}

/** The variable outranks the setting, both ways. */
function isTurnedOff(files: SettingsFile[], shared: Shared): boolean {
  const variable = variableOf("CLAUDE_CODE_DISABLE_AUTO_MEMORY", shared);
  if (isYes(variable) || isYes(variableOf("CLAUDE_CODE_DISABLE_CLAUDE_MDS", shared))) return true;
  if (/^(?:false|no|off|0)$/i.test(variable)) return false;
  return files.map(({ fields }) => fields.autoMemoryEnabled).findLast((value) => typeof value === "boolean") === false;
}

function chosenFolder(
  files: SettingsFile[],
  { place, options }: Shared,
  ctx: ExtensionContext,
  problems: string[],
): string | undefined {
  const choice = files.findLast(({ scope, name, fields }) => {
    if (typeof fields.autoMemoryDirectory !== "string") return false;
    // A cloned project could name the memory of another, or a folder whose index links to any file.
    if (scope === "user" || scope === "managed" || isTrustedByUser(ctx, options.trustsProject)) return true;
    problems.push(`autoMemoryDirectory in ${name} is not used, since you have not told pi to trust this project.`);
    return false;
  });
  if (!choice) return undefined;
  const given = String(choice.fields.autoMemoryDirectory);
  const folder = resolveFrom(place.cwd, given, place.home);
  if (isAbsolute(given) ? dirname(folder) !== folder : given.startsWith("~/") && !isInside(folder, place.home))
    return folder;
  problems.push(`autoMemoryDirectory in ${choice.name} is not used. Give a full path, or a folder below ~/.`);
  return undefined;
}

/** All worktrees and subfolders of a repository share it. */
function usualFolder({ place: { cwd, userFolder }, options }: Shared): string {
  const folder = claudeFolder({ ...options, cwd, configDir: options.settings().configDir });
  const name = givenProjectName(folder, options.env) ?? projectNameOf(resolve(findRepository(cwd).key));
  return join(userFolder, "projects", name, "memory");
}
