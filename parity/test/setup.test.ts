import { join } from "node:path";
import { requestText } from "@pi-claude/model-server";
import { NEW_HOST, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../fixtures/claude-files.ts";
import { enabling, installedPlugins } from "../fixtures/plugins.ts";
import { EVERYWHERE, fixture, ON_OAUTH, openScene, say, slowOnCli, startScene } from "../harness/index.ts";

const KIT = [
  { name: "kit", files: { "skills/tidy/SKILL.md": "---\ndescription: M_plugin\n---\nTidy.", "agents/a.md": "A" } },
];

function prepare(box) {
  const memory = `~/.claude/projects/${box.cwd.replace(/[^a-z0-9]/gi, "-")}/memory/MEMORY.md`;
  writeFiles(box, {
    ...installedPlugins(KIT, { home: box.home, work: box.cwd }),
    "~/.claude/CLAUDE.md": `M_instructions ${"word ".repeat(800)}`,
    [memory]: "M_memory",
    "~/.claude/skills/ship/SKILL.md": `---\ndescription: M_skill ${"word ".repeat(150)}\n---\nShip.`,
    "~/.claude/commands/fix.md": "Fix.",
    "~/.claude/agents/reviewer.md": "Review.",
    "~/.claude/output-styles/terse.md": "Be brief.",
    "~/.claude/keybindings.json": {},
    ".claude/agents/deep/planner.md": "Plan.",
    "~/.claude/settings.json": {
      ...enabling(KIT),
      permissions: { deny: ["Read(.env)"], defaultMode: "plan" },
      hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "true" }] }] },
      env: { DATABASE_URL: "hunter2", sk_live_12345678: "" },
      outputStyle: "Explanatory",
      statusLine: { type: "command", command: "echo hunter2" },
      aSettingOfTomorrow: true,
    },
  });
}

const marks = (request) => (requestText(request).match(/(?<=M_)[a-z]+/g) ?? []).sort();
const configOf = (box) => box.read(join(box.agentDir, "claude.json"));
const tokensIn = (words) => Number(words.replace("k", "e3"));

/** Answers the dialogs in order, and keeps their titles. */
async function withAnswers(place, ...answers) {
  const titles = [];
  const onDialog = ({ title }) => {
    titles.push(title);
    const value = answers.shift();
    return value ? { value } : { cancelled: true };
  };
  const scene = await startScene(place, { prepare, pi: { onDialog } });
  return { scene, titles };
}

describe.each(EVERYWHERE)("$name", (place) => {
  test("/claude setup shows what there is, and its choice holds from the next prompt", slowOnCli(place), async () => {
    const { scene, titles } = await withAnswers(place, "Use all of it");
    const offers = () => scene.pi.notices.filter((notice) => notice.startsWith("You have"));
    await until(() => offers().length > 0, "the offer");
    const [before] = (await scene.ask("Hello", say("Hi."))).requests;
    expect(await scene.claude("setup")).toMatch(/^Saved in .* On: instructions, skills, .*, memory\.$/);
    expect(JSON.parse(configOf(scene.box))).toEqual({ transport: place.transport, carryOver: true });
    const [after] = (await scene.ask("Again", say("Hi."))).requests;
    expect([before, after].map(marks)).toEqual([[], ["instructions", "memory", "plugin", "skill"]]);
    expect(offers()).toEqual(["You have a set-up for Claude Code. To use it in pi, run /claude setup."]);

    const kinds = titles[0].match(/(?<=^off {2})\w+/gm);
    expect(kinds).toEqual(["instructions", "skills", "commands", "permissions", "hooks", "plugins", "memory"]);
    const told = titles[0].match(/(?<=about )[\d.k]+/g).reduce((sum, words) => sum + tokensIn(words), 0);
    const [first] = await scene.pi
      .send({ type: "new_session" })
      .then(async () => (await scene.ask("Hello", say("Hi."))).requests);
    const grown = (requestText(first).length - requestText(before).length) / 4;
    expect(told / grown).toBeCloseTo(1, 0.7);
  });

  test(
    "/claude shows what instructions, skills and MCP tools cost, before and after a request",
    slowOnCli(place),
    async () => {
      const scene = await openScene(place, {
        prepare,
        config: { carryOver: true },
        files: { "AGENTS.md": "word ".repeat(400) },
      });
      const state = join(scene.box.home, ".claude.json");
      const stored = place.transport === "cli" ? JSON.parse(scene.box.read(state)) : {};
      scene.box.write(
        state,
        JSON.stringify({ ...stored, mcpServers: { lab: { command: "node", args: [fixture("mcp-stdio.ts")] } } }),
      );
      await scene.start({ env: { MCP_CONNECT_TIMEOUT_MS: "60000" } });
      const costs = async () =>
        /Set-up instructions (\S+), skills (\S+), MCP tools (\S+) tokens a request/
          .exec(await scene.claude())
          .slice(1)
          .map(tokensIn);
      const [instructions, skills, tools] = await costs();
      const [{ body }] = (await scene.ask("Hello", say("Hi."))).requests;
      expect(await costs()).toEqual([instructions, skills, tools]);
      const sent = body.tools
        .filter(({ name }) => name.includes("lab"))
        .map((tool) => tool.name + tool.description + JSON.stringify(tool.input_schema));
      expect(tools / (sent.join("").length / 4)).toBeCloseTo(1, 0.7);
      // 1,200 words of instructions, pi's own AGENTS.md among them, and 150 of a description.
      expect([instructions, skills]).toEqual([
        expect.toSatisfy((n) => n > 1500 && n < 1900),
        expect.toSatisfy((n) => n > 190 && n < 450),
      ]);
    },
  );
});

