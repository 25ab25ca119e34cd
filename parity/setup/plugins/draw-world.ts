import { Dice } from "../../differential/dice.ts";
import { idOf, installedPlugins, type PluginSpec } from "../../fixtures/plugins.ts";
import type { World } from "../stage.ts";
import { drawPlugin, SAVED } from "./draw-plugin.ts";
import { witnessLine, witnessServer } from "./programs.ts";

const NAMES = ["ant", "bee", "cat-2", "dog", "eel", "fox", "gnu", "hen"];
const LOOSE = { "~/.claude/skills/owl": "owl", ".claude/skills/pig": "pig" };
const FOLDER = { source: "pathPattern", pathPattern: "/folder$" };

/** Installed plugins, and settings in every scope that have a say in them. */
export function drawWorld(seed: number): World {
  const dice = new Dice(seed);
  const plugins = NAMES.map(
    (name): PluginSpec => ({
      ...drawPlugin(
        dice,
        name,
        NAMES.filter((other) => other !== name),
      ),
      marketplace: dice.pick({ market: 3, folder: 1 }),
      ...dice.one<Partial<PluginSpec>>([
        {},
        {},
        {},
        {},
        { scope: "project" },
        { scope: "local" },
        { scope: "managed" },
      ]),
    }),
  );
  const ids = [...plugins.map(idOf), ...Object.values(LOOSE).map((name) => `${name}@skills-dir`)];
  const files = installedPlugins(plugins, { folders: ["folder"] });
  for (const [root, name] of Object.entries(LOOSE)) {
    const plugin = drawPlugin(dice, name, NAMES);
    const manifest = { ...(plugin.manifest || plugin.entry), name: dice.chance(0.15) ? dice.one(NAMES) : name };
    for (const [path, text] of Object.entries({ ".claude-plugin/plugin.json": manifest, ...plugin.files })) {
      files[`${root}/${path}`] = text;
    }
  }
  // Claude Code makes it when it first runs one of the plugin's programs.
  for (const id of ids) if (dice.chance(0.9)) files[`~/.claude/plugins/data/${id.replace("@", "-")}/kept`] = "";

  const choices = (share: number, on: number) => ({
    enabledPlugins: Object.fromEntries(ids.filter(() => dice.chance(share)).map((id) => [id, dice.chance(on)])),
  });
  const options = (saved: object) => ({
    pluginConfigs: Object.fromEntries(ids.filter(() => dice.chance(0.7)).map((id) => [id, saved])),
  });
  const serverName = (): string => `plugin:${dice.one(NAMES)}:db`;
  files["~/.claude/settings.json"] = {
    ...choices(0.85, 0.9),
    ...options(SAVED),
    hooks: { UserPromptSubmit: [{ hooks: [witnessLine("shared")] }] },
    deniedMcpServers: [{ serverName: serverName() }],
    permissions: { deny: [`mcp__plugin_${dice.one(NAMES)}_db`] },
    ...(dice.chance(0.08) && { disableAllHooks: true }),
  };
  files[".claude/settings.json"] = { ...choices(0.25, 0.6), ...options({ options: { optional: "the project's" } }) };
  files[".claude/settings.local.json"] = choices(0.15, 0.6);
  files["~/.claude.json"] = {
    mcpServers: dice.chance(0.5) ? { own: witnessServer("shared") } : {},
    projects: { "{{work}}": { hasTrustDialogAccepted: true, disabledMcpServers: [serverName()] } },
  };
  files["notes.txt"] = "Notes";

  const policy = dice.one([
    {},
    { allowManagedHooksOnly: true },
    { disableAllHooks: true },
    { strictPluginOnlyCustomization: dice.one([true, ["hooks"], ["mcp"], ["skills"]]) },
    { strictKnownMarketplaces: dice.one([[FOLDER], [FOLDER, { source: "skills-dir" }]]) },
    { blockedMarketplaces: [dice.one([FOLDER, { source: "skills-dir" }])] },
    { allowedMcpServers: [{ serverCommand: Object.values(witnessServer("shared")).flat() }] },
  ]);
  const managed = {
    settings: { ...choices(0.3, 0.7), ...policy },
    ...(dice.chance(0.15) && { mcp: { mcpServers: {} } }),
  };
  return { files, ...(dice.chance(0.45) && process.platform === "linux" && { managed }) };
}
