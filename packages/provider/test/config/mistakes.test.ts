import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { load } from "./load.ts";

const defaults = load().config;

test("a block names the file, the line, the key and the fix", () => {
  expect(load({ user: '{\r\n  "cli": {\r\n    "configDri": "~/work"\r\n  }\r\n}' }).blocked).toBe(
    '/T/agent/claude.json, line 3: There is no key "cli.configDri". Did you mean "cli.configDir"?\n' +
      "No request is sent until this is fixed, since it could change who pays. After the edit, run /reload.",
  );
});

test.each([
  ['must be "cli" or "oauth"', { transport: "oath" }],
  ['mean "transport"', { Transport: "oauth" }],
  ['mean "transport"', { cli: { transport: "oauth" } }],
  ['mean "transport"', { claude: { transport: "oauth" } }],
  ['mean "oauth"', { oath: {} }],
  ['mean "cli.configDir"', { config_dir: "x" }],
  ['mean "cli.configDir"', { cli: { configDirectory: "x" } }],
  ['mean "cli.useApiKey"', { cli: { apiKey: "x" } }],
  ['mean "oauth.baseUrl"', { oauth: { url: "x" } }],
  ['mean "cli.command"', { cli: { comand: "x" } }],
  ['mean "cli.command"', { cli: { commandPath: "x" } }],
  ['mean "cli.command"', { cli: { claude_command: "x" } }],
  ['mean "cli.command"', { claudeCode: { command: "x" } }],
  ['mean "transport"', { defaultTransportType: "oauth" }],
  ['mean "transport"', { providers: { claude: { transport: "oauth" } } }],
  ['mean "oauth"', { oauthSettings: {} }],
  ['mean "oauth.issuer"', { oauth: { issuerUrl: "x" } }],
  ['"cli" must be a { } object', { cli: "claude" }],
  ["true or false", { cli: { useApiKey: "true" } }],
  ["not empty", { cli: { configDir: "" } }],
  ["a full URL", { oauth: { baseUrl: "localhost:8080" } }],
  ["a list", { oauth: { tokenCommand: [] } }],
  ["set twice", '{"transport": "cli", "transport": "oauth"}'],
  ["line 2: This is not valid JSON. A comma is missing", '{"a": 1\n"b": 2}'],
  ["straight double quotes", "{'transport': 'oauth'}"],
  ["special space", '{\u00a0"transport": "oauth"}'],
  ["write / or", String.raw`{"cli": {"command": "C:\Users\claude.exe"}}`],
  ["write / or", String.raw`{"cli": {"command": "C:\tools\new.exe"}}`],
  ["one { } object", "[]"],
  ["is empty", ""],
  ["UTF-8", Buffer.from("\ufeff{}", "utf16le")],
  ["over 64 KiB", " ".repeat(65_537)],
  ["over 16 levels", "[".repeat(60_000)],
  ["after 20 mistakes", Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`note${n}`, 1]))],
  ["not a regular file", (path) => mkdirSync(path)],
  ["not a regular file", (path) => execFileSync("mkfifo", [path])],
  ["cannot be read", (path) => symlinkSync(`${path}.gone`, path)],
])("case %# blocks in the user's file and is a notice in a project's: %s", (message, file) => {
  expect(load({ user: file }).blocked).toContain(message);
  const { config, notices, blocked } = load({ project: file });
  expect([config, blocked]).toEqual([defaults, undefined]);
  expect(notices).not.toEqual([]);
});

test("a wrong variable blocks", () => {
  expect(load({ env: { PI_CLAUDE_TRANSPORT: "api" } }).blocked).toContain(
    'PI_CLAUDE_TRANSPORT must be "cli" or "oauth"',
  );
});

test.each([
  ['Did you mean "cli.prewarm"?', { cli: { preWarm: false } }],
  ['Did you mean "budget"?', { budgets: {} }],
  ['Did you mean "models.m.maxTokens"?', { models: { m: { max_tokens: 5 } } }],
  ['"models.m" must be a { } object', { models: { m: 5 } }],
  ["whole number from 1000", { budget: { compactAt: 0.8 } }],
  ["true or false", { cli: { allowUsageCredits: "yes" } }],
  ['There is no key "comment". The nearest is', { comment: "mine" }],
  ['There is no key "cli.comment".', { cli: { comment: "mine" } }],
  ['There is no key "cli.commandTimeout".', { cli: { commandTimeout: 5 } }],
  ['There is no key "cli.command_timeout".', { cli: { command_timeout: "5s" } }],
  ['There is no key "cli.configDirNote".', { cli: { configDirNote: "work" } }],
  ['There is no key "oauth.tokenCommandTimeoutSeconds".', { oauth: { tokenCommandTimeoutSeconds: 5 } }],
  ['There is no key "oauth.clientIdleTimeout".', { oauth: { clientIdleTimeout: 5 } }],
  ['There is no key "transportRetries".', { transportRetries: 2 }],
  ['There is no key "port".', { port: 8080 }],
  ['There is no key "clipboard".', { clipboard: true }],
  ['There is no key "statusLine".', { statusLine: { type: "command", command: "date" } }],
  ['There is no key "mcpServers".', { mcpServers: { a: { command: "run", transport: "stdio", oauth: {} } } }],
  ['There is no key "mcp.servers".', { mcp: { servers: { a: { command: "run" } } } }],
  ['There is no key "__proto__"', JSON.parse('{"__proto__": {"polluted": 1}}')],
  [String.raw`"\u{1b}[2J\u{a}\u{202e}"`, { "\u001b[2J\n\u202e": 1 }],
])("another mistake costs only its own key: %s", (message, mistake) => {
  const { config, notices, blocked } = load({ user: { ...mistake, transport: "oauth" } });
  expect([config, blocked]).toEqual([{ ...defaults, transport: "oauth" }, undefined]);
  expect(notices).toEqual([expect.stringContaining(message)]);
});

test("of two values for a harmless key, the last counts", () => {
  const { config, notices } = load({ user: '{"cli.tools": "pi", "cli": {"tools": "claude"}}' });
  expect([config.cli.tools, notices]).toEqual(["claude", [expect.stringContaining("set twice")]]);
});

test("a model named __proto__ is only a model", () => {
  const { models } = load({ project: '{"models": {"__proto__": {"maxTokens": 5}}}' }).config;
  expect([Object.keys(models), {}.maxTokens]).toEqual([["__proto__"], undefined]);
});

test.each([
  { oauth: { tokenCommand: "echo SECRET", baseUrl: "me:SECRET@host", clientSecret: "SECRET" } },
  '{"oauth": {"tokenCommand": [SECRET]}}',
])("no message repeats a value of %j", (user) => {
  const { blocked, notices } = load({ user });
  expect(blocked).toBeDefined();
  expect(`${blocked}${notices}`).not.toContain("SECRET");
});

test("no slip of one character changes who pays without a block", async () => {
  const text = '{"transport":"oauth","cli":{"useApiKey":true}}';
  const slip = fc.record({ at: fc.nat(text.length), cut: fc.nat(1), typed: fc.string({ maxLength: 1 }) });
  const property = fc.property(slip, ({ at, cut, typed }) => {
    const { config, blocked } = load({ user: text.slice(0, at) + typed + text.slice(at + cut) });
    if (!blocked) expect([config.transport, config.cli.useApiKey]).toEqual(["oauth", true]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
