import { realPathOf, resolveFrom } from "../../files/folders.ts";
import { fieldsOf } from "../../files/json.ts";
import type { SettingsFile } from "../../settings/claude-settings.ts";
import { onlyManagedCount, parseRule, rulesIn } from "../../settings/permission-rules.ts";
import type { Env } from "../../setup.ts";
import type { Place } from "../settings.ts";
import { fillVariables, type Use } from "./use.ts";

/** What `acceptEdits` allows, within the working folders. */
const EDITS = ["mkdir *", "touch *", "rm *", "rmdir *", "mv *", "cp *"];
/** Commas and spaces part the rules, except between brackets. */
const RULE = /(?:\([^)]*\)|[^\s,])+/g;

/** What may run unasked, beside the commands that only read. */
export interface Allowance {
  /** A rule or the mode allows the Bash tool as a whole. */
  all: boolean;
  /** There are deny or ask rules for commands. */
  isGuarded: boolean;
  /** What stands between the brackets of each `Bash(…)` rule. */
  patterns: string[];
  /** The working folder comes first. All are free of links. */
  folders: string[];
}

interface Sources {
  files: readonly SettingsFile[];
  /** Those of `files` that may allow something. */
  trusted: readonly SettingsFile[];
  /** The prompt's own rules. */
  own: string[];
}

export function allowedToolsOf({ prompt: { fields }, values }: Use): string[] {
  const rules = stringsIn([fields["allowed-tools"]].flat()).flatMap((text) => text.match(RULE) ?? []);
  return rules.map((rule) => fillVariables(rule, values));
}

export function allowanceOf({ files, trusted, own }: Sources, { cwd, home }: Place, env: Env): Allowance {
  const onlyManaged = onlyManagedCount(files);
  const counted = trusted.filter(({ scope }) => !onlyManaged || scope === "managed");
  const listed = (key: string): string[] => counted.flatMap((file) => stringsIn(permissionsOf(file)[key]));
  const mode = modeOf(files, trusted, env);
  // In these two modes Claude Code sets broad rules aside, for a check by a model. Which are broad is not known.
  const texts = mode === "plan" ? [] : [...(mode === "auto" ? [] : listed("allow")), ...(onlyManaged ? [] : own)];
  const rules = texts.map(parseRule).filter(({ tool, isMalformed }) => tool === "Bash" && !isMalformed);
  return {
    all: mode === "bypassPermissions" || rules.some(({ content }) => content === undefined),
    isGuarded: rulesIn(files).some(({ tool }) => tool === "Bash"),
    patterns: [...rules.flatMap(({ content }) => content ?? []), ...(mode === "acceptEdits" ? EDITS : [])],
    folders: [cwd, ...listed("additionalDirectories").map((path) => realPathOf(resolveFrom(cwd, path, home)))],
  };
}

function modeOf(files: readonly SettingsFile[], trusted: readonly SettingsFile[], env: Env): unknown {
  const file = files.findLast((each) => permissionsOf(each).defaultMode !== undefined);
  const mode = file && permissionsOf(file).defaultMode;
  if (!file || mode === "plan" || mode === "auto") return mode;
  if (mode !== "bypassPermissions") return trusted.includes(file) ? mode : undefined;
  // Claude Code takes this mode from no project, and refuses it to root outside a sandbox.
  const isBarred =
    (file.scope !== "user" && file.scope !== "managed") ||
    files.some((each) => permissionsOf(each).disableBypassPermissionsMode === "disable") ||
    (process.getuid?.() === 0 && env.IS_SANDBOX !== "1");
  return isBarred ? undefined : mode;
}

function permissionsOf({ fields }: SettingsFile): Record<string, unknown> {
  return fieldsOf(fields.permissions);
}

function stringsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((each) => typeof each === "string") : [];
}
