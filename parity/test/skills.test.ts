import { join } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { startTui } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../fixtures/claude-files.ts";
import { enabling, installedPlugins, writeAll } from "../fixtures/plugins.ts";
import {
  EVERYWHERE,
  expectAppendOnly,
  KEEP_LITTLE,
  LONG_PROMPT,
  NEW_HOST,
  ON_CLI,
  ON_OAUTH,
  occurrences,
  onlyOn,
  openScene,
  say,
  sharedScene,
  slowOnCli,
  startScene,
} from "../harness/index.ts";
import { cliLists, filesIn, piLists, toldIn } from "../setup/skills/lists.ts";
import { openStage } from "../setup/stage.ts";

const skill = (fields: string, body: string) => `---\n${fields}\n---\n${body}`;
const MANY = Object.fromEntries(
  Array.from({ length: 500 }, (_, at) => [
    `~/.claude/skills/task-${at}/SKILL.md`,
    skill(`description: ${"Does one task well. ".repeat(15)}`, `Do task ${at} with $ARGUMENTS.`),
  ]),
);
const FILES = {
  "~/.claude/skills/a-charts/SKILL.md": skill("name: charts", "The loser."),
  "~/.claude/skills/charts/SKILL.md": skill("name: charts", "The winner."),
  "~/.claude/skills/lore/SKILL.md": skill("user-invocable: false", "Lore."),
  "~/.claude/skills/python/SKILL.md": skill('paths: "*.py"', "For Python."),
  "~/.claude/commands/git/fix.md": "Fix it.",
  "web/.claude/skills/deploy/SKILL.md": skill("description: Deploys the site", "Deploy the site."),
  "web/a.py": "pass",
};
const KIT = {
  name: "kit",
  files: {
    "skills/review/SKILL.md": skill("name: review\ndescription: Reviews", "Review it."),
    "commands/tidy.md": skill("description: Tidies", `Tidy it. See \${CLAUDE_PLUGIN_ROOT}.`),
  },
};
const carryOver = { skills: true, commands: true, plugins: true };
/** Its window is 200k everywhere. */
const MODEL = "claude-haiku-4-5";

function withFiles(files: object, options = {}) {
  function prepare(box) {
    writeFiles(box, { ...files, "~/.claude/settings.json": enabling([KIT]) });
    writeAll(installedPlugins([KIT], { home: box.home, work: box.cwd }), box.write);
  }
  const settings = { ...KEEP_LITTLE, defaultProjectTrust: "always" };
  return { config: { carryOver }, settings, pi: { model: MODEL }, prepare, ...options };
}

const reads = (...paths: string[]) => reply(...paths.map((path) => toolCall("read", { path })));
const commandsOf = async (pi) => (await pi.send({ type: "get_commands" })).commands.map(({ name }) => name);
const overBudget = (text: string) => text.includes("over its budget");

