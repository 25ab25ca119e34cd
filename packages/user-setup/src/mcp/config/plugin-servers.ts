import { isDeepStrictEqual } from "node:util";
import { type Fields, fieldsOf, isFields } from "../../files/json.ts";
import type { Plugin } from "../../plugins/types.ts";
import { fillVariables, lackOf } from "../../plugins/variables.ts";
import type { Endpoint, ServerEntry } from "../types.ts";

const PREFIX = "plugin:";

export interface PluginServer {
  /** `plugin:<plugin>:<server>`, as in Claude Code's lists. */
  name: string;
  scope: "plugin";
  /** With the plugin's variables filled in, and not yet those of the environment. */
  entry: unknown;
  plugin: Plugin;
  /** Why it cannot run. */
  lack?: string;
}

export function serversOf(plugin: Plugin, cwd: string): PluginServer[] {
  const fill = (value: unknown): unknown => {
    if (typeof value === "string") return fillVariables(value, plugin, cwd);
    if (Array.isArray(value)) return value.map(fill);
    return isFields(value) ? mapValues(value, fill) : value;
  };
  return Object.entries(plugin.servers).map(([name, written]) => {
    // Claude Code runs it in the working folder, whatever it asks for.
    const { cwd: _ignored, ...rest } = fieldsOf(written);
    const entry = isFields(written) ? fill(rest) : written;
    return { name: `${PREFIX}${plugin.name}:${name}`, scope: "plugin", entry, plugin, lack: lackOf(rest, plugin) };
  });
}

/** A server's name as it stands in the names of its tools, and in pi's own client. Only a plugin's differs. */
export function plainName(server: string): string {
  return server.startsWith(PREFIX) ? server.replace(/[^\w-]/g, "_") : server;
}

/**
 * As in Claude Code, a plugin's server gives way to one of the user's with the same command or address, and to an
 * earlier plugin's that also has the same variables.
 */
export function withoutRepeats(entries: ServerEntry[]): ServerEntry[] {
  const running = entries.flatMap(({ plan, ...entry }) => (plan.type === "run" ? { ...entry, ...plan.launch } : []));
  const kept = running.filter(({ scope }) => scope !== "plugin");
  for (const one of running.filter(({ scope }) => scope === "plugin")) {
    const repeats = ({ name, scope, endpoint }: typeof one): boolean =>
      plainName(name) === plainName(one.name) ||
      (scope === "plugin" ? isDeepStrictEqual(endpoint, one.endpoint) : targetOf(endpoint) === targetOf(one.endpoint));
    if (!kept.some(repeats)) kept.push(one);
  }
  const reason = "Left out, since another server has the same command, address or name.";
  return entries.map((entry) =>
    entry.plan.type !== "run" || kept.some(({ name }) => name === entry.name)
      ? entry
      : { ...entry, plan: { type: "skip", reason } },
  );
}

function targetOf(endpoint: Endpoint): string {
  return JSON.stringify(endpoint.type === "stdio" ? [endpoint.command, ...endpoint.args] : endpoint.url);
}

function mapValues(fields: Fields, change: (value: unknown) => unknown): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value)]));
}
