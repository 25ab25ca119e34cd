import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { mergeEnv, sameFolder, variable } from "@pi-claude/cli-transport/process";
import { findRepository, isInside, namesIn, resolveFrom } from "../files/folders.ts";
import { type Fields, fieldsOf } from "../files/json.ts";
import type { ClaudeSettings, SettingsFile } from "../settings/claude-settings.ts";
import { envIn } from "../settings/env.ts";
import type { Env } from "../setup.ts";
import { INLINE, SKILLS_FOLDER, whyForbidden } from "./policy.ts";
import { readJson } from "./read-json.ts";
import { MANIFEST } from "./read-plugin.ts";
import type { LeftOut, Located } from "./types.ts";

type Refusal = Omit<LeftOut, "id">;
type Market = { entries: Fields[]; folder?: string; pluginRoot: string } | Refusal;

const NOT_INSTALLED = "It is not installed for this folder. Install it with: claude plugin install";
/** What an install record fixes, whatever the marketplace says later. */
const RECORDED =
  "commands agents skills hooks outputStyles themes mcpServers lspServers userConfig dependencies strict".split(" ");

/** Claude Code's folder of plugins. It is only read. */
export class Store {
  readonly folder: string;
  readonly #settings: ClaudeSettings;
  readonly #files: readonly SettingsFile[];
  readonly #env: Env;
  readonly #records: Fields | string;
  readonly #known: Fields | string;
  readonly #markets = new Map<string, Market>();

  constructor(settings: ClaudeSettings, files: readonly SettingsFile[], env: Env) {
    const { cwd, home, userFolder } = settings;
    this.#settings = settings;
    this.#files = files;
    // A project must not say where plugins come from.
    const own = files.filter(({ scope }) => scope === "user" || scope === "managed");
    this.#env = mergeEnv(env, envIn(own.map(({ fields }) => fields)));
    const moved = variable(this.#env, "CLAUDE_CODE_PLUGIN_CACHE_DIR");
    this.folder = moved ? resolveFrom(cwd, moved, home) : join(userFolder, "plugins");
    const read = (name: string): Fields | string => readJson(join(this.folder, name), name) ?? {};
    const installed = read("installed_plugins.json");
    this.#records = typeof installed === "string" ? installed : fieldsOf(installed.plugins);
    this.#known = read("known_marketplaces.json");
  }

  /** The ids of those that are installed for this folder. */
  installed(): string[] {
    return Object.keys(fieldsOf(this.#records)).filter((id) => this.#recordOf(id));
  }

  /** Whether Claude Code has fetched plugins from a claude.ai account. */
  hasSynced(): boolean {
    return namesIn(join(this.folder, "synced")).length > 0;
  }

  /** The plugins that need no marketplace and no install. Of two with one name, the earlier wins. */
  loose(): { origin: string; root: string; isProjects: boolean }[] {
    const { cwd, home, userFolder } = this.#settings;
    const named = variable(this.#env, "CLAUDE_CODE_PLUGIN_DIRS")?.split(delimiter).filter(Boolean) ?? [];
    const inSkills = (folder: string, isProjects: boolean) =>
      namesIn(join(folder, "skills"))
        .filter((name) => existsSync(`${folder}/skills/${name}/${MANIFEST}`))
        .map((name) => ({ origin: SKILLS_FOLDER, root: join(folder, "skills", name), isProjects }));
    const project = join(cwd, ".claude");
    return [
      ...named.map((path) => ({ origin: INLINE, root: resolveFrom(cwd, path, home), isProjects: false })),
      ...inSkills(userFolder, false),
      ...(sameFolder(cwd, home) || sameFolder(project, userFolder) ? [] : inSkills(project, true)),
    ];
  }

  locate(id: string): Located | Refusal {
    const [, name, marketName] = /^([^@]+)@([^@]+)$/.exec(id) ?? [];
    if (!marketName) return fault("Write its key in enabledPlugins as plugin@marketplace.");
    const market = this.#markets.get(marketName) ?? this.#readMarket(marketName);
    this.#markets.set(marketName, market);
    if ("reason" in market) return market;
    const entry = market.entries.find((each) => each.name === name);
    if (!entry) return fault("Its marketplace does not list it.");
    if (market.folder && typeof entry.source === "string") {
      const root = resolve(market.folder, entry.source.startsWith(".") ? "" : market.pluginRoot, entry.source);
      if (!isInside(market.folder, root)) return fault("Its source lies outside its marketplace.");
      return existsSync(root)
        ? { id, root, entry, reach: market.folder }
        : fault("Its folder is gone from its marketplace.");
    }
    if (typeof this.#records === "string") return fault(this.#records);
    const { installPath: root, entryDeclarations } = this.#recordOf(id) ?? {};
    if (typeof root !== "string" || !existsSync(root)) return fault(NOT_INSTALLED);
    const recorded = entryDeclarations ? RECORDED.map((key) => [key, fieldsOf(entryDeclarations)[key]]) : [];
    return { id, root, entry: { ...entry, ...Object.fromEntries(recorded) } };
  }

  /** Version 1 of the file has one record for a plugin, and version 2 a list. The first that fits counts. */
  #recordOf(id: string): Fields | undefined {
    const isHere = (path: string): boolean =>
      sameFolder(findRepository(path).key, findRepository(this.#settings.cwd).key);
    return [fieldsOf(this.#records)[id] ?? []]
      .flat()
      .map(fieldsOf)
      .find(({ scope, projectPath }) =>
        scope === "project" || scope === "local" ? typeof projectPath === "string" && isHere(projectPath) : true,
      );
  }

  #readMarket(name: string): Market {
    if (typeof this.#known === "string") return fault(this.#known);
    const known = fieldsOf(this.#known[name]);
    const [source, location] = [fieldsOf(known.source), known.installLocation];
    if (typeof location !== "string") return fault("Its marketplace has not been added to Claude Code.");
    const forbidden = whyForbidden(source, this.#files);
    if (forbidden) return { type: "off", reason: forbidden };
    // A marketplace from an address is a single file.
    const nested = join(location, ".claude-plugin", "marketplace.json");
    const path = existsSync(nested) ? nested : location;
    const list = readJson(path, "Its marketplace's list") ?? "Its marketplace's list is gone.";
    if (typeof list === "string") return fault(list);
    const isInPlace = source.source === "directory" || source.source === "file";
    return {
      entries: [list.plugins].flat().map(fieldsOf),
      folder: isInPlace ? dirname(dirname(path)) : undefined,
      pluginRoot: String(fieldsOf(list.metadata).pluginRoot ?? ""),
    };
  }
}

function fault(reason: string): Refusal {
  return { type: "fault", reason };
}
