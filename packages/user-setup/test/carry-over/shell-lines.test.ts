import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ShellLines } from "../../src/carry-over/shell-lines/shell-lines.ts";
import { setUp } from "./place.ts";

const USER = "~/settings.json";
const PROJECT = "repo/.claude/settings.json";
const allow = (...rules: string[]) => ({ permissions: { allow: rules } });

/** A user who declines each question, on a pi that knows of trust unless `isOldPi`. */
function open(files = {}, { isOldPi = false, agrees = false } = {}) {
  const made = setUp({ "repo/a.txt": "one\n", "home/key": "secret", "home/.bashrc": "echo Welcome", ...files });
  const [session, cleanUps, questions] = [new AbortController(), [], []];
  const end = async () => {
    session.abort();
    await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
  };
  onTestFinished(end);
  const options = {
    env: {
      HOME: made.home,
      PATH: process.env.PATH,
      SystemRoot: process.env.SystemRoot,
      CLAUDE_CODE_OAUTH_TOKEN: "made-up",
    },
    signal: session.signal,
    onEnd: (cleanUp) => cleanUps.push(cleanUp),
    settings: () => ({}),
    trustsProject: () => true,
  };
  const ctx = {
    hasUI: true,
    isIdle: () => true,
    ui: { confirm: async (_title, text) => questions.push(text) > 0 && agrees },
    ...(!isOldPi && { isProjectTrusted: () => true }),
  };
  const lines = new ShellLines({ options, place: made.place });
  const run = (commands: string[], { fields = {}, source = "user", by = "user" } = {}) =>
    lines.run(commands, { prompt: { name: "x", fields, source }, values: new Map(), by }, ctx);
  const asks = async (command: string, use?: object) => {
    questions.length = 0;
    await run([command], use);
    return questions.length > 0;
  };
  return { ...made, run, asks, questions, end, has: (name: string) => existsSync(join(made.place.cwd, name)) };
}

describe("what runs unasked", () => {
  test.each([
    ["cat a.txt | head -1", false],
    ["ls none 2>/dev/null || echo none", false],
    ["cat ../home/key", true],
    ["cat link", true],
    ["cat l*", true],
    ["echo $(pwd)", true],
    ["echo a > b", true],
    ["sort -o b a.txt", true],
    ["find . -delete", true],
    ["git branch new", true],
    ["ls; touch b", true],
    ["echo @{u} '@{u}..HEAD'", false],
    ["echo @{u}..HEAD", true],
    ["echo \\{a,b\\}", true],
    ['echo {"a":1}', true],
  ])("without rules, %s asks: %s", async (command, expected) => {
    const { asks, link } = open();
    link("repo/link", "home/key");
    expect(await asks(command)).toBe(expected);
  });

  test("an allow rule has to cover each command, and reaches no protected file", async () => {
    const { asks } = open({ [USER]: allow("Bash(touch:*)") });
    const commands = ["touch b", "touch b && mkdir c", "touch .claude/b", "touch ../b"];
    const answers = [];
    for (const command of commands) answers.push(await asks(command));
    expect(answers).toEqual([false, true, true, true]);
  });

  test("allowed-tools counts when the user starts the skill, and not when the model reads it", async () => {
    const { asks } = open();
    const fields = { "allowed-tools": "Read, Bash(touch *)" };
    expect([await asks("touch b", { fields }), await asks("touch b", { fields, by: "model" })]).toEqual([false, true]);
  });

  test.each([allow("Bash(touch *)"), allow("Bash"), { permissions: { defaultMode: "acceptEdits" } }])(
    "the model's read of a skill changes nothing unasked, with %j",
    async (settings) => {
      const { asks, has } = open({ [USER]: settings });
      expect([await asks("touch b", { by: "model" }), await asks("ls", { by: "model" })]).toEqual([true, false]);
      expect(has("b")).toBe(false);
    },
  );

  test.each([false, true])("a project's lines and rules need the user's trust (pi 0.73: %s)", async (isOldPi) => {
    const { asks } = open({ [PROJECT]: allow("Bash(touch *)") }, { isOldPi });
    const own = { source: "project", fields: { "allowed-tools": "Bash" } };
    expect([await asks("touch b"), await asks("mkdir c", own), await asks("ls", own)]).toEqual(Array(3).fill(isOldPi));
  });

  test("a project cannot turn on bypassPermissions", async () => {
    const { asks } = open({ [PROJECT]: { permissions: { defaultMode: "bypassPermissions" } } });
    expect(await asks("touch b")).toBe(true);
  });

  test("a settings file that cannot be read makes every line ask", async () => {
    const { run, questions } = open({ [USER]: '{ "permissions": ' });
    await run(["ls"]);
    expect(questions).toEqual([expect.stringContaining("your settings.json cannot be read")]);
  });
});

