import { appendFileSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { reply, text, thinking, toolCall } from "@pi-claude/model-server";
import { CLAUDE_PATH } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { EVERYWHERE, PNG, resultsOf, type Scene, say, sharedScene, slowOnCli, textOf } from "../harness/index.ts";

const IMAGE = { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } };
const FILES = {
  "a.txt": "ALPHA\n",
  "p.png": Buffer.from(PNG, "base64"),
  "CLAUDE.local.md": "NOTE-OF-THE-CLI",
  ".claude/commands/greet.md": "Say hello to $ARGUMENTS",
};
const idOf = (digit) => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit);

/** One turn of the real CLI, used as a person would use it. */
async function claudeCode({ box, server }: Scene, args: string[], content, ...replies): Promise<void> {
  server.reply(...replies);
  const streaming = ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"];
  const allowed = ["--permission-mode=default", "--allowedTools=Bash,Read,Agent"];
  const child = box.spawn(CLAUDE_PATH, [...streaming, ...allowed, "--model=claude-sonnet-4-6", ...args]);
  child.stdin.end(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  expect(await readText(child.stdout)).toContain('"is_error":false');
}

const fileOf = ({ box }: Scene, id) => globSync(join(box.home, ".claude/projects/*", `${id}.jsonl`))[0];
const linesOf = (file) => readFileSync(file, "utf8").trim().split("\n");

describe.each(EVERYWHERE)("/claude import, $name", (place) => {
  const scene = sharedScene(place, { files: FILES, config: { cli: { prewarm: false } } });

  async function continued(id: string) {
    const told = await scene.claude(`import ${id}`);
    const [request] = (await scene.ask("NEXT", say("Going on."))).requests;
    return { told, request, said: JSON.stringify(request.body.messages) };
  }

  test(
    "keeps images and parallel results, shows calls as pi's, and leaves out subagents and notes",
    slowOnCli(place),
    async () => {
      const read = (name) => toolCall("Read", { file_path: join(scene.box.cwd, name) });
      const task = { description: "d", prompt: "Look", subagent_type: "general-purpose", run_in_background: false };
      await claudeCode(
        scene,
        ["--session-id", idOf(1), "--name", "Fix the median"],
        [{ type: "text", text: "FIRST" }, IMAGE],
        reply(
          thinking("Hm."),
          text("Looking."),
          read("a.txt"),
          read("p.png"),
          toolCall("Bash", { command: "echo BETA" }),
        ),
        reply(toolCall("Agent", task)),
        reply(text("INSIDE-THE-SUBAGENT"), read("a.txt")),
        say("REPORT"),
        say("Done."),
      );
      const before = readFileSync(fileOf(scene, idOf(1)));
      const { told, request } = await continued("1111");
      expect(told).toBe('Imported "Fix the median" from Claude Code: 8 messages.');
      const calls = (await scene.pi.messages())
        .flatMap(({ content }) => content)
        .filter((block) => block?.type === "toolCall");
      expect(calls.map(({ name }) => name)).toEqual(["read", "read", "bash", "Agent"]);
      expect(calls[0].arguments).toEqual({ path: join(scene.box.cwd, "a.txt") });
      const [alpha, , beta, report] = resultsOf(request);
      expect([alpha, beta, report]).toEqual([
        expect.stringContaining("ALPHA"),
        "BETA",
        expect.stringContaining("REPORT"),
      ]);
      expect(JSON.stringify(request.body.messages).split(PNG)).toHaveLength(3);
      expect(JSON.stringify((await scene.pi.messages()).slice(0, 8))).not.toMatch(
        /INSIDE-THE|NOTE-OF-THE|system-reminder|Image: source/,
      );
      expect(readFileSync(fileOf(scene, idOf(1))).equals(before)).toBe(true);
    },
  );

  test("follows the live branch, through a command and a compaction", { tags: "slow" }, async () => {
    const resume = ["--resume", idOf(2)];
    await claudeCode(scene, ["--session-id", idOf(2), "--name", "Greetings"], "SUMMARISED", say("Old answer."));
    const fork = linesOf(fileOf(scene, idOf(2)))
      .map((line) => JSON.parse(line))
      .findLast(({ type }) => type === "assistant").uuid;
    await claudeCode(scene, resume, "ABANDONED", say("Dead end."));
    await claudeCode(scene, [...resume, "--resume-session-at", fork], "/greet Ada", say("KEPT"));
    await claudeCode(scene, resume, "/compact", say("<summary>GIST</summary>"));
    await claudeCode(scene, resume, "LATER", say("New answer."));
    const { said } = await continued(idOf(2));
    expect(said.match(/SUMMARISED|ABANDONED|GIST|KEPT|LATER|NEXT|local-command|command-name/g)).toEqual([
      "GIST",
      "KEPT",
      "LATER",
      "NEXT",
    ]);
    const stored = readFileSync((await scene.pi.send({ type: "get_state" })).sessionFile, "utf8");
    expect(stored.match(/SUMMARISED|ABANDONED|Say hello to Ada/g)).toEqual(["SUMMARISED", "Say hello to Ada"]);
  });

  test("counts a damaged line, and not the one that is still being written", { tags: "slow" }, async () => {
    await claudeCode(
      scene,
      ["--session-id", idOf(3)],
      "FIRST",
      reply(text("LOST"), toolCall("Bash", { command: "echo BETA" })),
      say("Done."),
    );
    const file = fileOf(scene, idOf(3));
    const isLost = (line) => line.includes("LOST") && JSON.parse(line).type === "assistant";
    writeFileSync(
      file,
      `\ufeff${linesOf(file)
        .map((line) => (isLost(line) ? line.slice(0, 90) : line))
        .join("\r\n")}\r\n`,
    );
    appendFileSync(file, '{"type":"user","mess');
    const { told, said } = await continued(idOf(3));
    expect(told).toMatch(/: 4 messages. Damaged lines that were left out: 1.$/);
    expect(said.match(/FIRST|LOST|"BETA|Done/g)).toEqual(["FIRST", '"BETA', "Done"]);
  });

  test("without an id, offers this folder's sessions by date and title", { tags: "slow" }, async () => {
    await claudeCode(scene, ["--session-id", idOf(4)], "Why does\nit \u001b[2Jfail?", say("Because."));
    const picking = scene.claude("import");
    const dialog = await scene.pi.waitFor(({ method }) => method === "select");
    expect(dialog.options[0]).toMatch(/^44444444 {2}.*20\d\d.* {2}Why does it \\u\{1b\}\[2Jfail\?$/);
    scene.pi.answer(dialog, { value: dialog.options[0] });
    await picking;
    expect(textOf((await scene.pi.messages()).at(-1))).toBe("Because.");
  });

  test("an unknown id changes nothing", slowOnCli(place), async () => {
    const { sessionId } = await scene.pi.send({ type: "get_state" });
    expect(await scene.claude("import ../../secret")).toMatch(/^(No Claude Code session|Claude Code has no session)/);
    expect(await scene.pi.send({ type: "get_state" })).toMatchObject({ sessionId });
  });
});
