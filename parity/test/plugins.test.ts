// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { NEW_HOST, type Sandbox } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { enabling, installedPlugins, type PluginSpec, writeAll } from "../fixtures/plugins.ts";
import {
  EVERYWHERE,
  filesUnder,
  ON_OAUTH,
  occurrences,
  onlyOn,
  openScene,
  resultsOf,
  say,
  startScene,
} from "../harness/index.ts";
import { startsIn, witnessHook, witnessServer } from "../setup/plugins/programs.ts";

const ON = { carryOver: { plugins: true, hooks: true } };
const WAIT = { MCP_CONNECT_TIMEOUT_MS: "60000" };
const TOOL = "mcp__plugin_kit_db__ask";
const line = (command: string) => [{ hooks: [{ type: "command", command }] }];
const KIT: PluginSpec = {
  name: "kit",
  manifest: { userConfig: { team: { type: "string", title: "Team", description: "Its name" } } },
  files: {
    ".mcp.json": { mcpServers: { db: witnessServer("db", "${CLAUDE_PLUGIN_ROOT}", "${user_config.team}") } },
    "hooks/hooks.json": {
      hooks: {
        SessionStart: line("echo KIT-START"),
        PreToolUse: [
          { matcher: "Bash", hooks: [{ type: "command", command: "echo 'No shell.' >&2; exit 2" }] },
          { matcher: TOOL, hooks: [witnessHook("before", "${user_config.team}")] },
        ],
      },
    },
    "agents/helper.md": "Helps.",
  },
};
const SHELL = reply(toolCall("bash", { command: "echo ran" }));

function install(plugins: PluginSpec[], user: object = enabling(plugins), project?: object) {
  return (box: Sandbox): void => {
    const files = {
      ...installedPlugins(plugins, { home: box.home, work: box.cwd }),
      [join(box.home, ".claude/settings.json")]: user,
      ...(project && { ".claude/settings.json": project }),
    };
    writeAll(files, box.write);
  };
}

const toolsIn = ({ body }) => body.tools.map(({ name }) => name.replace("mcp__pi__", ""));
/** The `claude` program keeps notes on its built-in plugins there. */
const contentsOf = (folder: string) =>
  filesUnder(folder)
    .filter((path) => !path.includes("_builtin-"))
    .map((path) => [path, readFileSync(path, "utf8")]);

describe.each(EVERYWHERE)("plugins, $name", (place) => {
  test("what the real CLI has installed works in pi, once, and its files stay as they are", async () => {
    const scene = await openScene(place, { config: ON, env: WAIT });
    const { box } = scene;
    const expected = installedPlugins([KIT], { home: box.home, folders: ["market"] });
    const store = join(box.home, ".claude/plugins");
    writeAll(Object.fromEntries(Object.entries(expected).filter(([path]) => !path.startsWith(store))), box.write);
    for (const args of [
      ["marketplace", "add", join(box.home, "market")],
      ["install", "kit@market", "--config", "team=a b"],
    ]) {
      expect(await once(box.spawn(box.claude, ["plugin", ...args]), "exit")).toEqual([0, null]);
    }
    // The fixture, on which the other tests stand, gives the same files.
    const plain = (text: string) => JSON.parse(text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "date"));
    for (const [path, content] of Object.entries(expected)) {
      if (typeof content === "string") expect(box.read(path)).toBe(content);
      else expect(plain(box.read(path)), relative(box.home, path)).toEqual(plain(JSON.stringify(content)));
    }
    const before = contentsOf(store);

    await scene.start();
    const { requests, notices } = await scene.ask("Go", reply(toolCall(TOOL, {})), SHELL, say("Done"));
    expect(notices).toEqual([]);
    expect(resultsOf(requests[2])).toEqual(["Answered by db.", expect.stringContaining("No shell.")]);
    expect(occurrences(requestText(requests[2]), "KIT-START")).toBe(1);
    const root = join(box.home, "market/kit");
    const env = { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: join(box.agentDir, "claude-plugin-data/kit-market") };
    expect(startsIn(box)).toMatchObject([
      { args: ["db", root, "a b"], env },
      { args: ["before", "a b"], env: { ...env, CLAUDE_PLUGIN_OPTION_TEAM: "a b" } },
    ]);
    expect(contentsOf(store)).toEqual(before);
    expect(await scene.claude("plugins")).toContain("kit@market: MCP servers and hooks. Not brought: its agents.");
  });

  test("with the key off, nothing of a plugin runs or is sent, and its hooks are named as lost", async () => {
    const scene = await startScene(place, { config: { carryOver: { hooks: true } }, prepare: install([KIT]) });
    const { requests } = await scene.ask("Go", SHELL, say("Done"));
    expect(resultsOf(requests[1])).toEqual(["ran"]);
    expect(JSON.stringify(requests[1].body)).not.toMatch(/KIT-START|plugin_kit/);
    expect(startsIn(scene.box)).toEqual([]);
    const lost = /hooks in the plugin kit@market\. They are off in pi.*"carryOver": \{ "plugins": true \}/s;
    expect(scene.pi.notices).toContainEqual(expect.stringMatching(lost));
    expect(await scene.claude("plugins")).toContain("Claude Code's plugins are not used in pi.");
  });
});

