import { type Fields, fieldsOf, isFields } from "../files/json.ts";
import type { Plugin } from "../plugins/types.ts";
import { lackOf, optionsIn, variableOf } from "../plugins/variables.ts";
import type { SettingsFile } from "../settings/claude-settings.ts";

const EVENTS = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "SessionStart", "Stop"] as const;
const USED_FIELDS = ["type", "command", "args", "shell", "timeout", "async", "if"];
const SECONDS = 600;
const PROMPT_SECONDS = 30;

export type HookEvent = (typeof EVENTS)[number];

/** A command hook for an event that pi has. */
export interface Hook {
  event: HookEvent;
  /** Such as `PreToolUse hook 2 in your settings.json`. It holds no part of the command, which may have a secret. */
  name: string;
  /** For a plugin's hook, this stands for the plugin. */
  file: SettingsFile;
  plugin?: Plugin;
  matcher: string;
  /** The `if` field: a permission rule that the call must fit. */
  condition?: string;
  command: string;
  /** With these, `command` is a program, and no shell reads them. */
  args?: string[];
  shell: unknown;
  seconds: number;
  inBackground: boolean;
}

type Skip = (what: string, isMistake?: boolean) => void;

export function hooksIn(file: SettingsFile, skip: Skip, plugin?: Plugin): Hook[] {
  const { hooks = {} } = file.fields;
  if (!isFields(hooks)) skip('"hooks", which is not an object', true);
  return Object.entries(fieldsOf(hooks)).flatMap(([key, groups]) => {
    const event = EVENTS.find((known) => known === key);
    if (!event) skip(`the event ${word(key)}`);
    if (!event) return [];
    const entries = [groups].flat().flatMap((group) => {
      const { matcher = "", hooks: listed } = fieldsOf(group);
      return [listed].flat().map((entry) => ({ ...fieldsOf(entry), matcher }));
    });
    return entries.flatMap((entry, at) => {
      const name = `${event} hook ${at + 1}`;
      const parsed = parse(entry, name, event === "UserPromptSubmit" ? PROMPT_SECONDS : SECONDS, skip);
      const flaw = parsed && plugin && flawOf(parsed, plugin);
      if (flaw) skip(`${name}, which ${flaw}`, true);
      return parsed && !flaw ? { ...parsed, event, file, plugin, name: `${name} in ${file.name}` } : [];
    });
  });
}

function parse(
  { matcher, ...entry }: Fields,
  name: string,
  seconds: number,
  skip: Skip,
): Omit<Hook, "event" | "file" | "name"> | undefined {
  const { type, command, args, shell, timeout, if: condition = "" } = entry;
  if (typeof type === "string" && type !== "command") return void skip(`hooks of the type ${word(type)}`);
  const hasArgs = Array.isArray(args) && args.every((each) => typeof each === "string");
  const isText = typeof command === "string" && typeof matcher === "string" && typeof condition === "string";
  if (type !== "command" || !isText || (args !== undefined && !hasArgs)) {
    return void skip(`${name}, which is not a valid command hook`, true);
  }
  if (matcher !== "*" && !isPattern(matcher)) return void skip(`${name}, whose matcher is not a valid pattern`, true);
  for (const key of Object.keys(entry)) if (!USED_FIELDS.includes(key)) skip(`the field ${word(key)}`);
  return {
    matcher,
    command,
    shell,
    ...(hasArgs && { args }),
    ...(condition && { condition }),
    seconds: typeof timeout === "number" && timeout > 0 ? timeout : seconds,
    inBackground: entry.async === true || entry.asyncRewake === true,
  };
}

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

/** A name for the doctor's report. Other text in its place may be a misplaced command. */
function word(text: string): string {
  return /^[A-Za-z_]{1,30}$/.test(text) ? text : "(not shown)";
}

/** Why a plugin's hook cannot run, as the end of a sentence that begins with "It". */
function flawOf({ command, args }: Pick<Hook, "command" | "args">, { forHooks }: Plugin): string | undefined {
  // Claude Code refuses this too, since the shell would take the value for code.
  if (!args && optionsIn(command).length > 0) return "has an option in a command for the shell";
  const secrets = Object.keys(forHooks.unset).filter((name) => command.includes(variableOf(name)));
  return lackOf([command, args, secrets.map((name) => `\${${name}}`)], forHooks);
}
