import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type Fields, fieldsOf, isFields } from "../files/json.ts";
import { Parts } from "./parts.ts";
import { SKILLS_FOLDER } from "./policy.ts";
import { readJson } from "./read-json.ts";
import type { Located, Plugin } from "./types.ts";

export const MANIFEST = ".claude-plugin/plugin.json";

/** What a marketplace's entry can add to a manifest. */
const COMPONENTS = ["commands", "agents", "skills", "hooks", "outputStyles", "themes"];
const BUNDLE = /\.(mcpb|dxt)$/;
/** What each is called, its key in a manifest, and its usual place. */
const NOT_BROUGHT: [string, string, string?][] = [
  ["agents", "agents", "agents"],
  ["output styles", "outputStyles", "output-styles"],
  ["LSP servers", "lspServers", ".lsp.json"],
  ["programs in bin/", "bin", "bin"],
  ["monitors", "monitors", "monitors/monitors.json"],
  ["workflows", "workflows", "workflows"],
  ["themes", "themes", "themes"],
  ["settings", "settings", "settings.json"],
  ["channels", "channels"],
];

export interface Contents extends Omit<Plugin, "isManaged" | "variables" | "unset" | "forHooks"> {
  manifest: Fields;
}

/** What a plugin has, or why Claude Code would not load it. */
export function readPlugin(place: Located): Contents | string {
  const { id, root, entry } = place;
  const own = readJson(join(root, MANIFEST), "Its plugin.json");
  if (typeof own === "string") return own;
  const manifest = own ?? entry ?? { name: basename(root) };
  const { name } = manifest;
  if (typeof name !== "string" || !/^[^\s\p{Cc}]+$/u.test(name)) return "Its plugin.json needs a name without spaces.";
  if (own && entry?.strict === false && COMPONENTS.some((key) => entry[key] !== undefined)) {
    return "Both its plugin.json and its marketplace entry, which has strict: false, name its parts.";
  }
  const odd = ["commands", "skills", "hooks", "mcpServers"].find((key) => listOf(own?.[key]).some(isOddPath));
  if (odd) return `A path under "${odd}" in its plugin.json does not start with ./.`;

  const parts = new Parts(place);
  const names = lowerNamesIn(root);
  const usual = (path: string): string[] =>
    names.includes(path.replace(/\/.*/, "").toLowerCase()) && existsSync(join(root, path)) ? [path] : [];
  const declared = (key: string): unknown[] => [...listOf(own?.[key]), ...listOf(entry?.[key])];

  // Several plugins may share a marketplace's folder, and each then lists its own skills.
  const sharesRoot = /^\.\/?$/.test(String(entry?.source)) && listOf(entry?.skills).length > 0;
  const skills = [...(sharesRoot ? [] : usual("skills")), ...declared("skills")];
  // In a skills folder, that file is an ordinary skill.
  const isOneSkill = skills.length === 0 && !id.endsWith(`@${SKILLS_FOLDER}`) && usual("SKILL.md").length > 0;
  const commands = [...(own?.commands === undefined ? usual("commands") : []), ...declared("commands")];
  const hookFiles = parts.objects([...usual("hooks/hooks.json"), ...listOf(own?.hooks)], (file) => file.hooks);
  const servers = [...usual(".mcp.json"), ...listOf(manifest.mcpServers)];
  const isBundle = (each: unknown): boolean => typeof each === "string" && BUNDLE.test(each);
  const serverFiles = parts.objects(
    servers.filter((each) => !isBundle(each)),
    (file) => file.mcpServers ?? file,
  );
  const has = (key: string): boolean => [...declared(key), ...listOf(fieldsOf(manifest.experimental)[key])].length > 0;
  return {
    id,
    name,
    root,
    manifest,
    skills: isOneSkill ? [root] : [...new Set(skills.flatMap((path) => parts.path(path) ?? []))],
    commands: commands.flatMap((each) => parts.commands(each)),
    hooks: withEntryHooks(!own && isFields(entry?.hooks) ? [] : hookFiles, fieldsOf(entry?.hooks)),
    servers: Object.assign({}, ...serverFiles),
    notBrought: [
      ...NOT_BROUGHT.filter(([, key, path]) => has(key) || (path && usual(path).length > 0)).map(([what]) => what),
      ...(servers.some(isBundle) ? ["MCP bundles"] : []),
      ...(parts.hasModules ? ["hook modules"] : []),
    ],
    faults: parts.faults,
  };
}

/** One look spares a dozen for places that are not there. Some file systems ignore case. */
function lowerNamesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => name.toLowerCase());
  } catch {
    return [];
  }
}

function listOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

function isOddPath(value: unknown): boolean {
  return typeof value === "string" && value !== "." && !value.startsWith("./") && !BUNDLE.test(value);
}

/** For each event that a marketplace's entry names, its hooks replace the plugin's own. Without a manifest, they replace all. */
function withEntryHooks(own: Fields[], fromEntry: Fields): Fields[] {
  const kept = own.map((hooks) => Object.entries(hooks).filter(([event]) => !Object.hasOwn(fromEntry, event)));
  return [...kept.map((pairs) => Object.fromEntries(pairs)), fromEntry].filter(
    (hooks) => Object.values(hooks).flat().length > 0,
  );
}
