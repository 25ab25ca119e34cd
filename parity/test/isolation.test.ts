import { existsSync } from "node:fs";
import { join } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { MADE_UP_TOKEN, REPO_ROOT, type Sandbox } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  EVERYWHERE,
  expectAppendOnly,
  KEEP_LITTLE,
  LONG_PROMPT,
  on,
  openScene,
  pause,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  textOf,
} from "../harness/index.ts";

const API_KEY = "made-up-api-key";
const files = {
  "AGENTS.md": "PARENT-RULES",
  "where.txt": "PARENT-FILE",
  "../child/AGENTS.md": "CHILD-RULES",
  "../child/where.txt": "CHILD-FILE",
};

describe.each(EVERYWHERE)("$name", (place) => {
  const talk = sharedScene(place, {
    config: { cli: { prewarm: true } },
    files,
    env: { ANTHROPIC_API_KEY: API_KEY },
    settings: KEEP_LITTLE,
    prepare: furnishClaudeCode,
    fixtures: ["subagent.ts"],
  });

  test("nothing of Claude Code's set-up, and no API key, is sent or run", async () => {
    await talk.ask("Read", reply(toolCall("read", { path: "where.txt" })), say("Done"));
    await talk.ask(LONG_PROMPT, say("Fine"));
    await talk.during(() => talk.pi.send({ type: "compact" }), say("Summary"));
    const { requests, otherRequests } = talk.server;
    expect(JSON.stringify(requests).match(/AMBIENT-\w+/g)).toBeNull();
    expect(existsSync(join(talk.box.home, "hook-ran"))).toBe(false);
    expect(JSON.stringify([requests, otherRequests, talk.box.plan?.requests])).not.toContain(API_KEY);
    const token = talk.box.plan?.storedLogin().accessToken ?? MADE_UP_TOKEN;
    for (const { headers } of requests) expect(headers.authorization).toBe(`Bearer ${token}`);
  });

  test("completeSimple is answered, between turns and in mid-reply, and leaves no trace", async () => {
    const sideCall = (prompt, sameSession) => talk.probe("sideCall", { prompt, sameSession });
    const [paused, resume] = pause("content_block_delta");
    const first = await talk.during(
      async () => {
        await talk.begin("Main question", ({ type }) => type === "message_update");
        return sideCall("SIDE-1", true).finally(resume);
      },
      { ...say("Main answer"), ...paused },
      say("SIDE-answer-1"),
    );
    const side = await talk.during(() => sideCall("SIDE-2", false), say("SIDE-answer-2"));
    expect([first.result, side.result].map(textOf)).toEqual(["SIDE-answer-1", "SIDE-answer-2"]);
    for (const request of [first.requests[1], side.requests[0]]) {
      expect(requestText(request)).not.toMatch(/Main|PARENT/);
      expect(request.body.tools ?? []).toEqual([]);
    }
    const next = await talk.ask("Go on", say("Done"));
    expect(requestText(next.requests[0])).not.toContain("SIDE");
    expectAppendOnly([first.requests[0], next.requests[0]]);
    if (place.transport === "cli") expect(talk.served().at(-1).warm).toBe(true);
  });

  test.for([
    ["without the extension", {}],
    ["with a copy that gets no session events", { extensions: [REPO_ROOT] }],
    ["with its own copy", { extensions: [REPO_ROOT], whole: true }],
  ])("a subagent in another folder finishes, and nothing crosses (%s)", slowOnCli(place), async ([, options]) => {
    const look = reply(toolCall("read", { path: "where.txt" }));
    const { requests, replies } = await talk.ask(
      "PARENT-TASK",
      reply(toolCall("subagent", { task: "Look around", folder: "../child", ...options })),
      look,
      say("Report"),
      say("PARENT-DONE"),
    );
    const [before, , child, after] = requests;
    expect(requestText(child)).toContain("CHILD-RULES");
    expect(requestText(child)).not.toContain("PARENT");
    expect(requestText(child)).not.toContain(talk.box.cwd);
    expect(resultsOf(child)).toEqual(["CHILD-FILE"]);
    expect(requestText(after)).not.toContain("CHILD");
    expect(resultsOf(after)).toEqual(["Report"]);
    expect(textOf(replies.at(-1))).toBe("PARENT-DONE");
    expectAppendOnly([before, after]);
    expectAppendOnly(requests.slice(1, 3));
    if (place.transport === "cli") expect(talk.served().at(-1).warm).toBe(true);
  });
});

test("cli.useApiKey hands the API key to the CLI", { tags: "slow" }, async () => {
  const env = { ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_AUTH_TOKEN: undefined };
  const { server, run } = await openScene(on("cli"), { plan: false, env, config: { cli: { useApiKey: true } } });
  server.reply(say("Hi"));
  expect((await run(["-p", "Hello"])).stdout).toBe("Hi\n");
  expect(server.requests.map(({ headers }) => headers["x-api-key"])).toEqual([API_KEY]);
});

/** What a user of Claude Code has in their home folder and their project. */
function furnishClaudeCode(box: Sandbox): void {
  const hook = [{ hooks: [{ type: "command", command: 'touch "$HOME/hook-ran"; echo AMBIENT-hook' }] }];
  const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook, Stop: hook, SessionEnd: hook };
  const described = (kind: string): string => `---\nname: marked\ndescription: AMBIENT-${kind}\n---\nAMBIENT-${kind}\n`;
  for (const folder of [box.home, box.cwd]) {
    const write = (path: string, content: string): string => box.write(join(folder, ".claude", path), content);
    write("CLAUDE.md", "AMBIENT-instructions");
    write("rules/rule.md", "AMBIENT-rule");
    write("skills/marked/SKILL.md", described("skill"));
    write("agents/marked.md", described("agent"));
    write("output-styles/marked.md", described("style"));
    write("settings.json", JSON.stringify({ hooks, language: "AMBIENT-language", outputStyle: "marked" }));
  }
  box.write("CLAUDE.local.md", "AMBIENT-local");
  box.write(join(box.home, ".claude/projects", box.cwd.replace(/\W/g, "-"), "memory/MEMORY.md"), "AMBIENT-memory");
}