describe.each(ON_OAUTH)("plugins, $name", (place) => {
  test("one that only the project turns on waits for an approval, which can be withdrawn", async () => {
    const scene = await startScene(place, { config: ON, env: WAIT, prepare: install([KIT], {}, enabling([KIT])) });
    const first = await scene.ask("Go", SHELL, say("Done"));
    expect([resultsOf(first.requests[1]), startsIn(scene.box)]).toEqual([["ran"], []]);
    expect(scene.pi.notices).toEqual([expect.stringContaining("plugins in .claude/settings.json needs your approval")]);
    expect(await scene.claude("doctor")).toMatch(/FIX Plugins The choice of plugins.*kit@market is left out/);

    const [, code] = /approve (\w{32})/.exec(await scene.claude("plugins"));
    expect(await scene.claude(`plugins approve ${code}`)).toContain("Approval saved. Run /reload");
    await scene.reload();
    const second = await scene.ask("Go", SHELL, say("Done"));
    expect(toolsIn(second.requests[0])).toContain(TOOL);
    expect(resultsOf(second.requests[1])[1]).toContain("No shell.");
    expect(await scene.claude("doctor")).toMatch(
      /ok Plugins In use: kit@market\. note Plugins kit@market: Not brought/,
    );

    await scene.claude("plugins revoke");
    expect(resultsOf((await scene.ask("Go", SHELL, say("Done"))).requests[1])[2]).toBe("ran");
  });

  test("one that is broken is told of once for good, and the doctor keeps saying it", { tags: "slow" }, async () => {
    const broken = { name: "odd", files: { ".claude-plugin/plugin.json": "{" } };
    const scene = await startScene(place, { config: ON, prepare: install([broken]) });
    await scene.ask("Go", say("Done"));
    const words = "odd@market is left out. Its plugin.json cannot be read. Line 1";
    expect(scene.pi.notices).toEqual([expect.stringContaining(words)]);
    await scene.reload();
    await scene.ask("Go", say("Done"));
    expect(scene.pi.notices).toHaveLength(1);
    expect(await scene.claude("doctor")).toContain(words);
  });

  test("its hooks also need carryOver.hooks, and cli.strictMcpConfig leaves its servers out", {
    tags: "slow",
  }, async () => {
    const config = { carryOver: { plugins: true }, cli: { strictMcpConfig: true } };
    const scene = await startScene(place, { config, prepare: install([KIT]) });
    const { requests } = await scene.ask("Go", SHELL, say("Done"));
    expect([resultsOf(requests[1]), startsIn(scene.box)]).toEqual([["ran"], []]);
    expect(scene.pi.notices).toContainEqual(expect.stringMatching(/plugin kit@market.*\{ "hooks": true \}/s));
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("a plugin's server in pi's own client, $name", (place) => {
  test("keeps its variables, and the user's rules bind it by Claude Code's name", { tags: "slow" }, async () => {
    const user = { ...enabling([KIT]), permissions: { ask: [TOOL] } };
    const asked = [];
    const scene = await startScene(place, {
      config: { ...ON, mcp: { exposure: "codemode" } },
      prepare: install([KIT], user),
      pi: { onDialog: ({ message }) => ({ confirmed: asked.push(message) > 0 }) },
    });
    const script = reply(toolCall("codemode", { code: `return await tools.${TOOL}({});` }));
    const { requests } = await scene.ask("Go", script, say("Done"));
    expect(resultsOf(requests[1])[0]).toContain("Answered by db.");
    expect(asked).toEqual([expect.stringContaining(TOOL)]);
    expect(await scene.claude("mcp")).toContain("plugin:kit:db (plugin): Handed to pi's MCP client");
    expect(startsIn(scene.box)).toMatchObject([{ env: { CLAUDE_PLUGIN_ROOT: expect.stringMatching(/kit.1\.0\.0$/) } }]);
  });
});