describe.each(EVERYWHERE.filter(({ transport }) => transport === "cli"))("$name", (place) => {
  test("/claude does not count pi's own skills where its prompt is not sent", slowOnCli(place), async () => {
    const scene = await startScene(place, {
      config: { cli: { systemPrompt: "claude" } },
      prepare: (box) =>
        box.write(join(box.agentDir, "skills/own/SKILL.md"), "---\nname: own\ndescription: M_own\n---\n"),
    });
    expect(marks((await scene.ask("Hello", say("Hi."))).requests[0])).toEqual([]);
    expect(await scene.claude()).toContain("skills 0,");
  });
});

describe.each(ON_OAUTH.filter(({ host }) => host === NEW_HOST))("$name", (place) => {
  test.each(["deferred", "codemode"])(
    "with %s MCP tools, /claude counts the tool that finds them",
    async (exposure) => {
      const mcpServers = { lab: { command: "node", args: [fixture("mcp-stdio.ts")] } };
      const scene = await startScene(place, {
        config: { mcp: { exposure } },
        prepare: (box) => writeFiles(box, { "~/.claude.json": { mcpServers } }),
        pi: { env: { MCP_CONNECT_TIMEOUT_MS: "60000" } },
      });
      const told = async () => Number(/MCP tools (\d+)/.exec(await scene.claude())[1]);
      const before = await told();
      const { name, description, input_schema } = (await scene.ask("Hello", say("Hi."))).requests[0].body.tools.at(-1);
      const sent = (name + description + JSON.stringify(input_schema)).length / 4;
      expect([before / sent, (await told()) / sent]).toEqual([expect.closeTo(1, 0.5), expect.closeTo(1, 0.5)]);
    },
  );
});

describe.each(ON_OAUTH)("$name", (place) => {
  test("the user can choose one by one, and leaving a dialog saves nothing", async () => {
    const answers = ["Yes", "No", "No", "Yes", "No", "No", "Yes"];
    const { scene } = await withAnswers(place, "Choose one by one", "Yes", undefined, "Choose one by one", ...answers);
    const before = configOf(scene.box);
    expect([await scene.claude("setup"), configOf(scene.box)]).toEqual(["Nothing was changed.", before]);
    await scene.claude("setup");
    expect(JSON.parse(configOf(scene.box)).carryOver).toEqual({ instructions: true, permissions: true, memory: true });
    expect(marks((await scene.ask("Hello", say("Hi."))).requests[0])).toEqual(["instructions", "memory"]);
  });

  test("pi -p shows the list, saves a named choice, and refuses an unknown one", { tags: "slow" }, async () => {
    const { run, box, server } = await openScene(place, { prepare });
    const before = configOf(box);
    expect((await run(["-p", "/claude setup"])).stdout).toMatch(/off {2}skills +1 skill: about \d+ tokens.*To choose/s);
    expect(await run(["-p", "/claude setup skils"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('"skils" is not one of'),
    });
    expect(configOf(box)).toBe(before);
    expect(await run(["-p", "/claude setup Skills, hooks"])).toMatchObject({ code: 0 });
    expect([JSON.parse(configOf(box)).carryOver, server.requests]).toEqual([{ skills: true, hooks: true }, []]);
  });

  test("the doctor names each thing that was found and not brought, and no value", async () => {
    const scene = await startScene(place, { prepare });
    const off = await scene.claude("doctor");
    expect(off).toContain(
      "Found, but off in pi: instructions (1 file), memory (1 file), skills (1 skill), commands (1 command), plugins (kit@market).",
    );
    scene.configure({ config: { carryOver: true } });
    await scene.reload();
    const on = await scene.claude("doctor");
    expect(on).not.toContain("off in pi");
    expect(on).toMatch(/kit@market: .*agents/);
    for (const report of [off, on]) {
      for (const words of [
        "Subagents Not carried over: reviewer, planner.",
        "Output styles Not carried over: Explanatory (chosen with outputStyle), terse.",
        "env Not given to pi's own tools: DATABASE_URL, (not shown).",
        "Settings Not carried over: statusLine, aSettingOfTomorrow, permissions.defaultMode.",
        "Other files Not carried over: your keybindings.json.",
      ])
        expect(report).toContain(words);
      expect(report).not.toMatch(/hunter2|12345678/);
    }
  });

  test("with nothing of Claude Code's, nothing is offered or named", async () => {
    const scene = await startScene(place, { files: { "CLAUDE.md": "pi reads this by itself." } });
    await scene.ask("Hello", say("Hi."));
    expect(scene.pi.notices).toEqual([]);
    expect(await scene.claude("setup")).toContain("nothing here to bring over");
    expect(await scene.claude("doctor")).not.toMatch(/Not carried over|off in pi/);
  });
});
