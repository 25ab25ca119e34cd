import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { NEW_HOST, ON_OAUTH } from "../harness/index.ts";

const TOPICS = readdirSync(join(import.meta.dirname, "../setup/topics"));
const manual = readFileSync(join(REPO_ROOT, "docs/coming-from-claude-code.md"), "utf8");

// `npm run compare:setup` plays many more seeds.
describe.each(ON_OAUTH)("$name, with a random home and project", ({ host }) => {
  for (const seed of host === NEW_HOST ? [1, 2] : [3]) {
    const title = `%s differs from the CLI only where the manual says so: seed ${seed}`;
    test.for(TOPICS)(title, { tags: seed === 1 ? [] : "slow" }, async (topic) => {
      const { compare } = await import(join(import.meta.dirname, "../setup/topics", topic));
      const { compared, differences } = await compare(seed, host);
      expect(differences.filter(({ deliberate }) => !deliberate || !manual.includes(`\n| ${deliberate} |`))).toEqual(
        [],
      );
      expect(Math.max(...Object.values(compared))).toBeGreaterThan(0);
    });
  }
});
