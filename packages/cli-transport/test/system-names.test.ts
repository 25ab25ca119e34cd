import { expect, test } from "vitest";
import { commandLine } from "../src/launch/by-hand.ts";
import { installedAt } from "../src/process/find-program.ts";
import { homeIn, mergeEnv, sameFolder, variable } from "../src/process/system-names.ts";

test("only Windows ignores the case of a variable's name", () => {
  expect([variable({ Path: "a" }, "PATH", "win32"), variable({ Path: "a" }, "PATH", "linux")]).toEqual([
    "a",
    undefined,
  ]);
  expect(mergeEnv({ PATH: "a", B: "b" }, { Path: "c" }, "win32")).toEqual({ B: "b", Path: "c" });
  expect(mergeEnv({ PATH: "a" }, { Path: "c" }, "linux")).toEqual({ PATH: "a", Path: "c" });
});

test("on Windows the home is USERPROFILE, whatever HOME says", () => {
  const env = { HOME: "/c/msys/home/me", UserProfile: String.raw`C:\Users\me` };
  expect([homeIn(env, "win32"), homeIn(env, "darwin")]).toEqual([env.UserProfile, env.HOME]);
});

test.each([
  ["darwin", "/Users/me/cafe\u0301", "/Users/me/caf\u00e9/", true],
  ["darwin", "/Users/me/cafe", "/Users/me/caf\u00e9", false],
  ["win32", String.raw`c:\Users\me\App`, "C:/users/me/app/", true],
  ["win32", String.raw`C:\app`, String.raw`D:\app`, false],
  ["linux", "/srv/App", "/srv/app", false],
])("on %s, whether %s and %s are one folder", (platform, one, other, expected) => {
  expect(sameFolder(one, other, platform)).toBe(expected);
});

test("the installers' places are all in the folders that the environment names", () => {
  const [USERPROFILE, APPDATA] = [String.raw`C:\Users\me`, String.raw`C:\Users\me\AppData\Roaming`];
  expect(installedAt({ USERPROFILE, APPDATA, HOME: "/h" }, "win32")).toEqual([
    String.raw`C:\Users\me\.local\bin\claude.exe`,
    String.raw`C:\Users\me\AppData\Roaming\npm\claude.cmd`,
  ]);
  expect(installedAt({ HOME: "/h" }, "darwin").filter((file) => !file.startsWith("/h/"))).toEqual([]);
  // A relative home would be a folder of the project.
  expect([installedAt({}, "linux"), installedAt({ HOME: "." }, "linux")]).toEqual([[], []]);
});

test.each([
  ["linux", {}, '"claude auth login" in a terminal'],
  ["linux", { unset: true }, '"env -u CLAUDE_CONFIG_DIR claude auth login" in a terminal'],
  ["darwin", { folder: "/a/b/", program: "/a b/c" }, `"CLAUDE_CONFIG_DIR=/a/b/ '/a b/c' auth login" in a terminal`],
  ["win32", {}, '"claude auth login" in a terminal'],
  ["win32", { unset: true }, '"$env:CLAUDE_CONFIG_DIR=$null; claude auth login" in PowerShell'],
  [
    "win32",
    { folder: String.raw`C:\O'Neil $x`, program: String.raw`C:\a b\claude.exe` },
    String.raw`"$env:CLAUDE_CONFIG_DIR='C:\O''Neil $x'; & 'C:\a b\claude.exe' auth login" in PowerShell`,
  ],
])("a command to run by hand on %s, with %j, is in the words of its shell", (platform, command, expected) => {
  expect(commandLine({ program: "claude", args: "auth login", ...command }, platform)).toBe(expected);
});
