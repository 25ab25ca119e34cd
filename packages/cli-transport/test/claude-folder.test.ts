import { expect, test } from "vitest";
import { claudeFolder } from "../src/process.ts";

const place = { cwd: "/project", home: "/home/me" };

test.each([undefined, ""])("with CLAUDE_CONFIG_DIR %j, the state file lies beside the default folder", (given) => {
  expect(claudeFolder({ ...place, env: { CLAUDE_CONFIG_DIR: given } })).toEqual({
    path: "/home/me/.claude",
    stateFile: "/home/me/.claude.json",
    chosenBy: "default",
    given,
  });
});

test("a relative CLAUDE_CONFIG_DIR starts at the working folder, and its text is kept as written", () => {
  expect(claudeFolder({ ...place, env: { CLAUDE_CONFIG_DIR: "../other/" } })).toEqual({
    path: "/other",
    stateFile: "/other/.claude.json",
    chosenBy: "CLAUDE_CONFIG_DIR",
    given: "../other/",
  });
});

test("configDir outranks CLAUDE_CONFIG_DIR", () => {
  expect(claudeFolder({ ...place, configDir: "/ours", env: { CLAUDE_CONFIG_DIR: "/theirs" } })).toEqual({
    path: "/ours",
    stateFile: "/ours/.claude.json",
    chosenBy: "configDir",
    given: "/ours",
  });
});
