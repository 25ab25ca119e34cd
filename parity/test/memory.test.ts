import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { marksIn, memoryOf, writeFiles } from "../fixtures/claude-files.ts";
import {
  EVERYWHERE,
  expectAppendOnly,
  filesUnder,
  ON_OAUTH,
  openScene,
  resultsOf,
  say,
  slowOnCli,
  startScene,
} from "../harness/index.ts";
import { writeSession } from "../harness/session-file.ts";

// Where the memory lives, and how it is cut, are compared with the real CLI in parity/setup.

const config = { carryOver: { memory: true } };
const prepare = (box) =>
  writeFiles(box, {
    "~/.claude/CLAUDE.md": "M_user",
    [memoryOf(box)]: "- [Builds](builds.md) M_first",
    [join(memoryOf(box), "../builds.md")]: "Use make.",
  });

describe.each(EVERYWHERE)("$name", (place) => {
  test("the index arrives without the instructions, and says where its files are", slowOnCli(place), async () => {
    const { ask, box, claude } = await startScene(place, { config, prepare });
    const folder = dirname(memoryOf(box));
    const snapshot = () => filesUnder(folder).map((path) => [path, readFileSync(path, "utf8")]);
    const before = snapshot();
    const { requests } = await ask("Build", reply(toolCall("read", { path: join(folder, "builds.md") })), say("Done."));
    expect(requests.map(marksIn)).toEqual([["first"], ["first"]]);
    expect(requestText(requests[0])).toContain(`The files that it names are in ${folder}.`);
    expect(resultsOf(requests[1])).toEqual(["Use make."]);
    expect(snapshot()).toEqual(before);
    expect(await claude("doctor")).toMatch(/Memory\W+In use: MEMORY.md. Its folder has 2 files./);
  });
});

describe.each(ON_OAUTH)("$name", (place) => {
  test("a session keeps its index through an edit, a reload and a resume, and a new one reads it afresh", {
    tags: "slow",
  }, async () => {
    const scene = await startScene(place, { config, prepare });
    await scene.ask("One", say("Hi."));
    scene.box.write(memoryOf(scene.box), "M_second");
    await scene.ask("Two", say("Hi."));
    await scene.reload();
    await scene.ask("Three", say("Hi."));
    await scene.restart({ args: ["--continue"] });
    await scene.ask("Four", say("Hi."));
    expectAppendOnly(scene.server.requests);
    await scene.pi.send({ type: "new_session" });
    await scene.ask("Five", say("Hi."));
    expect(scene.server.requests.flatMap(marksIn)).toEqual(["first", "first", "first", "first", "second"]);
  });

  test("a deny rule keeps the index back, and the user is told", { tags: "slow" }, async () => {
    const scene = await openScene(place, { config: { carryOver: { memory: true, permissions: true } }, prepare });
    writeFiles(scene.box, { "~/.claude/settings.json": { permissions: { deny: ["Read(~/.claude/projects/**)"] } } });
    await scene.start();
    const { requests, notices } = await scene.ask("Hello", say("Hi."));
    expect(marksIn(requests[0])).toEqual([]);
    expect(notices).toContain("Claude Code's memory: MEMORY.md is left out: a deny rule covers it.");
  });

  test.for(["n".repeat(65), "con"])(
    "%s is no name for a project, as in Claude Code",
    { tags: "slow" },
    async (name) => {
      const { ask, box, start } = await openScene(place, { config, prepare });
      writeFiles(box, { [`~/.claude/projects/${name}/memory/MEMORY.md`]: "M_named" });
      await start({ env: { CLAUDE_CONFIG_DIR: join(box.home, ".claude"), CLAUDE_CODE_PROJECT_DIR_NAME: name } });
      expect(marksIn((await ask("Hello", say("Hi."))).requests[0])).toEqual(["first"]);
    },
  );

  // Stored sessions hold this entry, so it has to be read in every later release. Never edit it.
  const STORED = '{"version":1,"path":"PATH","content":"Below is the index.\\n\\n- [Builds](builds.md) M_stored"}';

  test.for([
    ["of version 1 is sent as it is", STORED, "stored"],
    ["of a later version gives way to the file", STORED.replace(":1,", ":2,"), "first"],
    ["without a text gives way to the file", '{"version":1,"path":"PATH","content":[]}', "first"],
    ["without any data gives way to the file", "null", "first"],
  ])("a stored index %s", { tags: "slow" }, async ([_kind, data, mark]) => {
    const { ask, box, start } = await openScene(place, { config, prepare });
    const session = writeSession(box, []);
    const entry = `{"type":"custom","customType":"claude-memory","data":${data},"id":"a","parentId":null}\n`;
    appendFileSync(session, entry.replace('"PATH"', JSON.stringify(memoryOf(box))));
    await start({ args: ["--session", session] });
    expect(marksIn((await ask("Hello", say("Hi."))).requests[0])).toEqual([mark]);
  });

  test("a project that is not trusted cannot name another folder", { tags: "slow" }, async () => {
    const scene = await openScene(place, { config, prepare });
    writeFiles(scene.box, {
      ".claude/settings.json": { autoMemoryDirectory: "~/other" },
      "~/other/MEMORY.md": "M_other",
    });
    await scene.start();
    const { requests, notices } = await scene.ask("Hello", say("Hi."));
    expect(marksIn(requests[0])).toEqual(["first"]);
    expect(notices.join()).toContain("you have not told pi to trust this project");
  });
});
