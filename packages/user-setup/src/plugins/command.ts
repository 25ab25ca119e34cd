// What `/claude plugins` shows.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type Approvals, codeOf, type Outcome, parseAction, refused } from "../approvals.ts";
import { printable } from "../files/text.ts";
import type { FoundPlugins, Plugin, ProjectPlugins } from "./types.ts";
import { lackOf } from "./variables.ts";

const USAGE = "Usage: /claude plugins [approve [code] | revoke]";
const AND = new Intl.ListFormat("en-GB");

const quote = (value: unknown): string => printable(JSON.stringify(value));

/** Carries out `/claude plugins <args>`, and returns what happened and how things then stand. */
export async function runCommand(
  find: () => FoundPlugins,
  approvals: Approvals,
  args: string,
  ctx: ExtensionContext,
): Promise<Outcome> {
  const given = parseAction(args);
  if (!given) return refused(USAGE);
  const { action, code } = given;
  const found = find();
  const { projects } = found;
  if (action === "") return { text: describe(found), failed: projects.some(isWaiting) };

  let outcome: Outcome;
  if (projects.length === 0) outcome = refused("This project asks for no plugin that you can approve.");
  else if (action === "revoke") outcome = approvals.revoke(projects);
  else
    outcome = await approvals.approve(projects, code, ctx, (one) => ["Approve these plugins?", describeProject(one)]);
  const after = find();
  const hasChanged = after.projects.some(({ approval }, at) => approval !== projects[at]?.approval);
  const reload = hasChanged ? " Run /reload, so that skills, commands and MCP servers follow." : "";
  return { ...outcome, text: `${outcome.text}${reload}\n\n${describe(after)}` };
}

export function isWaiting({ approval }: ProjectPlugins): boolean {
  return approval !== "approved";
}

/** What a plugin has and pi does not get, as whole sentences. */
export function gapsOf(plugin: Plugin): string[] {
  const { notBrought, unset } = plugin;
  const secrets = Object.keys(unset)
    .filter((name) => unset[name] === "sensitive")
    .map((name) => printable(name.replace("user_config.", "")));
  const kept = `Claude Code keeps ${AND.format(secrets)} with its login, so what needs that does not get it in pi.`;
  return [
    ...(notBrought.length > 0 ? [`Not brought: its ${AND.format(notBrought)}.`] : []),
    ...(secrets.length > 0 ? [kept] : []),
    ...lossesOf(plugin),
  ];
}

/** The parts that pi could use, and that something keeps from it. */
export function lossesOf(plugin: Plugin): string[] {
  const servers = Object.entries(plugin.servers).flatMap(([name, entry]) => {
    const lack = lackOf(entry, plugin);
    return lack ? `Its MCP server ${printable(name)} ${lack}.` : [];
  });
  return [...new Set(plugin.faults), ...servers];
}

function describe({ plugins, leftOut, projects }: FoundPlugins): string {
  const used = plugins.map((plugin) => {
    const { skills, commands, servers, hooks } = plugin;
    const parts = Object.entries({ skills, commands, "MCP servers": Object.keys(servers), hooks });
    const kinds = AND.format(parts.flatMap(([kind, list]) => (list.length > 0 ? kind : [])));
    return [`  ${printable(plugin.id)}: ${kinds || "nothing for pi"}.`, ...gapsOf(plugin)].join(" ");
  });
  return [
    used.length > 0 ? "Plugins in use" : "No plugin is in use.",
    ...used,
    ...(leftOut.length > 0 ? ["Left out"] : []),
    ...leftOut.map(({ id, reason }) => `  ${printable(id)}: ${reason}`),
    ...projects
      .filter(isWaiting)
      .flatMap((one) => [
        "",
        describeProject(one),
        "",
        `To allow exactly this: /claude plugins approve ${codeOf(one)}`,
      ]),
  ].join("\n");
}

/** All that the approval covers, whole and quoted, so that nothing can hide or pass for our own words. */
function describeProject({ path, wishes }: ProjectPlugins): string {
  const lines = wishes.flatMap(({ id, isOn, hooks = [], servers = {}, defaults = [] }) => [
    isOn ? `  turn on ${quote(id)}` : `  turn off ${quote(id)}, which stops hooks of yours`,
    ...hooks.map((each) => `    hooks: ${quote(each)}`),
    ...Object.entries(servers).map(([name, entry]) => `    MCP server ${quote(name)}: ${quote(entry)}`),
    ...defaults.map(([name, value]) => `    default of ${quote(name)}: ${quote(value)}`),
  ]);
  return [
    printable(path),
    "asks for this. A plugin's hooks and MCP servers run with all of your rights:",
    ...lines,
  ].join("\n");
}
