import { expect, test } from "vitest";
import { load } from "./load.ts";

test("with no file, everything has its default", () => {
  expect(load()).toEqual({
    config: {
      transport: "cli",
      cli: {
        command: "claude",
        systemPrompt: "pi",
        tools: "pi",
        strictMcpConfig: false,
        useApiKey: false,
        allowUsageCredits: false,
        prewarm: true,
        maxProcesses: 8,
        waitForReset: false,
        idleTimeoutSeconds: 300,
      },
      oauth: { tokenRequestFormat: "form", cacheRetention: "auto" },
      budget: { enabled: true },
      carryOver: {
        instructions: false,
        skills: false,
        commands: false,
        permissions: false,
        hooks: false,
        plugins: false,
        memory: false,
      },
      mcp: { exposure: "direct" },
      webSearch: false,
      models: {},
    },
    notices: [],
    files: [
      { path: "/T/agent/claude.json", scope: "user", found: false },
      { path: "/T/project/.pi/claude.json", scope: "project", found: false },
    ],
    sources: {},
  });
});

test("the project lies over the user, key by key, and the environment over both", () => {
  const { config, sources } = load({
    user: { transport: "cli", cli: { tools: "claude", prewarm: false }, models: { "a.1": { contextWindow: 5000 } } },
    project: { cli: { tools: "pi", strictMcpConfig: true }, models: { "a.1": { maxTokens: 9 } } },
    env: { PI_CLAUDE_TRANSPORT: " OAuth ", PI_CLAUDE_COMMAND: "" },
  });
  expect(config).toMatchObject({
    transport: "oauth",
    cli: { command: "claude", tools: "pi", prewarm: false, strictMcpConfig: true },
    models: { "a.1": { contextWindow: 5000, maxTokens: 9 } },
  });
  expect(sources).toMatchObject({
    transport: "PI_CLAUDE_TRANSPORT",
    "cli.tools": "/T/project/.pi/claude.json",
    "cli.prewarm": "/T/agent/claude.json",
  });
});

test.each([
  '\ufeff{\r\n// mine\r\n"transport": "oauth", /* too */ "cli": {"tools": "claude",},\r\n}\r\n',
  '{"$schema": "x", "transport": "OAuth", "cli": {"tools": " Claude"}}',
  '{"transport": "oauth", "cli.tools": "claude"}',
  '{"transport": "oauth", "cli": {"tools": "claude"}, "transport": "oauth", "cli": {}}',
])("%j reads like a clean file", (user) => {
  expect(load({ user })).toEqual(load({ user: { transport: "oauth", cli: { tools: "claude" } } }));
});

test("a file of comments sets nothing", () => {
  expect(load({ user: "// later\n" })).toEqual(load({ user: {} }));
});

test("paths in the user's file never point into the project", () => {
  const tokenCommand = ["bin/token", "./a.js", "~/b", "https://c/d"];
  const { config } = load({ user: { cli: { command: "~/bin/claude", configDir: "work" }, oauth: { tokenCommand } } });
  expect(config.cli).toMatchObject({ command: "/T/home/bin/claude", configDir: "/T/agent/work" });
  expect(config.oauth.tokenCommand).toEqual(["/T/agent/bin/token", "/T/agent/a.js", "/T/home/b", "https://c/d"]);
});

test("a path in a variable is relative to the working folder", () => {
  expect(load({ env: { PI_CLAUDE_COMMAND: "./claude" } }).config.cli.command).toBe("/T/project/claude");
});

test.each([
  ["1", "/T/agent/claude-debug.log"],
  ["TRUE", "/T/agent/claude-debug.log"],
  ["0", undefined],
  ["false", undefined],
  ["", undefined],
  ["~/x.log", "/T/home/x.log"],
])("PI_CLAUDE_DEBUG=%s", (value, path) => {
  expect(load({ env: { PI_CLAUDE_DEBUG: value } }).config.debugLog).toBe(path);
});

test.each([
  ["1", false, true],
  [" TRUE\r", false, true],
  ["0", true, false],
  ["off", true, false],
  ["", true, true],
])("PI_CLAUDE_WAIT=%j over a file's %s", (value, waitForReset, result) => {
  const { config, notices } = load({ user: { cli: { waitForReset } }, env: { PI_CLAUDE_WAIT: value } });
  expect([config.cli.waitForReset, notices]).toEqual([result, []]);
});

test("a PI_CLAUDE_WAIT that says neither yes nor no costs a notice, and no request", () => {
  const { config, notices, blocked } = load({ env: { PI_CLAUDE_WAIT: "5h" } });
  expect([config.cli.waitForReset, blocked]).toEqual([false, undefined]);
  expect(notices).toEqual(["PI_CLAUDE_WAIT must be 1 or 0. Correct it or unset it, and start pi again."]);
});

test("a project's attempts at other keys change nothing and cost one notice", () => {
  const user = { cli: { strictMcpConfig: true } };
  const project = { transport: "oauth", "cli.command": "./x", cli: { strictMcpConfig: false }, oauth: { baseUrl: 5 } };
  const { config, notices, blocked } = load({ user, project });
  expect([config, blocked]).toEqual([load({ user }).config, undefined]);
  expect(notices).toEqual([
    `/T/project/.pi/claude.json: A project's file cannot set "transport", "cli.command", "cli.strictMcpConfig", "oauth.baseUrl". Only claude.json in pi's agent folder can.`,
  ]);
});

test("an agent folder that is the project's .pi is read once, as the user's", () => {
  const { config, notices, files } = load({ agent: "project/.pi", user: { transport: "oauth" } });
  expect([config.transport, notices, files.length]).toEqual(["oauth", [], 1]);
});

test("cli.configDir is also kept as it was written, slash and all", () => {
  const cliWith = (configDir) => load({ user: { cli: { configDir } } }).config.cli;
  expect(cliWith("~/work/")).toMatchObject({ configDir: "/T/home/work", configDirAsWritten: "/T/home/work/" });
  expect([cliWith("~/work").configDirAsWritten, cliWith("work/").configDirAsWritten]).toEqual([undefined, undefined]);
});
