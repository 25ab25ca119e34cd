import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { NEW_HOST, REPO_ROOT } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { PACKAGES } from "../packages.ts";

const { version } = PACKAGES[0].manifest;
const CHANGELOG = join(REPO_ROOT, "CHANGELOG.md");

// For an install from git, pi reads the root manifest's version and the changelog beside it.
test("the root manifest has the packages' version", () => {
  expect(JSON.parse(readFileSync(join(REPO_ROOT, "package.json"), "utf8")).version).toBe(version);
});

test("pi's parser reads every entry of the changelog, and the first is this version's", async () => {
  const { parseChangelog } = await import(join(dirname(NEW_HOST.entry), "../utils/changelog.js"));
  const entries = parseChangelog(CHANGELOG);
  expect(`${entries[0].major}.${entries[0].minor}.${entries[0].patch}`).toBe(version);
  // pi drops what stands under a `##` heading that is no version.
  const whole = readFileSync(CHANGELOG, "utf8");
  expect(entries.map(({ content }) => content).join("\n\n")).toBe(whole.slice(whole.indexOf("## ")).trim());
});
