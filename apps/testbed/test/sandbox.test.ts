import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { reply, startModelServer, text } from "@pi-claude/model-server";
import { expect, test, vi } from "vitest";
import { CLAUDE_PATH, createSandbox, MADE_UP_TOKEN, until } from "../src/index.ts";

const alwaysGiven = (box) => ({
  HOME: box.home,
  TMPDIR: box.tmp,
  PATH: `${join(dirname(box.home), "bin")}:/usr/bin:/bin`,
  TZ: process.env.TZ,
  PI_CLAUDE_COMMAND: CLAUDE_PATH,
  DISABLE_AUTOUPDATER: "1",
  NO_PROXY: "127.0.0.1,localhost,::1,[::1]",
});

async function variablesIn(box) {
  const lines = (await readAll(box.spawn("env", []).stdout)).trim().split("\n");
  return Object.fromEntries(lines.map((line) => line.split("=")));
}

test("behind a gateway, a process gets the allow-list and nothing of this machine", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "made-up-outer-key");
  await using server = await startModelServer();
  await using box = await createSandbox({ server, plan: false, env: { EXTRA: "1", PI_OFFLINE: undefined } });
  expect(await variablesIn(box)).toEqual({
    ...alwaysGiven(box),
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_AUTH_TOKEN: MADE_UP_TOKEN,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    HTTPS_PROXY: server.url,
    EXTRA: "1",
  });
  expect(realpathSync(join(dirname(box.home), "bin/claude"))).toBe(realpathSync(CLAUDE_PATH));
});

test("on a plan, a process gets the allow-list, with no base URL and no token", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "made-up-outer-key");
  await using server = await startModelServer();
  await using box = await createSandbox({ server });
  const proxy = expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await variablesIn(box)).toEqual({
    ...alwaysGiven(box),
    PI_OFFLINE: "1",
    HTTPS_PROXY: proxy,
    HTTP_PROXY: proxy,
    NODE_EXTRA_CA_CERTS: join(dirname(box.home), "proxy-certificate.pem"),
  });
});

test("behind a gateway, a base URL that is missing or not loopback is refused before anything starts", async () => {
  await using server = await startModelServer();
  const url = "https://models.invalid";
  for (const options of [
    { server: { url } },
    { server, env: { ANTHROPIC_BASE_URL: url } },
    { server, env: { ANTHROPIC_BASE_URL: undefined } },
    { server, env: { ANTHROPIC_BASE_URL: undefined }, config: { oauth: { baseUrl: server.url } } },
    { server, config: { oauth: { baseUrl: url } } },
  ]) {
    await expect(createSandbox({ plan: false, ...options })).rejects.toThrow("loopback");
  }
  const config = { transport: "oauth", oauth: { baseUrl: server.url } };
  await using box = await createSandbox({ server, env: { ANTHROPIC_BASE_URL: undefined }, config });
  expect(() => box.spawn("env", [], { env: { PI_CLAUDE_TRANSPORT: "cli" } })).toThrow("loopback");
});

test("an orphan is listed, and ends with its own sandbox only", async () => {
  await using server = await startModelServer();
  await using box = await createSandbox({ server });
  await using other = await createSandbox({ server });
  const neighbour = other.spawn("sleep", ["60"]);
  await once(box.spawn("sh", ["-c", "sleep 61 &"]), "exit");
  await until(() => box.processes().some(({ command }) => command === "sleep 61"), "the orphan");
  expect(box.processes()).toHaveLength(1);
  await box.close();
  expect(box.processes()).toEqual([]);
  expect(existsSync(box.home)).toBe(false);
  expect(other.processes().map(({ pid }) => pid)).toEqual([neighbour.pid]);
  expect(other.processes()[0].rssBytes).toBeGreaterThan(0);
});

test.for(["claude-haiku-4-5", "claude-fable-5-2"])(
  "the pinned CLI is served and cached on %s",
  { tags: "slow" },
  async (model) => {
    await using server = await startModelServer({ script: () => reply(text("Hello.")) });
    await using box = await createSandbox({ server });
    for (const prompt of ["Say hello", "A different opening prompt"]) {
      const child = box.spawn(CLAUDE_PATH, ["-p", "--model", model, "--tools", ""]);
      child.stdin.end(prompt);
      expect(await readAll(child.stdout)).toBe("Hello.\n");
    }
    expect(server.requests.map(({ refusal }) => refusal)).toEqual([undefined, undefined]);
    expect(server.requests[1].usage.cache_read_input_tokens).toBeGreaterThan(0);
  },
);

test("a process has the time zone of the test, where midnight is hours away", async () => {
  await using server = await startModelServer();
  await using box = await createSandbox({ server });
  const offset = await readAll(box.spawn("node", ["-p", "new Date().getTimezoneOffset()"]).stdout);
  expect(Number(offset)).toBe(new Date().getTimezoneOffset());
  expect(new Date(performance.timeOrigin).getHours()).toBeLessThan(21);
});
