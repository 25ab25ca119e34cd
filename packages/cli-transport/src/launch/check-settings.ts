import { isDeepStrictEqual } from "node:util";
import { ClaudeError, claudeModelOf } from "@pi-claude/wire-protocol";
import type { Env } from "../process/find-program.ts";
import { datedId } from "./cli-model.ts";
import { flagSettings, type Launch, TOOL_PREFIX } from "./describe-launch.ts";

/** The settings of the CLI's that bear on a request. */
export interface Settings {
  env?: Record<string, string>;
  permissions?: { deny?: string[] };
  allowManagedPermissionRulesOnly?: boolean;
  availableModels?: string[];
  deniedModels?: string[];
  modelOverrides?: Record<string, string>;
  hooks?: { UserPromptSubmit?: unknown };
  enabledPlugins?: object;
  maxEffortLevel?: string;
  lockedEffortLevel?: string;
  modelSettings?: Record<string, { maxEffortLevel?: string } | undefined>;
  [other: string]: unknown;
}

/** The response to `get_settings`. It can hold secrets. */
interface SettingsReport {
  effective?: Settings;
  sources?: { source: string; settings: Settings }[];
  applied?: { model?: string; effort?: string };
}

/** What a request must know of the settings that a process has read. It can hold secrets. */
export interface Findings {
  /** The variables as the user and their organisation have set them, without ours. */
  userEnv: Env;
  /** The `env` of all its settings together, with ours. */
  settingsEnv: Env;
  managed: Settings;
  /** A managed hook may want to see each prompt. */
  checksPrompts: boolean;
  /** The effort in use, if a setting has put it in place of pi's. */
  otherEffort?: string;
  /** The model's name, if the process must be given another one. */
  model?: string;
}

/** A rule in the CLI's settings would take a tool out of the request. */
export class DeniedToolError extends ClaudeError {
  readonly rule: string;

  constructor(rule: string) {
    const cause = `its settings have "${rule}" in permissions.deny`;
    super(
      "cli_unusable",
      `The claude program would hide pi's tools from the model: ${cause}. Remove or narrow that rule.`,
    );
    this.rule = rule;
  }
}

/** Throws if the settings of the user, or of their organisation, would have the CLI change the request in silence. */
export function checkSettings(response: unknown, launch: Launch): Findings {
  const { effective = {}, sources = [], applied = {} } = (response ?? {}) as SettingsReport;
  const from = (name: string): Settings | undefined => sources.find(({ source }) => source === name)?.settings;
  const managed = from("policySettings");
  const userEnv = { ...launch.inheritedEnv, ...from("userSettings")?.env, ...managed?.env };
  refuseDeniedTools((managed?.allowManagedPermissionRulesOnly ? managed : effective).permissions?.deny ?? [], launch);
  if (effective.availableModels || effective.deniedModels) refuseOtherModel(applied.model ?? launch.model, launch);
  return {
    userEnv,
    settingsEnv: effective.env ?? {},
    managed: managed ?? {},
    checksPrompts: Boolean(managed && (effective.hooks?.UserPromptSubmit || managed.enabledPlugins)),
    otherEffort: bindsEffort(effective) && applied.effort !== launch.effort ? applied.effort : undefined,
    model: mappedName(applied.model ?? launch.model, userEnv, effective),
  };
}

export const NOT_PINNED = "The claude program did not take the variables in --settings.";

export function refuseUnpinned(findings: Findings | undefined, pinnedEnv: Env = {}): void {
  const isLost = Object.entries(pinnedEnv).some(([name, value]) => findings?.settingsEnv[name] !== value);
  if (isLost) throw new ClaudeError("cli_unusable", NOT_PINNED);
}

function bindsEffort({ maxEffortLevel, lockedEffortLevel, modelSettings = {} }: Settings): boolean {
  return Boolean(
    maxEffortLevel ?? lockedEffortLevel ?? Object.values(modelSettings).some((one) => one?.maxEffortLevel),
  );
}

