import { chmodSync } from "node:fs";
import { changedCli, startTui } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { ON_CLI, openScene } from "../harness/index.ts";

describe.each(ON_CLI)("$name", { tags: "slow" }, (place) => {
  test("a CLI that reads no stored login is named as pi starts", async () => {
    const { box } = await openScene(place);
    const env = { PI_CLAUDE_COMMAND: changedCli(box, { addFlags: ["--bare"], version: "2.2.0" }) };
    const screen = await startTui(box, place.host, { env }).shows("does not read its login");
    expect(screen).toContain("Claude Code 2.2.0 knows your account");
    expect(screen).not.toContain("auth login");
  });

  test("no process starts unasked where the CLI cannot store a login, and the doctor says so", async () => {
    // The notice of this mistake comes when the work of the start has begun.
    const { box } = await openScene(place, { config: { cli: { prewarm: false }, noSuchKey: 1 } });
    box.write(`${box.agentDir}/models.json`, '{ "providers": {} }');
    const starts = box.write("starts", "");
    const command = box.write("claude", `#!/bin/sh\necho start >> "${starts}"\nexec "${box.claude}" "$@"\n`);
    chmodSync(command, 0o755);
    // Nothing can be written below a file, not even by root.
    const env = { PI_CLAUDE_COMMAND: command, CLAUDE_SECURESTORAGE_CONFIG_DIR: starts };
    const tui = startTui(box, place.host, { env, provider: null, model: null });
    await tui.shows("noSuchKey");
    tui.type("/claude\r");
    expect(await tui.shows("no request yet")).not.toContain("none of provider");
    expect(box.read(starts)).toBe("start\n");
    tui.type("/claude doctor\r");
    expect(await tui.shows("model request was made")).toMatch(/cannot write in \S+ \(ENOTDIR\)/);
  });
});
