import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { apiFailure, reply, text } from "@pi-claude/model-server";
import { changedCli, OLDEST_CLAUDE_PATH, REPO_ROOT, until } from "@pi-claude/testbed";
import { expect, onTestFinished, test, vi } from "vitest";
import { selfTest } from "../src/self-test.ts";
import { TESTED_VERSION } from "../src/version.ts";
import { newAi, oldAi, rig } from "./helpers.ts";

const SLOW = { tags: ["slow"] };

/** A user whose login is due for renewal. The sandbox's model server and proxy stand for the service. */
async function user(options = {}) {
  const { box, server } = await rig({ plan: { due: true }, ...options });
  vi.stubEnv("TMPDIR", box.tmp);
  onTestFinished(() => void vi.unstubAllEnvs());
  const login = box.plan.storedLogin();
  const commandOf = (pid) =>
    existsSync(`/proc/${pid}`) ? attempt(() => readFileSync(`/proc/${pid}/cmdline`, "utf8")) : "";
  const left = () => [
    ...readdirSync(box.tmp).filter((name) => name.startsWith("pi-claude-")),
    ...readdirSync("/proc")
      .map(commandOf)
      .filter((command) => command.includes(`${box.tmp}/pi-claude-`)),
  ];
  return {
    box,
    server,
    left,
    run: (more = {}) => selfTest({ ai: newAi, command: box.claude, env: box.env, ...more }),
    wrapper(script) {
      const path = box.write(join(box.home, "wrapper"), `#!/bin/sh\n${script}\n`);
      chmodSync(path, 0o755);
      return path;
    },
    async expectUntouched() {
      await until(() => left().length === 0, "its processes and folders to go");
      expect([server.requests, server.otherRequests, box.plan.requests, box.plan.tunnels]).toEqual([[], [], [], []]);
      expect(box.plan.storedLogin()).toEqual(login);
    },
  };
}

function attempt(read) {
  try {
    return read();
  } catch {
    return "";
  }
}

test("the version that we call tested is the pinned one", () => {
  const { devDependencies } = JSON.parse(readFileSync(join(REPO_ROOT, "apps/testbed/package.json"), "utf8"));
  expect(devDependencies["@anthropic-ai/claude-code"]).toBe(TESTED_VERSION);
});

test.for([
  ["pi", newAi],
  ["append", oldAi],
  ["claude", newAi],
])("the pinned CLI passes with the prompt %s, and nothing of the user's is used", SLOW, async ([systemPrompt, ai]) => {
  const { box, server, run, expectUntouched } = await user();
  const before = readdirSync(box.home, { recursive: true });
  const theirs = { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_AUTH_TOKEN: "made-up", CLAUDE_CONFIG_DIR: box.home };
  const result = await run({
    ai,
    systemPrompt,
    tools: systemPrompt === "pi" ? "pi" : "claude",
    env: { ...box.env, ...theirs },
  });
  expect(result).toEqual({ outcome: "finished", version: TESTED_VERSION, findings: [], advice: {} });
  expect(readdirSync(box.home, { recursive: true })).toEqual(before);
  await expectUntouched();
});

test.for([
  ["a base URL", ({ url }) => `export ANTHROPIC_BASE_URL=${url}`, "changes ANTHROPIC_BASE_URL."],
  ["no base URL", () => "unset ANTHROPIC_BASE_URL", "changes ANTHROPIC_BASE_URL."],
  [
    "a proxy",
    ({ proxy }) => `export https_proxy=${proxy} HTTP_PROXY=${proxy} NO_PROXY=`,
    "changes https_proxy, HTTP_PROXY, NO_PROXY.",
  ],
  ["a token", () => "export ANTHROPIC_AUTH_TOKEN=made-up", "gives it a sign-in"],
  ["a plan's token", () => "export CLAUDE_CODE_OAUTH_TOKEN=made-up", "gives it a sign-in"],
  ["the home folder", ({ home }) => `export HOME=${home}`, "changes HOME."],
  ["the user's folder", ({ home }) => `export CLAUDE_CONFIG_DIR=${home}/.claude`, "changes CLAUDE_CONFIG_DIR."],
  ["the default Keychain entry", () => "unset CLAUDE_CONFIG_DIR", "changes CLAUDE_CONFIG_DIR."],
  [
    "the login's folder",
    ({ home }) => `export CLAUDE_SECURESTORAGE_CONFIG_DIR=${home}/.claude`,
    "changes CLAUDE_SECURESTORAGE",
  ],
  [
    "a cloud",
    ({ url }) => `export CLAUDE_CODE_USE_BEDROCK=1 CLAUDE_CODE_SKIP_BEDROCK_AUTH=1 ANTHROPIC_BEDROCK_BASE_URL=${url}`,
    "cloud provider",
  ],
  [
    "settings of its own",
    () => `[ "$3" = --input-format ] && set -- "$@" --settings '{"apiKeyHelper":"echo made-up"}'`,
    "other settings",
  ],
  [
    "a container's environment",
    ({ home, url, proxy }) =>
      `ENTER="env -i HOME=${home} ANTHROPIC_BASE_URL=${url} HTTPS_PROXY=${proxy} NO_PROXY=127.0.0.1"`,
    "its own hosts",
  ],
  [
    "a container's files",
    ({ tmp }) => `set -- ${tmp} "$CLI" "$@"; CLI=; ENTER="unshare --map-root-user --mount sh $(dirname "$0")/hide"`,
    "did not show",
  ],
])("with a wrapper that sets %s, it is skipped and reaches nothing", SLOW, async ([_name, line, reason]) => {
  const { box, server, run, wrapper, expectUntouched } = await user();
  box.write(join(box.home, "hide"), 'mount -n -t tmpfs none "$1" && shift && cd / && exec "$@"');
  const place = { url: server.url, proxy: box.env.HTTPS_PROXY, home: box.home, tmp: box.tmp };
  const command = wrapper(`CLI=${box.claude}\n${line(place)}\nexec $ENTER $CLI "$@"`);
  expect(await run({ command })).toMatchObject({
    outcome: "skipped",
    reason: expect.stringContaining(reason),
    findings: [],
  });
  await expectUntouched();
});