/** Bedrock, Vertex and `modelOverrides` need the dated id. Foundry's deployments and gateways take the plain one. */
function mappedName(name: string, env: Env, { modelOverrides = {} }: Settings): string | undefined {
  const dated = datedId(name);
  const onCloud = isOn(env.CLAUDE_CODE_USE_BEDROCK) || isOn(env.CLAUDE_CODE_USE_VERTEX);
  return dated !== name && (onCloud || dated.replace("[1m]", "") in modelOverrides) ? dated : undefined;
}

/** As the CLI reads a switch. */
function isOn(value = ""): boolean {
  return /^(?:1|true|yes|on)$/i.test(String(value).trim());
}

function refuseOtherModel(chosen: string, { model, settings }: Launch): void {
  // One of the CLI's own aliases, such as "opus", is meant to become another name. A cloud's id holds Anthropic's.
  const isAlias = claudeModelOf(model) === undefined && !settings.modelOverrides;
  if (isAlias || chosen.includes(model.replace("[1m]", ""))) return;
  throw new ClaudeError(
    "cli_unusable",
    `The claude program would ask ${chosen} in place of ${model}, which availableModels or deniedModels in its ` +
      "settings rules out. Choose another model.",
  );
}

function refuseDeniedTools(rules: string[], launch: Launch): void {
  const names = toolNames(launch);
  for (const rule of rules) {
    // A rule with an argument, such as `Bash(rm *)`, leaves the tool in place.
    if (!/^[\w*-]+$/.test(rule)) continue;
    const pattern = new RegExp(`^${`${rule}__` === TOOL_PREFIX ? `${TOOL_PREFIX}.*` : rule.replace(/\*+/g, ".*")}$`);
    if (names.some((name) => pattern.test(name))) throw new DeniedToolError(rule);
  }
}

/** What to tell the user if the CLI has dropped a tool for a reason of its own. It says so only as the request leaves. */
export function withheldNotice(offered: string[], launch: Launch): string | undefined {
  const present = new Set(offered);
  const missing = toolNames(launch).filter((name) => !present.has(name));
  return missing.length > 0 ? `The claude program did not offer ${missing.join(", ")} to the model.` : undefined;
}

function toolNames({ tools, builtins }: Launch): string[] {
  return [...tools.map(({ name }) => TOOL_PREFIX + name), ...builtins];
}

/**
 * One notice for each setting that outranks what pi asked for. `requestEnv` has the variables of this request alone.
 * No notice shows a managed value, which may be a secret.
 */
export function overrideNotices(findings: Findings, launch: Launch, requestEnv: Record<string, string>): string[] {
  const { managed, userEnv, otherEffort } = findings;
  const { env: _env, deniedMcpServers: _merged, modelOverrides: _alsoMerged, ...settings } = flagSettings({}, launch);
  const names = [...outranked({ ...launch.controlEnv, ...requestEnv }, managed.env), ...outranked(settings, managed)];
  const notices = names.map(
    (name) => `Your organisation's settings for Claude Code set ${name}, so their value applies in place of pi's.`,
  );
  if (otherEffort && managed.lockedEffortLevel) {
    notices.push(
      `lockedEffortLevel in your organisation's settings for Claude Code sets the effort to ${otherEffort}.`,
    );
  } else if (otherEffort) notices.push(`maxEffortLevel in Claude Code's settings lowers the effort to ${otherEffort}.`);
  if (isOn(userEnv.CLAUDE_CODE_DISABLE_THINKING) && launch.args.includes("--thinking-display")) {
    notices.push("CLAUDE_CODE_DISABLE_THINKING is set, so the claude program does not ask for pi's thinking level.");
  }
  return notices;
}

function outranked(ours: Record<string, unknown>, theirs: Record<string, unknown> = {}): string[] {
  const differs = (name: string): boolean =>
    !isDeepStrictEqual(theirs[name], ours[name]) && String(theirs[name]) !== ours[name];
  return Object.keys(ours).filter((name) => theirs[name] !== undefined && differs(name));
}
