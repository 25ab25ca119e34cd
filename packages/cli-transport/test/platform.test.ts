import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { candidates } from "../src/process/find-program.ts";
import { makePrivateFolder, sweepAbandonedFolders } from "../src/process/private-folder.ts";

// The Windows cases check our decisions. They start no Windows process.
test("Windows finds a .cmd shim on PATH, and never in the working folder", () => {
  const env = { Path: '.;"C:\\Program Files\\npm";;bin', PathExt: ".EXE;.CMD" };
  expect(candidates("claude", env, "win32")).toEqual([
    "C:\\Program Files\\npm\\claude.exe",
    "C:\\Program Files\\npm\\claude.cmd",
  ]);
  expect(candidates("D:\\x\\claude.CMD", env, "win32")).toEqual(["D:\\x\\claude.CMD"]);
});

test("elsewhere, relative PATH entries are skipped too", () => {
  expect(candidates("claude", { PATH: ":.:bin:/usr/bin" }, "linux")).toEqual(["/usr/bin/claude"]);
});

test("the folder of a process that is gone is swept, and that of a live one is kept", async () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const folders = [mkdtempSync(join(tmpdir(), `pi-claude-${pid}-`)), makePrivateFolder()];
  await sweepAbandonedFolders();
  expect(folders.map((folder) => existsSync(folder))).toEqual([false, true]);
  rmSync(folders[1], { recursive: true });
});