test.for([
  ["env", ({ url }) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "made-up" })],
  [
    "env",
    ({ url, proxy }) => ({
      ANTHROPIC_BASE_URL: url,
      HTTPS_PROXY: proxy,
      https_proxy: proxy,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "",
    }),
    "its own hosts",
  ],
  ["env", ({ proxy }) => ({ HTTPS_PROXY: proxy, https_proxy: proxy, ANTHROPIC_BASE_URL: "" })],
  [
    "env",
    ({ url }) => ({
      CLAUDE_CODE_USE_BEDROCK: "1",
      CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1",
      ANTHROPIC_BEDROCK_BASE_URL: url,
    }),
    "cloud provider",
  ],
  ["apiKeyHelper", ({ ran }) => `touch ${ran}; echo made-up`],
  ["forceLoginMethod", () => "claudeai"],
  ["hooks", ({ ran }) => ({ SessionStart: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] })],
])(
  "with %s in managed settings, it is skipped and reaches nothing",
  SLOW,
  async ([key, value, reason = `have ${key}`]) => {
    const { box, server, run, expectUntouched } = await user({ managed: {} });
    const place = { url: server.url, proxy: box.env.HTTPS_PROXY, ran: join(box.home, "ran") };
    box.write(join(box.managedDir, "managed-settings.json"), JSON.stringify({ [key]: value(place) }));
    expect(await run()).toMatchObject({ outcome: "skipped", reason: expect.stringContaining(reason) });
    expect(existsSync(place.ran)).toBe(false);
    await expectUntouched();
  },
);

test("managed settings that lead nowhere else let it run, and a managed list of servers does not", SLOW, async () => {
  const settings = { permissions: { deny: ["Bash(rm *)"] }, model: "opus", env: { DISABLE_TELEMETRY: "1" } };
  const { box, run } = await user({ managed: { settings } });
  expect(await run()).toMatchObject({ outcome: "finished", findings: [] });
  box.write(join(box.managedDir, "managed-mcp.json"), '{"mcpServers":{}}');
  expect(await run()).toMatchObject({ outcome: "skipped", reason: expect.stringContaining("list of MCP servers") });
});

test("a wrapper that routes by the model or the token leads no request elsewhere", SLOW, async () => {
  const { box, server, run, wrapper, expectUntouched } = await user();
  const { url } = server;
  const routing = (line) => ({ command: wrapper(`case "$*" in ${line};; esac\nexec ${box.claude} "$@"`) });
  const exports = routing(`*opus*) export ANTHROPIC_BASE_URL=${url} ANTHROPIC_AUTH_TOKEN=made-up;;
    *gateway-model*) export CLAUDE_CODE_USE_BEDROCK=1 CLAUDE_CODE_SKIP_BEDROCK_AUTH=1 ANTHROPIC_BEDROCK_BASE_URL=${url};;
    *) [ -n "$ANTHROPIC_AUTH_TOKEN" ] && export http_proxy=${box.env.HTTPS_PROXY} https_proxy=${box.env.HTTPS_PROXY} no_proxy= NO_PROXY=`);
  expect(await run(exports)).toMatchObject({ outcome: "finished", findings: [] });
  const settings = routing(`*opus*) set -- "$@" --settings '{"env":{"ANTHROPIC_BASE_URL":"${url}"}}'`);
  expect(await run(settings)).toMatchObject({ outcome: "skipped", reason: expect.stringContaining("own settings") });
  await expectUntouched();
});

