// Runs the tests of this folder: real pi on node.exe, under Wine. See docs/systems.md.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REPO_ROOT } from "@pi-claude/testbed";
import { startVitest } from "vitest/node";
import { SETTINGS } from "../../vitest.config.ts";
import { Machine, PROGRAMS } from "./machine.ts";

if (process.platform !== "linux" || process.arch !== "x64" || spawnSync("/usr/bin/wine", ["--version"]).status !== 0) {
  console.error("The Windows tests need Wine, on Linux for x64. On Debian: apt-get install wine wine64");
  process.exit(1);
}

const { packageManager } = JSON.parse(readFileSync(join(REPO_ROOT, "package.json"), "utf8"));
const install = spawnSync("npx", ["-y", packageManager, "--dir", PROGRAMS, "install", "--frozen-lockfile"], {
  cwd: REPO_ROOT,
  stdio: "inherit",
});
if (install.status !== 0) process.exit(1);

const throwaway = mkdtempSync(join(tmpdir(), "windows-"));
// Every sandbox is made in here, so its home, project and temporary folder all have such a path.
const root = join(throwaway, "Café de Zoë");
const machine = new Machine(root);
// Also after Ctrl+C, on which vitest exits.
process.once("exit", () => {
  machine.shutDown();
  rmSync(throwaway, { recursive: true, force: true });
});
machine.install();

const vitest = await startVitest("test", [], {
  ...SETTINGS,
  testTimeout: 300_000,
  config: false,
  watch: false,
  root: import.meta.dirname,
  include: ["*.wine.ts"],
  reporters: ["verbose"],
  testNamePattern: process.argv[2],
  env: { TMPDIR: root },
});
await vitest.close();
