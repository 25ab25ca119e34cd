import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { requestText } from "@pi-claude/model-server";
import { type Sandbox, startTui } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { NEW_HOST, ON_OAUTH, onlyOn, openScene, say } from "../harness/index.ts";
import { ClaudeFile, text } from "../setup/sessions/claude-file.ts";

const [DOWN, ENTER, ESC] = ["\x1b[B", "\r", "\x1b"];
const projectOf = (box: Sandbox, cwd: string) => join(box.home, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"));

/** Stores a session in the folder of `filedUnder`. */
function store(box: Sandbox, prompt: string, { ranIn = box.cwd, filedUnder = box.cwd, movedTo = "" } = {}): string {
  const file = new ClaudeFile(ranIn, `a${randomUUID().slice(1)}`);
  // `claude -p --continue` passes over the sessions of the interactive program.
  file.user(prompt, { entrypoint: "sdk-cli" });
  file.reply([text(`Answer to ${prompt}`)]);
  if (movedTo) file.note("relocated", { relocatedCwd: movedTo });
  return box.write(join(projectOf(box, filedUnder), `${file.id}.jsonl`), String(file));
}

describe.each(ON_OAUTH)("the list of /claude import, $name", (place) => {
  test("in the terminal it scrolls, narrows as the user types, and can be left", { tags: "slow" }, async () => {
    const { box } = await openScene(place);
    for (let age = 0; age < 300; age++)
      utimesSync(store(box, `Task ${age} ${age % 100 === 50 ? "parser" : "other"}`), 1e9 - age, 1e9 - age);
    const tui = startTui(box, place.host, { args: ["/claude import"] });
    expect(await tui.shows("1 of 300")).not.toContain("Task 10 ");
    tui.type(DOWN.repeat(12));
    await tui.shows("Task 16 other");
    tui.type(ESC);
    await tui.shows("Nothing was imported.");
    tui.type(`/claude import parser${ENTER}`);
    await tui.shows("1 of 3.");
    tui.type(" task 250");
    await tui.shows("1 of 1.");
    tui.type(ENTER);
    await tui.shows('Imported "Task 250 parser"');
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("a session that moved, $name", (place) => {
  test("is listed where claude --continue finds it, and nowhere else", { tags: "slow" }, async () => {
    const { box, server, run } = await openScene(place, { server: { script: () => say("Done.") } });
    const at = (name: string): string => join(box.cwd, name);
    store(box, "ENTERED", { filedUnder: at("worktree"), movedTo: at("worktree") });
    store(box, "RENAMED", { ranIn: at("gone"), filedUnder: at("renamed") });
    store(box, "TWIN", { ranIn: at("a/b"), filedUnder: at("a-b"), movedTo: at("a-b") });
    store(box, "ALIASED", { ranIn: at("first"), filedUnder: at("first") });
    box.write(join(projectOf(box, at("second")), ".session-aliases"), `${projectOf(box, at("first"))}\n`);

    const places = {
      ".": undefined,
      worktree: "ENTERED",
      renamed: "RENAMED",
      "a-b": "TWIN",
      "a/b": undefined,
      second: "ALIASED",
    };
    for (const name of [...Object.keys(places), "first"]) mkdirSync(at(name), { recursive: true });
    for (const [name, expected] of Object.entries(places)) {
      const { stdout } = await run(["-p", "/claude import"], { cwd: at(name) });
      const child = box.spawn(box.claude, ["-p", "Next", "--continue", "--no-session-persistence"], { cwd: name });
      child.stdin.end();
      await once(child, "exit");
      const found = [requestText(server.requests.at(-1)), stdout].map(
        (said) => /ENTERED|RENAMED|TWIN|ALIASED/.exec(said)?.[0],
      );
      expect(found, name).toEqual([expected, expected]);
    }
  });
});