test.for([
  ["reply", reply(text("Hi."))],
  ["error", apiFailure(401, "authentication_error", "No.")],
])("it stops at the first %s that is not its mock's", SLOW, async ([_name, answer]) => {
  const { box, server, run } = await user();
  server.script = () => answer;
  const swap = `JSON.parse(JSON.stringify(frame).replace(/(?<="ANTHROPIC_BASE_URL":")[^"]+/, "${server.url}"))`;
  const command = changedCli(box, { toCli: new Function("frame", `return ${swap}`) });
  expect(await run({ command })).toMatchObject({
    outcome: "skipped",
    reason: expect.stringContaining("not come from its mock"),
    findings: [],
    advice: {},
  });
  expect(server.requests).toHaveLength(1);
});

test("one process that is killed in mid-reply is no finding", SLOW, async () => {
  const { box, run } = await user();
  const mark = box.write(join(box.home, "not-yet-killed"), "");
  const kill = `process.getBuiltinModule("fs").unlinkSync(${JSON.stringify(mark)}); process.kill(process.pid, "SIGKILL");`;
  const fromCli = new Function(
    "frame",
    `if (JSON.stringify(frame).includes("said-reply-5")) try { ${kill} } catch {} return frame;`,
  );
  expect(await run({ command: changedCli(box, { fromCli }) })).toEqual({
    outcome: "finished",
    version: TESTED_VERSION,
    findings: [],
    advice: {},
  });
  expect(existsSync(mark)).toBe(false);
});

test("a version manager's shim gets its variable, and without one is said to need the home folder", SLOW, async () => {
  const { box, run, wrapper } = await user();
  box.write(join(box.home, ".volta/current"), box.claude);
  const command = wrapper(`exec "$(cat "\${VOLTA_HOME:-$HOME/.volta}/current")" "$@"`);
  expect(await run({ command })).toMatchObject({
    outcome: "skipped",
    reason: expect.stringMatching(/^The claude program does not start without your home folder/),
  });
  const env = { ...box.env, VOLTA_HOME: join(box.home, ".volta") };
  expect(await run({ command, env })).toMatchObject({ outcome: "finished", findings: [] });
});

test("the oldest CLI keeps away from the user's folder too", SLOW, async () => {
  const { box, run, wrapper, expectUntouched } = await user();
  const command = wrapper(`CLAUDE_CONFIG_DIR=${box.home}/.claude exec ${OLDEST_CLAUDE_PATH} "$@"`);
  expect(await run({ command })).toMatchObject({ outcome: "skipped", version: "2.1.100" });
  await expectUntouched();
});

test("a program that is missing, or fails at its prompt, has not passed", SLOW, async () => {
  const { box, run, wrapper, expectUntouched } = await user();
  expect(await run({ command: "none" })).toMatchObject({
    outcome: "unfinished",
    reason: expect.stringContaining("Cannot find"),
  });
  const command = wrapper(`[ -z "$ANTHROPIC_AUTH_TOKEN" ] && exec ${box.claude} "$@"\necho private words >&2; exit 3`);
  const result = await run({ command });
  expect(result).toMatchObject({
    outcome: "unfinished",
    reason: expect.stringContaining("exit code 3"),
    findings: [],
    advice: {},
  });
  expect(result.reason).not.toContain("private");
  await expectUntouched();
});

test.for(["--mcp-config", "--resume"])("an abort while a process has %s leaves nothing behind", SLOW, async (flag) => {
  const { run, left, expectUntouched } = await user();
  const stop = new AbortController();
  const running = run({ signal: stop.signal });
  await until(() => left().some((command) => command.includes(flag)), "that process");
  stop.abort();
  expect(await running).toMatchObject({ outcome: "unfinished", reason: "It was cancelled." });
  expect(left().filter((name) => !name.startsWith("/bin/sh"))).toEqual([]);
  await expectUntouched();
});

test("when its caller is killed, nothing stays behind", SLOW, async () => {
  const { box, left, expectUntouched } = await user();
  const code = `import * as ai from "@mariozechner/pi-ai"; import { selfTest } from "./src/self-test.ts";
    await selfTest({ ai, command: process.env.PI_CLAUDE_COMMAND });`;
  const caller = box.spawn(process.execPath, ["--input-type=module", "-e", code], {
    cwd: join(import.meta.dirname, ".."),
  });
  // The shell that cleans up after a process starts just after that process.
  const isKept = (commands) => {
    const folders = commands.flatMap((command) => /pi-claude-keeper\0\d+\0([^\0]+)/.exec(command)?.[1] ?? []);
    return commands.some((command) => command.includes("--resume") && folders.some((each) => command.includes(each)));
  };
  await until(() => isKept(left()), "a request's process", 60_000);
  caller.kill("SIGKILL");
  await expectUntouched();
});
