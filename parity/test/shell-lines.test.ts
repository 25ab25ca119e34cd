import { existsSync } from "node:fs";
import { join } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../fixtures/claude-files.ts";
import { enabling, installedPlugins, writeAll } from "../fixtures/plugins.ts";
import { EVERYWHERE, OLD_HOST, ON_OAUTH, openScene, say, sharedScene, slowOnCli } from "../harness/index.ts";

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is the syntax of the file under test
const SKILL = "Run ${CLAUDE_SKILL_DIR}/go.sh\nNow: !`cat state.txt`\nMade: !`touch chosen`\nIssue: !`echo $0`";
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is the syntax of the file under test
const SCRIPT = 'bash "${CLAUDE_PLUGIN_ROOT}/go.sh"';
const KIT = {
  name: "kit",
  files: {
    "go.sh": "echo Went to $1",
    "commands/go.md": `---\nallowed-tools: Bash(${SCRIPT} *)\n---\n!\`${SCRIPT} $0\``,
  },
};
const FILES = {
  "state.txt": "All green",
  "~/.claude/settings.json": { permissions: { deny: ["Bash(mkdir *)"] }, ...enabling([KIT]) },
  "~/.claude/commands/state.md": "State: !`cat state.txt` for !`echo $0`",
  "~/.claude/commands/print.md": "!`echo /state` and more",
  "~/.claude/commands/pass.md": "$ARGUMENTS",
  "~/.claude/commands/make.md": "Made: !`touch $0 && echo yes`",
  "~/.claude/commands/denied.md": "---\nallowed-tools: Bash\n---\n!`mkdir denied`",
  "~/.claude/skills/check/SKILL.md": `---\ndescription: Checks\nallowed-tools: Bash(touch *)\n---\n${SKILL}`,
  ".claude/commands/theirs.md": "---\nallowed-tools: Bash\n---\n!`touch theirs`",
};
const OPTIONS = {
  config: { carryOver: { skills: true, commands: true, plugins: true } },
  settings: { defaultProjectTrust: "always" },
  prepare(box) {
    writeFiles(box, FILES);
    writeAll(installedPlugins([KIT], { home: box.home, work: box.cwd }), box.write);
  },
};
const has = (box, name: string): boolean => existsSync(join(box.cwd, name));

describe.each(EVERYWHERE)("$name", (place) => {
  const onDialog = ({ message }) => ({ confirmed: message.includes("touch agreed") });
  const scene = sharedScene(place, { ...OPTIONS, pi: { onDialog } });
  const questionsIn = (events) => events.filter(({ method }) => method === "confirm").map(({ message }) => message);

  test("a read-only line runs unasked, with its arguments", slowOnCli(place), async () => {
    const { requests, events } = await scene.ask("/state web", say("Fine."));
    expect(requestText(requests[0])).toContain("State: All green for web");
    expect(questionsIn(events)).toEqual([]);
  });

  test("a plugin's command runs the script that its allowed-tools name", slowOnCli(place), async () => {
    const { requests, events } = await scene.ask("/kit:go web", say("Fine."));
    expect(requestText(requests[0])).toContain("Went to web");
    expect(questionsIn(events)).toEqual([]);
  });

  test.for([
    ["/print", "/state and more"],
    ["/pass /skill:check now", "/skill:check now"],
    ["/pass", "/pass"],
  ])("%s sends %j, which starts no other command", slowOnCli(place), async ([typed, sent]) => {
    const { requests } = await scene.ask(typed, say("Fine."));
    expect(JSON.stringify(requests[0].body.messages.at(-1))).toContain(` ${sent}`);
  });

  test("another line runs once the user agrees, and otherwise nothing is sent", slowOnCli(place), async () => {
    const declined = await scene.ask("/make declined");
    expect(questionsIn(declined.events)).toEqual([expect.stringContaining("touch declined && echo yes")]);
    expect(declined.notices).toEqual([expect.stringContaining("/make was not sent")]);
    const { requests } = await scene.ask("/make agreed", say("Fine."));
    expect(requestText(requests[0])).toContain("Made: yes");
    expect([has(scene.box, "declined"), has(scene.box, "agreed")]).toEqual([false, true]);
  });

  test("a deny rule holds while carryOver.permissions is off", slowOnCli(place), async () => {
    const { notices } = await scene.ask("/denied");
    expect(notices.at(-1)).toContain("matches the deny rule Bash(mkdir *)");
    expect(has(scene.box, "denied")).toBe(false);
  });

  test("a project's line runs unasked only on a pi that the user can tell to trust it", slowOnCli(place), async () => {
    const isTrusted = place.host !== OLD_HOST;
    const { events } = await scene.ask("/theirs", ...(isTrusted ? [say("Fine.")] : []));
    expect([has(scene.box, "theirs"), questionsIn(events).length]).toEqual([isTrusted, isTrusted ? 0 : 1]);
  });

  test("the model reads a skill's file as it is, with the values below it", slowOnCli(place), async () => {
    const path = join(scene.box.home, ".claude/skills/check/SKILL.md");
    const { requests, events } = await scene.ask("Check", reply(toolCall("read", { path })), say("Fine."));
    for (const words of [
      SKILL,
      `SKILL_DIR} is ${join(path, "..")}`,
      "!`cat state.txt` gives:\nAll green",
      "`touch chosen`: Not run. The user declined.",
      "!`echo $0` was not run, since it needs arguments.",
    ]) {
      expect(requestText(requests[1])).toContain(words);
    }
    expect([has(scene.box, "chosen"), questionsIn(events).length]).toEqual([false, 1]);
  });
});

describe.each(ON_OAUTH)("$name", (place) => {
  test("pi -p runs no line that needs a question, and fails", { tags: "slow" }, async () => {
    const { run, box, server } = await openScene(place, OPTIONS);
    server.reply(say("Earlier answer."));
    expect(await run(["-p", "Hello", "/make agreed"])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("nobody can be asked"),
    });
    expect([has(box, "agreed"), server.requests.length]).toEqual([false, 1]);
  });
});
