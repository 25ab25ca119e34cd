// Claude Code's `allowedMcpServers` and `deniedMcpServers`, and the switches that go with them.
import { isDeepStrictEqual } from "node:util";
import { managedFolder, mergeEnv } from "@pi-claude/cli-transport/process";
import { fieldsOf } from "../../files/json.ts";
import type { SettingsFile } from "../../settings/claude-settings.ts";
import { envIn } from "../../settings/env.ts";
import type { Env } from "../../setup.ts";
import type { Problem, ServerEntry } from "../types.ts";
import { fitsAddress } from "./fits-address.ts";
import { fillIn, variablesIn } from "./parse-entry.ts";

export const ONLY_MANAGED = "Your organisation allows only the servers that it provides.";

type Files = readonly SettingsFile[];

/** A server as the lists see it, with its variables filled in. */
interface Candidate {
  name: string;
  command?: string[];
  url?: string;
}

interface Item {
  serverName?: string;
  serverCommand?: string[];
  serverUrl?: string;
}

/** Why the settings keep a server from running, if they do. `added` is what they add to the environment. */
export function whyBlocked(
  { name, scope, entry }: Pick<ServerEntry, "name" | "scope"> & { entry: unknown },
  files: Files,
  env: Env,
  added: Env,
): string | undefined {
  const isManaged = scope === "managed";
  if (!isManaged && scope !== "plugin" && locksOutOwnServers(files)) return ONLY_MANAGED;
  const { command, args = [], url, headers } = fieldsOf(entry);
  const whole = mergeEnv(env, added);
  const server: Candidate =
    typeof url === "string" && (fieldsOf(entry).type ?? "stdio") !== "stdio"
      ? { name, url: fillIn(url, whole) }
      : { name, command: [command, args].flat().map((word) => fillIn(String(word), whole)) };
  // A project cannot keep out what the organisation provides.
  const binding = isManaged ? files.filter(({ scope }) => scope === "user" || scope === "managed") : files;
  const denier = binding.find(({ fields }) =>
    itemsIn(fields.deniedMcpServers).some((item) => fits(item, server, whole, true)),
  );
  if (denier) return `It is in deniedMcpServers in ${denier.name}.`;
  if (isManaged && variablesIn({ command, args, url, headers }).length === 0) return undefined;
  // The user's settings must not change what an entry allows.
  const trusted = mergeEnv(env, envIn(files.flatMap(({ scope, fields }) => (scope === "managed" ? [fields] : []))));
  const refuser = refuserOf(server, files, trusted) && refuserOf(server, binding, trusted);
  return refuser && `It is not in allowedMcpServers in ${refuser.name}.`;
}

export function locksOutOwnServers(files: Files): boolean {
  return managedSourcesIn(files).some((source) => {
    const value = lastOf(source, "strictPluginOnlyCustomization");
    return Array.isArray(value) ? value.includes("mcp") : isOn(value);
  });
}

/** The lists that do less than their author meant. */
export function faultyListsIn(files: Files): (Problem & { name: string })[] {
  return files.flatMap(({ name, fields }) =>
    ["allowedMcpServers", "deniedMcpServers"].flatMap((key) => {
      const list = fields[key] ?? [];
      const at = Array.isArray(list) ? list.findIndex((item) => itemsIn([item]).length === 0) : undefined;
      if (at === -1) return [];
      const detail = at === undefined ? `${key} is not a list.` : `Entry ${at + 1} of ${key} has no effect.`;
      return { name, detail, remedy: 'Write it like [{ "serverName": "db" }], or with serverCommand or serverUrl.' };
    }),
  );
}

/**
 * The file whose list leaves the server out. The user's lists add to a managed one, unless that is locked. Which managed
 * source Claude Code follows cannot be told from here, so the server must pass each.
 */
function refuserOf(server: Candidate, files: Files, env: Env): SettingsFile | undefined {
  const own = files.filter(({ scope, fields }) => scope !== "managed" && Array.isArray(fields.allowedMcpServers));
  const sources = managedSourcesIn(files);
  const isLocked = (source: Files): boolean => isOn(lastOf(source, "allowManagedMcpServersOnly"));
  for (const source of sources.length > 0 ? sources : [[]]) {
    const managed = source.filter(({ fields }) => fields.allowedMcpServers !== undefined);
    const lists = (managed.length > 0 ? sources : [source]).some(isLocked) ? managed : [...managed, ...own];
    const items = lists.flatMap(({ fields }) => itemsIn(fields.allowedMcpServers));
    // Anyone can give a server any name, so names count only in a list that has nothing better for its kind.
    const exact = items.filter((item) => (server.command ? item.serverCommand : item.serverUrl) !== undefined);
    const isListed = (exact.length > 0 ? exact : items).some((item) => fits(item, server, env, false));
    if (lists.length > 0 && !isListed) return lists[0];
  }
  return undefined;
}

function fits({ serverName, serverCommand, serverUrl }: Item, server: Candidate, env: Env, denies: boolean): boolean {
  if (serverCommand) {
    const words = serverCommand.map((word) => fillIn(word, env));
    return isDeepStrictEqual(words, server.command);
  }
  if (serverUrl === undefined) return serverName === server.name && (denies || /^[\w-]+$/.test(server.name));
  // A variable could give an allowed address another host.
  return server.url !== undefined && fitsAddress(denies ? fillIn(serverUrl, env) : serverUrl, server.url, denies);
}

/** Like Claude Code, this passes over an entry that has not exactly one of the three fields. */
function itemsIn(list: unknown): Item[] {
  const isText = (value: unknown): value is string => typeof value === "string";
  return (Array.isArray(list) ? list : []).map(fieldsOf).flatMap(({ serverName, serverCommand, serverUrl }): Item[] => {
    if ([serverName, serverCommand, serverUrl].filter((value) => value !== undefined).length !== 1) return [];
    if (isText(serverName)) return [{ serverName }];
    if (isText(serverUrl)) return [{ serverUrl }];
    return Array.isArray(serverCommand) && serverCommand.length > 0 && serverCommand.every(isText)
      ? [{ serverCommand }]
      : [];
  });
}

/** The files in the managed folder make one source together. */
function managedSourcesIn(files: Files): Files[] {
  const managed = files.filter(({ scope }) => scope === "managed");
  const inFolder = managed.filter(({ path }) => path.startsWith(managedFolder()));
  const others = managed.filter((file) => !inFolder.includes(file)).map((file) => [file]);
  return inFolder.length > 0 ? [inFolder, ...others] : others;
}

function lastOf(source: Files, key: string): unknown {
  return source.findLast(({ fields }) => fields[key] !== undefined)?.fields[key];
}

/** A lock with a value that makes no sense is taken to be on. */
function isOn(value: unknown): boolean {
  return value !== undefined && value !== false;
}
