import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { AFTER_READING, AT_START, COMMAND, FILES, marksIn, START, writeFiles } from "../fixtures/claude-files.ts";
import { inSeconds, spent } from "../fixtures/plan-replies.ts";
import {
  cliPids,
  EVERYWHERE,
  expectAppendOnly,
  filesUnder,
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

const carryOver = { instructions: true, skills: true, commands: true };
const PROMPTS = {
  "~/.claude/skills/ship/SKILL.md": "---\ndescription: Ships a release\n---\nShip $ARGUMENTS now.",
  "~/.claude/skills/bare/SKILL.md": "# Has no frontmatter",
  "~/.claude/commands/status.md": "---\nallowed-tools: Bash(git *)\ncontext: fork\n---\nState: !`echo fine`",
  "~/.claude/commands/ship.md": "The command.",
  "~/.claude/commands/model.md": "Hidden by pi's.",
};
const ALL = {
  config: { carryOver },
  settings: { ...KEEP_LITTLE, defaultProjectTrust: "always" },
  pi: { cwd: START },
  prepare: (box) => writeFiles(box, { ...FILES, ...PROMPTS }),
};
const reads = (...paths: string[]) => reply(...paths.map((path) => toolCall("read", { path })));
const commandsOf = async (pi) => (await pi.send({ type: "get_commands" })).commands.map(({ name }) => name);

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, ALL);

  test(
    "instructions arrive as in Claude Code, each once, and no request changes an earlier one",
    slowOnCli(place),
    async () => {
      const { requests } = await scene.ask("Read", reads("src/a.ts", "src/a.ts"), reads("src/a.ts"), say("Read."));
      requests.push(...(await scene.ask("Again", reads("src/a.ts"), say("Read."))).requests);
      const [first, second, ...later] = requests.map(marksIn);
      expect(first).toEqual(AT_START);
      expect(second.slice(first.length).sort()).toEqual(AFTER_READING);
      expect(later).toEqual([second, second, second]);
      expectAppendOnly(requests);
    },
  );

  test(
    "pi lists the skills and commands, and a command gets its arguments as in Claude Code",
    slowOnCli(place),
    async () => {
      const ours = (await commandsOf(scene.pi)).filter((name) => /skill:|fix|status|ship|model/.test(name));
      expect(ours.sort()).toEqual(["git:fix", "skill:bare", "skill:ship", "status"]);
      const { requests } = await scene.ask(COMMAND.typed, say("Fixed."));
      expect(requestText(requests[0])).toContain(COMMAND.sent);
      expect(requestText(requests[0])).toMatch(
        /Ships a release[\s\S]*Has no frontmatter|Has no frontmatter[\s\S]*Ships a release/,
      );
    },
  );

  test("a skill answers to /name and to /skill:name", slowOnCli(place), async () => {
    await scene.ask("/ship v1", say("Shipped."));
    const { requests } = await scene.ask("/skill:ship v2", say("Shipped."));
    expect(requestText(requests[0]).match(/Ship \S+ now|The command/g)).toEqual(["Ship v1 now", "Ship v2 now"]);
  });

  test("a command runs without the fields that pi cannot apply, and the user is told", slowOnCli(place), async () => {
    const { requests, notices } = await scene.ask("/status brief", say("Fine."));
    expect(requestText(requests[0])).toContain("State: fine\n\nARGUMENTS: brief");
    expect(notices).toContain("/status runs in pi without its context.");
  });

  test("a rule comes again once a compaction has taken it away", slowOnCli(place), async () => {
    await scene.ask("Read", reads("src/a.ts"), say("Read."));
    await scene.ask(LONG_PROMPT, say("Yes."));
    await scene.during(() => scene.pi.send({ type: "compact" }), say("Summary."));
    const { requests } = await scene.ask("Read", reads("src/a.ts"), say("Read."));
    expect(requests.map((request) => marksIn(request).length)).toEqual([
      AT_START.length,
      AT_START.length + AFTER_READING.length,
    ]);
  });

  test("the doctor lists what came along and what did not", slowOnCli(place), async () => {
    writeFiles(scene.box, { "~/.claude/settings.json": { permissions: { deny: ["Read(.env)"] } } });
    const report = await scene.claude("doctor");
    for (const words of [
      "In use: your CLAUDE.md,",
      "With matching files: your rules/source.md,",
      ".claude/5.md: it is over 4 imports deep.",
      "In use: /bare, /ship.",
      "your commands/model.md: pi has one of that name.",
      "/status runs in pi without its context",
      "Claude Code has deny or ask rules in your settings.json. They are off in pi",
    ]) {
      expect(report).toContain(words);
    }
  });
});