describe.each(EVERYWHERE)("500 skills on $name", (place) => {
  const scene = sharedScene(place, withFiles({ ...MANY, ...FILES }));

  test(
    "each is named to the model with its file, and the user is told of the budget once",
    slowOnCli(place),
    async () => {
      const { requests } = await scene.ask("Hello", say("Hi."));
      requests.push(...(await scene.ask("Again", say("Hi."))).requests);
      const files = filesIn(piLists(requests[0]));
      expect(files.size).toBe(506);
      expect(scene.box.read(files.get("task-499"))).toContain("Do task 499");
      expect(scene.box.read(files.get("kit:tidy"))).toContain("Tidy it.");
      expect(requestText(requests[0])).not.toContain("<available_skills>");
      expectAppendOnly(requests);
      expect(scene.pi.notices.filter(overBudget)).toHaveLength(1);
      expect(await scene.claude("doctor")).toMatch(/sees \d+ of 506 by name alone/);
    },
  );

  test("each is listed to a program, and answers to its names", slowOnCli(place), async () => {
    const listed = await commandsOf(scene.pi);
    expect(listed).toEqual(expect.arrayContaining(["skill:task-499", "git:fix", "kit:review", "kit:tidy"]));
    expect(listed).not.toContain("skill:lore");
    const typed = ["/task-498 a", "/skill:task-499 b", "/git:fix", "/kit:review", "/review", "/kit:tidy"];
    const sent = [];
    for (const text of typed) {
      const from = scene.pi.events.length;
      const { requests } = await scene.during(async () => {
        await scene.pi.send({ type: "prompt", message: text });
        await scene.pi.waitFor(({ type }) => type === "agent_end", from);
        await scene.pi.settled();
      }, say("Done."));
      sent.push(
        requestText(requests[0])
          .match(/Do task \d+ with \w|(?:Fix|Review|Tidy) it/g)
          .at(-1),
      );
    }
    expect(sent).toEqual(["Do task 498 with a", "Do task 499 with b", "Fix it", "Review it", "Review it", "Tidy it"]);
  });

  test(
    "a contested name says which file it runs, and a skill for the model only is not sent",
    slowOnCli(place),
    async () => {
      const { requests, notices } = await scene.ask("/charts", say("Done."));
      expect(requestText(requests[0])).toMatch(/The winner\.\n<\/skill>/);
      expect(notices.join().replaceAll("\\", "/")).toContain(
        "/charts runs your skills/charts/SKILL.md, and not your skills/a-charts/SKILL.md.",
      );
      expect(await scene.ask("/lore")).toMatchObject({
        requests: [],
        notices: ["/lore is for the model only, so nothing was sent."],
      });
    },
  );

  test(
    "skills for some files follow the first such file, and come again after a compaction",
    slowOnCli(place),
    async () => {
      const late = (request) => [...toldIn(piLists(request).slice(1)).keys()];
      const { requests } = await scene.ask("Read", reads("web/a.py", "web/a.py"), reads("web/a.py"), say("Read."));
      expect(requests.map(late)).toEqual([[], ["python", "deploy"], ["python", "deploy"]]);
      expect(occurrences(requestText(requests[2]), "Deploys the site")).toBe(1);
      expectAppendOnly(requests);
      expect(requestText((await scene.ask("/deploy", say("Done."))).requests[0])).toContain("Deploy the site.");
      await scene.ask(LONG_PROMPT, say("Yes."));
      await scene.during(() => scene.pi.send({ type: "compact" }), say("Summary."));
      const after = await scene.ask("Read", reads("web/a.py"), say("Read."));
      expect(after.requests.map(late)).toEqual([[], ["python", "deploy"]]);
    },
  );
});

