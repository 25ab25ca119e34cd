// parity/setup/topics/sessions.ts compares what is sent, for seeded conversations. This is the command around that.
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { reply, text, thinking, toolCall } from "@pi-claude/model-server";
import { OLD_HOST, OLDEST_CLAUDE_PATH } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  blocksOf,
  EVERYWHERE,
  filesUnder,
  ON_OAUTH,
  openScene,
  pause,
  resultsOf,
  type Scene,
  say,
  sharedScene,
} from "../harness/index.ts";
import { foreignReply, user, writeSession } from "../harness/session-file.ts";

const CONFIG = { cli: { prewarm: false } };

/** Runs a command line as a user would, with one prompt, and gives the model request. */
async function goOn({ box, server }: Scene, line: string, cwd?: string) {
  server.reply(say("Going on."));
  const child = box.spawn("/bin/sh", ["-c", `${line} -p NEXT`], { cwd });
  child.stdin.end();
  expect(await readText(child.stdout)).toBe("Going on.\n");
  return server.requests.at(-1);
}

const commandIn = (report: string): string => /^.* --resume [\da-f-]{36}$/m.exec(report)[0];

describe.each(EVERYWHERE)("/claude export, $name", (place) => {
  const scene = sharedScene(place, { files: { "a.txt": "ALPHA\n" }, config: CONFIG });

  test("the command that it prints goes on from the conversation, with Claude's calls", { tags: "slow" }, async () => {
    const calls = [toolCall("read", { path: "a.txt" }), toolCall("bash", { command: "echo BETA" })];
    await scene.ask("OPENING", reply(thinking("Hm."), text("Looking."), ...calls), say("LAST"));
    await scene.claude("export");
    const request = await goOn(scene, commandIn(scene.pi.notices.at(-1)));
    expect(blocksOf(request, "tool_use")).toMatchObject([
      { name: "Read", input: { file_path: "a.txt" } },
      { name: "Bash", input: { command: "echo BETA" } },
    ]);
    expect(resultsOf(request)).toEqual(["ALPHA", "BETA"]);
    expect(JSON.stringify(request.body.messages).match(/OPENING|Hm\.|LAST|NEXT/g)).toEqual(["OPENING", "LAST", "NEXT"]);
  });
});

describe.each(ON_OAUTH)("/claude export, $name", (place) => {
  const scene = sharedScene(place);
  const folder = (): string => join(scene.box.home, ".claude");
  const contents = () => new Map(filesUnder(folder()).map((path) => [path, readFileSync(path, "utf8")]));

  test("writes nothing for an empty conversation, or while a reply is coming", async () => {
    const before = contents();
    expect(await scene.claude("export")).toBe("There is no conversation to export yet.");
    const [held, release] = pause("message_start");
    await scene.during(
      async () => {
        await scene.begin("Hello", ({ type }) => type === "agent_start");
        expect(await scene.claude("export")).toMatch(/^pi is still working/);
        release();
      },
      reply(text("Hi."), held),
    );
    expect(contents()).toEqual(before);
  });

  test("each export is one new private file under the session's name, and changes no other", async () => {
    await scene.ask("Hello", say("Hi."));
    await scene.pi.send({ type: "set_session_name", name: "A greeting" });
    await scene.claude("export");
    const before = contents();
    const id = (await scene.claude("export")).slice(-36);
    const added = [...contents()].filter(([path, content]) => before.get(path) !== content).map(([path]) => path);
    expect(added.map((path) => basename(path))).toEqual([`${id}.jsonl`]);
    expect([added[0], dirname(added[0])].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(await scene.claude(`import ${id}`)).toBe('Imported "A greeting" from Claude Code: 2 messages.');
  });

  /** Exports a session of two turns, whose messages are all of one age, with these entries behind them. */
  async function exportWith(...entries: object[]): Promise<string> {
    const sessionPath = writeSession(scene.box, [user("Q1"), foreignReply("A1"), user("Q2"), foreignReply("A2")]);
    for (const [at, entry] of entries.entries()) {
      const place = { id: `m${at + 4}`, parentId: `m${at + 3}`, timestamp: new Date(2).toISOString() };
      appendFileSync(sessionPath, `${JSON.stringify({ ...place, ...entry })}\n`);
    }
    await scene.pi.send({ type: "switch_session", sessionPath });
    return (await scene.claude("export")).slice(-36);
  }
  const compaction = { type: "compaction", summary: "GIST", firstKeptEntryId: "m2", tokensBefore: 1000 };

  test("the oldest CLI goes on from the end, with what a compaction kept", { tags: "slow" }, async () => {
    const request = await goOn(scene, `${OLDEST_CLAUDE_PATH} --resume ${await exportWith(compaction)}`);
    expect(JSON.stringify(request.body.messages).match(/GIST|\b[QA]\d\b/g)).toEqual(["GIST", "Q2", "A2"]);
  });

  if (place.host !== OLD_HOST)
    test("what an extension hid from the model stays out of the file, also before a compaction", async () => {
      const hidden = { type: "context_edit", targetId: "m0", replacement: { content: "REDACTED" } };
      const id = await exportWith(hidden, { ...hidden, targetId: "m1", replacement: null }, compaction);
      const [, file] = [...contents()].find(([path]) => path.endsWith(`${id}.jsonl`));
      expect(file.match(/REDACTED|GIST|\b[QA]\d\b/g)).toEqual(["REDACTED", "GIST", "Q2", "A2"]);
    });
});

describe.each(ON_OAUTH)("/claude export in pi -p, $name", (place) => {
  test("exports pi's latest session, and fails if there is none", { tags: "slow" }, async () => {
    const { run, server } = await openScene(place);
    expect(await run(["-c", "-p", "/claude export"])).toMatchObject({ code: 1 });
    server.reply(say("LAST"));
    await run(["-p", "OPENING"]);
    expect(await run(["-c", "-p", "/claude export"])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Exported/),
    });
  });

  test.for([
    ["a long folder name that is not ASCII", `${"é😀x".repeat(30)}/${"y".repeat(100)}`, {}],
    ["a project name of the user's", "app", { CLAUDE_CODE_PROJECT_DIR_NAME: "mine" }],
  ] as const)("writes where the CLI looks, with another account and %s", { tags: "slow" }, async ([, name, env]) => {
    const scene = await openScene(place, { env });
    const [cwd, configDir] = [join(scene.box.cwd, name), join(scene.box.home, "work's account")];
    mkdirSync(cwd, { recursive: true });
    scene.configure({ config: { cli: { configDir } } });
    scene.server.reply(say("LAST"));
    const { stdout } = await scene.run(["--no-session", "-p", "OPENING", "/claude export"], { cwd });

    const request = await goOn(scene, commandIn(stdout).replace(/--resume .*/, "--continue"), cwd);
    expect(JSON.stringify(request.body.messages).match(/OPENING|LAST|NEXT/g)).toEqual(["OPENING", "LAST", "NEXT"]);
    expect(readdirSync(join(configDir, "projects"))).toHaveLength(1);
    expect(existsSync(join(scene.box.home, ".claude/projects"))).toBe(false);
  });
});
