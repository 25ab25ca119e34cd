import { join } from "node:path";
import { Approvals } from "../../src/approvals.ts";
import { findPlugins } from "../../src/plugins/find-plugins.ts";
import { ClaudeSettings } from "../../src/settings/claude-settings.ts";
import { machine } from "../machine.ts";

export const STORE = "home/.claude/plugins";
export const USER = "home/.claude/settings.json";
export const PROJECT = "work/.claude/settings.json";
export const MANAGED = "home/.claude/remote-settings.json";
export const HOOKS = { hooks: { Stop: [{ hooks: [{ type: "command", command: "check" }] }] } };

export const turning = (isOn: boolean, ...names: string[]) => ({
  enabledPlugins: Object.fromEntries(names.map((name) => [`${name}@m`, isOn])),
});

/** The marketplace `m`, with a plugin for each of these manifests, installed in `cache/<name>`. */
export function place(
  manifests: Record<string, object | string>,
  files = {},
  source: object = { source: "github", repo: "acme/m" },
) {
  const box = machine({ "work/README.md": "", ...files });
  const { root, home, agentDir, write } = box;
  const names = Object.keys(manifests);
  const record = (name: string) => [`${name}@m`, [{ scope: "user", installPath: join(root, "cache", name) }]];
  write(`${STORE}/installed_plugins.json`, { version: 2, plugins: Object.fromEntries(names.map(record)) });
  write(`${STORE}/known_marketplaces.json`, { m: { source, installLocation: join(root, "m") } });
  write("m/.claude-plugin/marketplace.json", { plugins: names.map((name) => ({ name, source: `./${name}` })) });
  for (const [name, manifest] of Object.entries(manifests)) {
    write(`cache/${name}/.claude-plugin/plugin.json`, typeof manifest === "string" ? manifest : { name, ...manifest });
  }
  const settings = new ClaudeSettings({ cwd: join(root, "work"), home, env: {} });
  const find = (env = {}) => findPlugins(settings, { agentDir, env });
  const approvals = new Approvals(agentDir, "plugin");
  function approve(): void {
    for (const { path, digest } of find().projects) approvals.set(path, digest);
  }
  return { ...box, settings, approvals, find, approve, on: (env = {}) => find(env).plugins.map(({ id }) => id) };
}