describe("what does not run", () => {
  test("one denied line stops the others, without a question", async () => {
    const { run, questions, has } = open({ [USER]: { permissions: { allow: ["Bash"], deny: ["Bash(mkdir *)"] } } });
    const [, denied] = await run(["touch b", "mkdir c"]);
    expect(denied.text).toContain("matches the deny rule Bash(mkdir *)");
    expect([has("b"), has("c"), questions]).toEqual([false, false, []]);
  });

  test("a project cannot undo disableSkillShellExecution", async () => {
    const { run } = open({
      [USER]: { disableSkillShellExecution: true },
      [PROJECT]: { disableSkillShellExecution: false },
    });
    expect(await run(["ls"])).toEqual([{ type: "output", text: "[shell command execution disabled by policy]" }]);
  });

  test("the question shows all of a command, and no control character", async () => {
    const { run, questions, has } = open();
    await run([`touch b # ${"x".repeat(5000)}\n\x1b[2Kend`]);
    expect(questions[0]).toContain(`touch b # ${"x".repeat(5000)}\n  \\u{1b}[2Kend`);
    expect(has("b")).toBe(false);
  });
});

describe("a line that runs", () => {
  const results = (commands: string[], settings = {}) => open({ [USER]: settings }, { agrees: true }).run(commands);

  test("gives its output and errors in order, or its failure", async () => {
    expect(await results(["echo a; echo b >&2; echo c", "grep none a.txt", "echo bad; exit 3"])).toEqual([
      { type: "output", text: "a\nb\nc" },
      { type: "output", text: "(Bash completed with no output)" },
      { type: "problem", text: "`echo bad; exit 3` failed with exit code 3.\nbad" },
    ]);
  });

  test("gets the variables in the settings, and not a plan's token", async () => {
    const [{ text }] = await results(['echo "$TEAM|$CLAUDE_CODE_OAUTH_TOKEN"'], { env: { TEAM: "web" } });
    expect(text).toBe("web|");
  });

  test("is stopped at the time limit", async () => {
    expect(await results(["sleep 600"], { env: { BASH_DEFAULT_TIMEOUT_MS: "50" } })).toEqual([
      { type: "problem", text: "`sleep 600` was stopped after 0.05 s." },
    ]);
  });

  test("shows no line of a denied file", async () => {
    const { run } = open({ "repo/.env": "one secret", [USER]: { permissions: { deny: ["Read(.env)"] } } });
    const [{ text }] = await run(["grep -r one ."]);
    expect(text).toMatch(/^\.\/a\.txt:one\s+\[Some lines are left out/);
  });

  test("keeps a long output in a file, until the session ends", async () => {
    const { run, end } = open();
    const [{ text }] = await run(["seq 20000"]);
    const [, file] = /All of it is in (.*)\]$/.exec(text);
    expect([text.length < 3000, readFileSync(file, "utf8").split("\n").length]).toEqual([true, 20000]);
    await end();
    expect(existsSync(file)).toBe(false);
  });
});
