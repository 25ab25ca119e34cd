import { startTui, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../fixtures/claude-files.ts";
import { ON_OAUTH, openScene } from "../harness/index.ts";

const OPTIONS = {
  config: { carryOver: { commands: true } },
  prepare: (box) =>
    writeFiles(box, { "~/.claude/commands/slow.md": "---\nallowed-tools: Bash(sleep *)\n---\n!`sleep 600`" }),
};
const isSleeping = (box): boolean => box.processes().some(({ command }) => command.startsWith("sleep 600"));

describe.each(ON_OAUTH)("$name", (place) => {
  test("Esc ends a slow line, and so does pi's end", { tags: "slow" }, async () => {
    const { box, server, start } = await openScene(place, OPTIONS);
    const tui = startTui(box, place.host, { args: ["/slow"] });
    await tui.shows("Running the shell lines of /slow");
    await until(() => isSleeping(box), "the line");
    tui.type("\x1b");
    await tui.shows("The user stopped the shell lines.");
    expect(isSleeping(box)).toBe(false);

    const pi = await start();
    const unanswered = pi.send({ type: "prompt", message: "/slow" }).catch(() => {});
    await until(() => isSleeping(box), "the second line");
    await Promise.all([pi.kill("SIGTERM"), unanswered]);
    await until(() => !isSleeping(box), "the line's end");
    expect(server.requests).toEqual([]);
  });
});