describe.each(ON_OAUTH)("$name", (place) => {
  test("the model starts a plugin's command by reading its file, but not a skill that is kept from it", async () => {
    const own = skill("disable-model-invocation: true", `In \${CLAUDE_SKILL_DIR}.`);
    const scene = await startScene(place, withFiles({ "~/.claude/skills/own/SKILL.md": own }));
    const tidy = filesIn(piLists((await scene.ask("Hello", say("Hi."))).requests[0])).get("kit:tidy");
    const { requests } = await scene.ask("Go", reads(tidy, "~/.claude/skills/own/SKILL.md"), say("Read."));
    expect(requestText(requests[1])).toContain(`{CLAUDE_PLUGIN_ROOT} is ${join(tidy, "../..")}`);
    expect(requestText(requests[1])).toContain("{CLAUDE_SKILL_DIR}.");
    expect(requestText(requests[1])).not.toContain("{CLAUDE_SKILL_DIR} is");
  });

  test("the list stays as it is when the model changes, also after a reload", { tags: "slow" }, async () => {
    const scene = await startScene(place, withFiles(MANY));
    const before = await scene.ask("Hello", say("Hi."));
    await scene.pi.send({ type: "set_model", provider: "claude", modelId: "claude-opus-4-7" });
    const after = await scene.ask("Hello", say("Hi."));
    expect(piLists(after.requests[0])).toEqual(piLists(before.requests[0]));
    await scene.reload();
    expect(piLists((await scene.ask("Hello", say("Hi."))).requests[0])).toEqual(piLists(before.requests[0]));
  });

  test("pi -p runs one of many, and only the first run tells of the budget", { tags: "slow" }, async () => {
    const scene = await openScene(place, withFiles(MANY));
    scene.server.reply(say("Done."), say("Done."));
    const runs = [await scene.run(["-p", "/skill:task-7 a"]), await scene.run(["-p", "/task-7 a"])];
    expect(runs.map(({ stdout, stderr }) => [stdout, overBudget(stderr)])).toEqual([
      ["Done.\n", true],
      ["Done.\n", false],
    ]);
    expect(scene.server.requests.map((request) => occurrences(requestText(request), "Do task 7 with a"))).toEqual([
      1, 1,
    ]);
  });

  test("a plugin needs no second key, and pi's flags leave its parts out", { tags: "slow" }, async () => {
    const scene = await startScene(place, withFiles(FILES, { config: { carryOver: { plugins: true } } }));
    const ours = async (pi) => (await commandsOf(pi)).filter((name) => name.includes(":")).sort();
    expect(await ours(scene.pi)).toEqual(["kit:review", "kit:tidy"]);
    expect(await ours(await scene.restart({ args: ["--no-skills"] }))).toEqual(["kit:tidy"]);
    expect(await ours(await scene.restart({ args: ["--no-prompt-templates"] }))).toEqual(["kit:review"]);
  });

  test("a skill that pi loads by itself is told to the model once", { tags: "slow" }, async () => {
    const files = { "~/.claude/skills/ship/SKILL.md": skill("description: Ships a release", "Ship $0.") };
    const scene = await startScene(place, withFiles(files, { settings: { skills: ["~/.claude/skills"] } }));
    const text = requestText((await scene.ask("/skill:ship v1", say("Done."))).requests[0]);
    expect([occurrences(text, "Ships a release"), occurrences(text, "Ship v1.")]).toEqual([1, 1]);
  });
});

describe.each(process.platform === "linux" ? ON_OAUTH : [])("$name", (place) => {
  test("pi's terminal completes one of many, and Enter runs the one that was typed", { tags: "slow" }, async () => {
    const scene = await openScene(place, withFiles(MANY));
    scene.server.reply(say("Good day."), say("All done."));
    const tui = startTui(scene.box, place.host, { model: MODEL, args: ["Hello"] });
    await tui.shows("Good day.");
    tui.type("/task-49");
    await tui.shows("skill:task-490");
    tui.type("\r");
    await tui.shows("All done.");
    expect(requestText(scene.server.requests[1])).toContain("Do task 49 with");
  });
});

describe.each(onlyOn(ON_CLI, NEW_HOST))("$name", (place) => {
  test("under the CLI's own prompt the list is ours, once", { tags: "slow" }, async () => {
    const scene = await startScene(place, withFiles(MANY, { config: { carryOver, cli: { systemPrompt: "claude" } } }));
    const { requests } = await scene.ask("Read", reads(join(scene.box.home, ".claude/settings.json")), say("Read."));
    expect(requests.map((request) => occurrences(requestText(request), "- task-499"))).toEqual([1, 1]);
    expect(toldIn(piLists(requests[0])).size).toBe(502);
    expectAppendOnly(requests);
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", ({ host }) => {
  test.each([MODEL, "claude-opus-5-5"])(
    "on %s the list of 500 is the CLI's, with one path",
    { tags: "slow" },
    async (model) => {
      const files = { ...MANY, "~/.claude/settings.json": { skillOverrides: { "plugin-authoring": "off" } } };
      await using stage = await openStage({ files }, host);
      const options = { args: ["--model", model], env: { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: "1" } };
      const [ours] = piLists((await stage.pi([{ prompt: "Hello" }], options)).requests[0][0]);
      const [clis] = cliLists((await stage.cli([{ prompt: "Hello" }], options)).requests[0][0]);
      expect(toldIn([ours])).toEqual(toldIn([clis]));
      expect(ours.length - clis.length).toBeLessThan(500);
    },
  );
});
