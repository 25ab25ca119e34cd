// What the user has chosen in Claude Code, outside the instruction files.
import { claudeFolder, sameFolder } from "@pi-claude/cli-transport/process";
import { findRepository } from "../../files/folders.ts";
import { fieldsOf } from "../../files/json.ts";
import { readText } from "../../files/text.ts";
import type { Shared } from "../part.ts";
import { claudeSettings, type Place } from "../settings.ts";

const MAX_STATE_KIB = 64 * 1024;

/** One of Claude Code's variables. The `env` in its settings outranks the environment. */
export function variableOf(name: string, { place, options }: Shared): string {
  const values = [options.env, ...claudeSettings(place).map(({ env }) => fieldsOf(env))].map((env) => env[name]);
  return String(values.findLast((value) => value !== undefined) ?? "").trim();
}

/** "Project instructions" in Claude Code's `/config`. A project has no say in it. */
export function choiceOfFiles({ settings }: Place): unknown {
  return settings
    .files()
    .filter(({ scope }) => scope === "user" || scope === "managed")
    .map(({ fields }) => fieldsOf(fieldsOf(fieldsOf(fields.pluginConfigs)["agents-md@builtin"]).options))
    .findLast((options) => "instructionFiles" in options)?.instructionFiles;
}

/** The user's answer when Claude Code asked whether this project may import files from outside the working folder. */
export function approvalOfImports({ place, options }: Shared): boolean | undefined {
  const { stateFile } = claudeFolder({ ...options, cwd: place.cwd, configDir: options.settings().configDir });
  const file = readText(stateFile, undefined, undefined, MAX_STATE_KIB);
  const { key } = findRepository(place.cwd);
  try {
    const projects = fieldsOf(fieldsOf(JSON.parse(file.type === "text" ? file.text : "{}")).projects);
    const record = fieldsOf(projects[key] ?? Object.entries(projects).find(([other]) => sameFolder(other, key))?.[1]);
    if (record.hasClaudeMdExternalIncludesApproved === true) return true;
    return record.hasClaudeMdExternalIncludesWarningShown === true ? false : undefined;
  } catch {
    // A file that cannot be read approves nothing.
    return undefined;
  }
}
