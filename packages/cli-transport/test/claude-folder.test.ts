import { expect, test } from "vitest";
import { withAccountFolder } from "../src/launch/claude-folder.ts";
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

// The name of the login's Keychain entry follows this text.
test.each([
  [{}, "/work/", "/work/"],
  [{ configDir: "/home/me/.claude" }, undefined, undefined],
  [{ configDir: "/home/me/.claude/" }, "/work", undefined],
  [{ configDir: "/home/me/.claude" }, "/home/me/.claude", "/home/me/.claude"],
  [{ configDir: "/work" }, "/work/", "/work/"],
  [{ configDir: "/work", configDirAsWritten: "/work/" }, "/other", "/work/"],
])("with %j and CLAUDE_CONFIG_DIR %j, the CLI gets what the user's own claude gets: %j", (choice, own, expected) => {
  expect(withAccountFolder({ HOME: place.home, CLAUDE_CONFIG_DIR: own }, choice).CLAUDE_CONFIG_DIR).toBe(expected);
});

test("the default folder, named in configDir, keeps its state file beside it, and its stored keys", () => {
  expect(claudeFolder({ ...place, configDir: "/home/me/.claude", env: {} })).toMatchObject({
    stateFile: "/home/me/.claude.json",
    given: "/home/me/.claude",
  });
});
