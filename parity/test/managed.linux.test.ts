import { existsSync } from "node:fs";
import { join } from "node:path";
import { apiFailure, reply, requestText, toolCall } from "@pi-claude/model-server";
import { OLDEST_CLAUDE_PATH } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  awaitFile,
  expectAppendOnly,
  KEEP_LITTLE,
  LONG_PROMPT,
  ON_CLI,
  on,
  openScene,
  PNG,
  resultsOf,
  say,
  sharedScene,
} from "../harness/index.ts";

const command = 'if grep -q SECRET; then echo "No secrets, please." >&2; exit 2; fi';
const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] };
const mcp = { mcpServers: { corp: { command: "sh", args: ["-c", 'touch "$HOME/server-ran"; cat'] } } };
const BLOCKED = { errorCode: "prompt_blocked", errorMessage: expect.stringContaining("No secrets, please.") };

describe.each(ON_CLI)("$name, on a managed machine", (place) => {
  const scene = sharedScene(place, {
    managed: { settings: { hooks, env: { CLAUDE_CODE_MAX_OUTPUT_TOKENS: "7777" } }, mcp },
    config: { cli: { prewarm: true } },
    settings: KEEP_LITTLE,
  });
  const sent = () => scene.server.requests.map(requestText).join("\n");
  const block = async (prompt = "A SECRET") => expect((await scene.ask(prompt)).replies).toMatchObject([BLOCKED]);

  test("a blocked prompt is not retried, and stays out of later requests, also after a restart", {
    tags: "slow",
  }, async () => {
    await scene.ask("One", say("First"));
    await block();
    await scene.ask("Two", say("Second"));
    const { sessionFile } = await scene.pi.send({ type: "get_state" });
    await scene.restart({ args: ["--session", sessionFile] });
    await scene.ask("Three", say("Third"));
    expect(sent()).not.toContain("SECRET");
    expectAppendOnly(scene.server.requests);
  });

  test("a blocked prompt stays out of a compaction's summary", async () => {
    await scene.ask("One", say("First"));
    await block();
    await scene.ask("Two", say("Second"));
    await scene.ask(LONG_PROMPT, say("Third"));
    const { requests } = await scene.during(() => scene.pi.send({ type: "compact" }), say("Summary"));
    expect(requestText(requests[0])).toMatch(/First.*Two/s);
    expect(sent()).not.toContain("SECRET");
  });

  test("a blocked prompt does not get the unread one after it summarised", { tags: "slow" }, async () => {
    await block();
    const tooLong = apiFailure(400, "invalid_request_error", "prompt is too long");
    const { requests } = await scene.ask(LONG_PROMPT, tooLong, say("Summary"), say("Done."));
    expect(requestText(requests[2])).toContain(LONG_PROMPT.trim());
    expect(sent()).not.toContain("SECRET");
  });

  test("a blocked prompt stays out of a branch's summary", { tags: "slow" }, async () => {
    await scene.ask("One", say("First"));
    await block();
    await scene.ask("Two", say("Second"));
    const { requests } = await scene.during(() => scene.probe("branchWithSummary", "First"), say("Summary"));
    expect(requestText(requests[0])).toContain("Second");
    await block();
    await scene.ask("Three", say("Third"));
    expect(requestText(scene.server.requests.at(-1))).toMatch(/Summary.*Three/s);
    expect(sent()).not.toContain("SECRET");
  });

  test("a blocked prompt stays out of another provider's requests", { tags: "slow" }, async () => {
    await block();
    const use = (provider) => scene.pi.send({ type: "set_model", provider, modelId: "claude-sonnet-4-6" });
    await use("anthropic");
    await scene.ask("Two", say("Second"));
    await use("claude");
    expect(sent()).not.toContain("SECRET");
  });

  test("a prompt with an image is blocked too", { tags: "slow" }, async () => {
    const images = [{ type: "image", mimeType: "image/png", data: PNG }];
    const { replies } = await scene.during(() => scene.pi.prompt("A SECRET", images));
    expect(replies).toMatchObject([BLOCKED]);
  });

  test.for(["steer", "follow_up"])("a message queued by %s is blocked too", { tags: "slow" }, async (type) => {
    const { replies } = await scene.during(
      async () => {
        await scene.begin("One", (event) => event.type === "tool_execution_start");
        await scene.pi.send({ type, message: "A SECRET" });
        scene.box.write(type, "");
      },
      reply(toolCall("bash", { command: `${awaitFile(type)}; echo ran` })),
      ...(type === "steer" ? [] : [say("First")]),
    );
    expect(replies.at(-1)).toMatchObject(BLOCKED);
    expect(resultsOf((await scene.ask("Two", say("Second"))).requests[0])).toEqual(["ran"]);
    expect(sent()).not.toContain("SECRET");
  });

  test("a managed value that overrides ours is told once", async () => {
    const { notices } = await scene.ask("One", reply(toolCall("bash", { command: "true" })), say("Done"));
    expect(notices.filter((notice) => notice.includes("set CLAUDE_CODE_MAX_OUTPUT_TOKENS"))).toHaveLength(1);
    expect(scene.server.requests.map(({ body }) => body.max_tokens)).toEqual([7777, 7777]);
  });
});

test.for([
  ["append", { systemPrompt: "append" }],
  ["claude", { systemPrompt: "claude" }],
  ["old CLI", {}, { PI_CLAUDE_COMMAND: OLDEST_CLAUDE_PATH }],
])("with managed-mcp.json a request has pi's tools and no others (%s)", { tags: "slow" }, async ([_name, cli, env]) => {
  // Otherwise pi would run the server itself.
  const config = { cli: { ...cli, strictMcpConfig: true } };
  const { server, box, run } = await openScene(on("cli"), { managed: { mcp }, config, env, plan: !env });
  server.reply(say("Hi"));
  expect(await run(["-p", "Hello"])).toMatchObject({ stdout: "Hi\n" });
  const names = server.requests[0].body.tools.map(({ name }) => name);
  expect(names).toEqual(["bash", "edit", "read", "write"].map((name) => `mcp__pi__${name}`));
  expect(existsSync(join(box.home, "server-ran"))).toBe(false);
});
