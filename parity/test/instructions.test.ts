import { join } from "node:path";
import { reply, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { marksIn, memoryOf, writeFiles } from "../fixtures/claude-files.ts";
import { cliPids, fixture, NEW_HOST, ON_CLI, ON_OAUTH, say, sharedScene, startScene } from "../harness/index.ts";

// Which files are read is compared with the real CLI in parity/setup. These tests are about what only pi has.

const config = { carryOver: { instructions: true, memory: true } };
const OURS = {
  "~/.claude/CLAUDE.md": "M_user",
  "CLAUDE.local.md": "M_local",
  "src/CLAUDE.md": "M_sub",
  "src/a.ts": "",
};
const prepareWith = (files) => (box) => writeFiles(box, { ...OURS, [memoryOf(box)]: "M_memory", ...files });
const prepare = prepareWith({ "CLAUDE.md": "M_project" });
const ALL = ["user", "project", "local", "memory", "sub"];
const reads = (path: string) => reply(toolCall("read", { path }));
const STRIPPER = fixture("strip-context.ts");

describe.each(ON_OAUTH)("$name", (place) => {
  const scene = sharedScene(place, { config, prepare, fixtures: ["subagent.ts"] });

  test.each([
    ["a leading @", "@types/a.ts", "types/a.ts"],
    ["an odd space", "a\u00a0b/a.ts", "a b/a.ts"],
  ])("a path with %s brings the instructions of the file that pi has read", async (_kind, path, tidied) => {
    for (const [file, mark] of [
      [path, "M_exact"],
      [tidied, "M_tidied"],
    ])
      writeFiles(scene.box, { [file]: `${mark}File`, [join(file, "../CLAUDE.md")]: mark });
    const { requests } = await scene.ask("Read", reads(path), say("Read."));
    const mark = place.host.name.startsWith(NEW_HOST.name) ? "exact" : "tidied";
    expect(marksIn(requests[1]).slice(-2)).toEqual([`${mark}File`, mark]);
  });

  test.each([
    ["keeps pi's context files", {}, ALL],
    ["loads none", { noContextFiles: true }, []],
    ["cuts them out before our turn", { extensions: [STRIPPER, REPO_ROOT] }, []],
    ["cuts them out after our turn", { extensions: [REPO_ROOT, STRIPPER] }, []],
  ])("a subagent that %s has ours where it has pi's", { tags: "slow" }, async (_kind, options, marks) => {
    const start = reply(toolCall("subagent", { task: "Look", extensions: [REPO_ROOT], ...options }));
    const { requests } = await scene.ask("Go", start, reads("src/a.ts"), say("Report"), say("Done"));
    expect(requests.slice(2).map(marksIn)).toEqual([marks, ALL.slice(0, -1)]);
  });

  test("ours are cut out too where pi has no context file of its own", { tags: "slow" }, async () => {
    const { ask, pi } = await startScene(place, { config, prepare: prepareWith({}), fixtures: ["strip-context.ts"] });
    expect(marksIn((await ask("Read", reads("src/a.ts"), say("Read."))).requests[1])).toEqual([]);
    expect(pi.notices.filter((notice) => notice.includes("instructions and memory are left out"))).toHaveLength(1);
  });

  test("a child that pi-subagents starts without the project's context has none", { tags: "slow" }, async () => {
    const env = { PI_SUBAGENT_INHERIT_PROJECT_CONTEXT: "0" };
    const { ask, claude } = await startScene(place, { config, prepare: prepareWith({}), env });
    expect(marksIn((await ask("Read", reads("src/a.ts"), say("Read."))).requests[1])).toEqual([]);
    expect(await claude("doctor")).toContain("Left out, since pi's own context files are too.");
  });

  test("a file of pi's that is edited before the first prompt does not arrive twice", { tags: "slow" }, async () => {
    const { ask, box } = await startScene(place, { config, prepare });
    box.write("CLAUDE.md", "M_edited");
    expect(marksIn((await ask("Hello", say("Hi."))).requests[0])).toEqual(ALL.slice(0, -1));
  });

  test("a CLAUDE.md that is written during the session takes nothing away", { tags: "slow" }, async () => {
    const { ask, box } = await startScene(place, { config, prepare: prepareWith({}) });
    await ask("Hello", say("Hi."));
    box.write("CLAUDE.md", "M_project");
    expect(marksIn((await ask("Again", say("Hi."))).requests[0])).toEqual(["user", "local", "memory"]);
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("the spare process has the same prompt, with pi's own file among ours", { tags: "slow" }, async () => {
    const scene = await startScene(place, { config, prepare });
    await until(() => cliPids(scene.box).length > 0, "the spare");
    expect(marksIn((await scene.ask("Hello", say("Hi."))).requests[0])).toEqual(ALL.slice(0, -1));
    expect(scene.served()).toMatchObject([{ warm: true }]);
  });
});