describe.each(ON_OAUTH)("$name", (place) => {
  test("a file that pi reads by itself arrives once, with its imports", async () => {
    const files = { "CLAUDE.md": "M_project\r\n@more.md\r\n", "more.md": "M_more" };
    const prepare = (box) => writeFiles(box, { "~/.claude/CLAUDE.md": "M_user", "~/.pi/agent/AGENTS.md": "M_user\n" });
    const scene = await startScene(place, { config: { carryOver }, files, prepare });
    const { requests } = await scene.ask("Hello", say("Hi."));
    expect(marksIn(requests[0])).toEqual(["user", "project", "more"]);
  });

  test("with the keys off nothing arrives, and the user is told once for good", { tags: "slow" }, async () => {
    const scene = await openScene(place, { ...ALL, config: {} });
    scene.server.reply(say("Hi."), say("Hi."));
    const runs = [await scene.run(["-p", "Hello"]), await scene.run(["-p", "Hello"])];
    const line = "You have a set-up for Claude Code. To use it in pi, run /claude setup.\n";
    expect(runs.map(({ stderr }) => occurrences(stderr, line))).toEqual([1, 0]);
    expect(scene.server.requests.map(marksIn)).toEqual([[], []]);
    expect(requestText(scene.server.requests[0])).not.toContain("Ships a release");
  });

  test("pi -p runs a command, and writes to none of Claude Code's files", { tags: "slow" }, async () => {
    const scene = await openScene(place, ALL);
    const snapshot = () =>
      [join(scene.box.home, ".claude"), scene.box.cwd]
        .flatMap(filesUnder)
        .map((path) => [path, readFileSync(path, "utf8")]);
    const before = snapshot();
    scene.server.reply(say("Fixed."));
    expect(await scene.run(["-p", COMMAND.typed])).toMatchObject({ code: 0, stdout: "Fixed.\n" });
    expect(requestText(scene.server.requests[0])).toContain(COMMAND.sent);
    expect(snapshot()).toEqual(before);
  });

  test("pi's flags leave each kind out", { tags: "slow" }, async () => {
    const scene = await startScene(place, { ...ALL, pi: { cwd: START, args: ["-nc", "-ns", "-np"] } });
    expect((await commandsOf(scene.pi)).filter((name) => /skill:|fix|status/.test(name))).toEqual([]);
    const { requests } = await scene.ask("Read", reads("src/a.ts"), say("Read."));
    expect(marksIn(requests[1])).toEqual([]);
  });

  test("cli.configDir says where the user's files are", { tags: "slow" }, async () => {
    const prepare = (box) =>
      writeFiles(box, {
        "~/.claude/CLAUDE.md": "M_first",
        "~/work/CLAUDE.md": "M_second",
        "~/work/commands/own.md": "Own",
      });
    const scene = await startScene(place, { config: { carryOver, cli: { configDir: "~/work" } }, prepare });
    expect(await commandsOf(scene.pi)).toContain("own");
    expect(marksIn((await scene.ask("Hello", say("Hi."))).requests[0])).toEqual(["second"]);
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("under the CLI's own prompt, the instructions and the skills still arrive once", { tags: "slow" }, async () => {
    const scene = await startScene(place, { ...ALL, config: { carryOver, cli: { systemPrompt: "claude" } } });
    const { requests } = await scene.ask("Read", reads("src/a.ts"), say("Read."));
    expect(marksIn(requests[0]).sort()).toEqual(AT_START.toSorted());
    expect(marksIn(requests[1]).sort()).toEqual([...AT_START, ...AFTER_READING].sort());
    expect(occurrences(requestText(requests[1]), "Ships a release")).toBe(1);
    expectAppendOnly(requests);
  });

  test("the first prompt is served by the spare process", { tags: "slow" }, async () => {
    const scene = await startScene(place, ALL);
    await until(() => cliPids(scene.box).length > 0, "the spare");
    await scene.ask("Hello", say("Hi."));
    expect(scene.served()).toMatchObject([{ warm: true }]);
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", (place) => {
  test("a project's commands wait for the user's trust, although pi itself asks for none", async () => {
    const scene = await startScene(place, { ...ALL, settings: {} });
    await until(
      () => scene.pi.notices.some((notice) => notice.includes("you have not told pi to trust this project")),
      "the notice",
    );
    expect(await commandsOf(scene.pi)).not.toContain("git:fix");
    writeFiles(scene.box, { "~/.pi/agent/trust.json": { [join(scene.box.cwd, "repo")]: true } });
    await scene.reload();
    expect(await commandsOf(scene.pi)).toContain("git:fix");
  });

  test("--approve trusts a project for one run, and --no-approve overrides a saved trust", {
    tags: "slow",
  }, async () => {
    const scene = await startScene(place, { ...ALL, pi: { cwd: START, args: ["--no-approve"] } });
    expect(await commandsOf(scene.pi)).not.toContain("git:fix");
    scene.configure({ settings: { defaultProjectTrust: "ask" } });
    expect(await commandsOf(await scene.restart({ args: ["--approve"] }))).toContain("git:fix");
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("/claude wait in a resumed session still sends the instructions", { tags: "slow" }, async () => {
    const prepare = (box) => writeFiles(box, { "~/.claude/CLAUDE.md": "M_user" });
    const { server, run } = await openScene(place, { config: { carryOver: { instructions: true } }, prepare });
    const steps = [() => spent({ reset: inSeconds(4) }), () => say("Done.")];
    server.script = () => steps.shift()?.();
    await run(["-p", "Go."]);
    await run(["--continue", "-p", "/claude wait"]);
    expect(server.requests.map(marksIn)).toEqual([["user"], ["user"]]);
  });
});
