// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { expect, test } from "vitest";
import { pluginRows } from "../../src/guards/plugin-report.ts";
import { checkRows } from "../../src/hooks/command.ts";
import { findHooks } from "../../src/hooks/find-hooks.ts";
import { findServers } from "../../src/mcp/config/find-servers.ts";
import { HOOKS, MANAGED, place, turning, USER } from "./place.ts";

const commands = (...hooks) => ({ Stop: [{ hooks: hooks.map((hook) => ({ type: "command", ...hook })) }] });

test("what needs a sensitive option is left out and named, and no report holds a value", async () => {
  const manifest = {
    userConfig: { token: { sensitive: true }, team: {} },
    mcpServers: { open: { command: "a", args: ["${user_config.team}"] }, shut: { command: "${user_config.token}" } },
    hooks: commands(
      { command: "a", args: ["${user_config.token}"] },
      { command: 'b "$CLAUDE_PLUGIN_OPTION_TOKEN"' },
      { command: "c ${user_config.team}" },
      { command: "d" },
    ),
    lspServers: {},
  };
  const user = { ...turning(true, "a"), pluginConfigs: { "a@m": { options: { token: "SECRET", team: "VALUE" } } } };
  const { find, settings, approvals, home, agentDir } = place({ a: manifest }, { [USER]: user, "cache/a/bin/x": "" });
  const found = find();
  const options = { home, agentDir, env: {}, settings: () => ({}) };
  const { entries } = await findServers(settings.cwd, options, settings.files(), () => [], found.plugins);
  expect(entries).toMatchObject([
    { name: "plugin:a:open", plan: { launch: { endpoint: { args: ["VALUE"] } } } },
    { name: "plugin:a:shut", plan: { reason: "Left out. It needs the secret token from Claude Code's login." } },
  ]);
  const hooks = findHooks(settings.files(), approvals, found.plugins);
  expect(hooks.hooks.map(({ command }) => command)).toEqual(["d"]);
  expect([...checkRows(hooks), ...pluginRows(found)].map(({ detail }) => detail)).toEqual([
    "1 for Stop.",
    "No effect in pi, in the plugin a@m: Stop hook 1, which needs the secret token from Claude Code's login; " +
      "Stop hook 2, which needs the secret token from Claude Code's login; " +
      "Stop hook 3, which has an option in a command for the shell.",
    "In use: a@m.",
    "a@m: Not brought: its LSP servers and programs in bin/.",
    "a@m: Claude Code keeps token with its login, so what needs that does not get it in pi.",
    "a@m: Its MCP server shut needs the secret token from Claude Code's login.",
  ]);
  expect(JSON.stringify([found, entries])).not.toContain("SECRET");
});

test.each([
  [{}, {}, ["your settings.json", "the plugin own@m", "the plugin theirs@m"]],
  [{ disableAllHooks: true }, {}, ["the plugin theirs@m"]],
  [{}, { allowManagedHooksOnly: true }, ["the plugin theirs@m"]],
  [{}, { disableAllHooks: true }, []],
  [{}, { strictPluginOnlyCustomization: ["hooks"] }, ["the plugin own@m", "the plugin theirs@m"]],
])("with the user's %j and the organisation's %j, the hooks in %j run", (user, managed, expected) => {
  const { find, settings, approvals } = place(
    { own: HOOKS, theirs: HOOKS },
    { [USER]: { ...turning(true, "own"), ...HOOKS, ...user }, [MANAGED]: { ...turning(true, "theirs"), ...managed } },
  );
  expect(findHooks(settings.files(), approvals, find().plugins).hooks.map(({ file }) => file.name)).toEqual(expected);
});
