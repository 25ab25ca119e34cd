// Plays one scenario on each pinned version of the claude program, and checks the manual's table against the result.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { TESTED_VERSION } from "@pi-claude/cli-transport";
import { selfTest } from "@pi-claude/cli-transport/self-test";
import { CLAUDE_PATH, OLDEST_CLAUDE_PATH, REPO_ROOT } from "@pi-claude/testbed";
import { newAi as ai } from "../../packages/cli-transport/test/helpers.ts";
import { judge } from "./judge.ts";
import { play } from "./scenario.ts";

const PAGE = join(REPO_ROOT, "docs/claude-versions.md");
const HEAD = [
  "| Claude Code | Model requests | History | Thinking kept | Misses the cache at | Self-test finds |",
  "| --- | --- | --- | --- | --- | --- |",
];

const { values, positionals } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const programs = installPrograms();
const chosen = positionals.length > 0 ? positionals : [...programs.keys()];
if (!chosen.every((version) => programs.has(version)) || (values.write && positionals.length > 0)) {
  console.error(`Usage: test:versions [--write | VERSION...], with any of ${[...programs.keys()].join(", ")}`);
  process.exit(2);
}

const rows = new Map<string, string>();
const problems: string[] = [];
// Two at a time, and the slowest first, which are the oldest.
const waiting = chosen.toReversed().values();
await Promise.all([1, 2].map(() => Array.fromAsync(waiting, tryVersion)));

const page = readFileSync(PAGE, "utf8");
const table = `${[...HEAD, ...chosen.map((version) => rows.get(version))].join("\n")}\n`;
console.log(`\n${table}`);
if (values.write) writeFileSync(PAGE, page.replace(/^\| Claude Code \|.*\n(?:\|.*\n)*/m, table));
else if (!(positionals.length > 0 ? [...rows.values()] : [`${table}\n`]).every((part) => page.includes(part))) {
  problems.push(
    'docs/claude-versions.md has another table. If this one is right, run "npm run test:versions -- --write".',
  );
}
console.log(problems.length > 0 ? `FAILED\n${problems.join("\n")}` : "Passed.");
process.exitCode = problems.length > 0 ? 1 : 0;

/** The path of each version, the newest first. */
function installPrograms(): Map<string, string> {
  const here = import.meta.dirname;
  const { packageManager } = JSON.parse(readFileSync(join(REPO_ROOT, "package.json"), "utf8"));
  execFileSync("npx", ["-y", packageManager, "install", "--frozen-lockfile"], { cwd: here, stdio: "inherit" });
  const { devDependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
  const older = Object.keys(devDependencies).map((name) => [
    name.replace("claude-", ""),
    join(here, "node_modules", name, "bin/claude.exe"),
  ]);
  return new Map([[TESTED_VERSION, CLAUDE_PATH], ...older.reverse(), ["2.1.100", OLDEST_CLAUDE_PATH]]);
}

async function tryVersion(version: string): Promise<void> {
  const command = programs.get(version);
  const { faults, requests, history, thinking, cacheMisses, notices } = judge(await play(command), version);
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  const { outcome, reason, findings, advice } = await selfTest({ ai, command, env });
  const found = findings.map(({ check }) => check).join(", ");
  const misses = cacheMisses.join(", ");
  // With labelled text, the self-test expects a change to miss the cache.
  const expected = history === "turns" && misses ? "cache" : "";
  if (outcome !== "finished") faults.push(`the self-test finishes (${reason})`);
  if (found !== expected || Object.keys(advice).length > 0) faults.push("the self-test agrees with the scenario");

  problems.push(...faults.map((fault) => `${version}: it is not true that ${fault}`));
  rows.set(version, `| ${[version, requests, history, thinking, misses || "none", found || "nothing"].join(" | ")} |`);
  const said = [...notices.map((one) => `pi: ${one}`), ...findings.map(({ message }) => `self-test: ${message}`)];
  console.log([`${version} is played.`, ...said].join("\n  "));
}
