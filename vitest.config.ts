import { globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { TAGS } from "./apps/testbed/src/tiers.ts";

// At the root this runs every package's tests, and in a package's folder only its own.
const files = globSync("**/*.test.ts", {
  exclude: ["**/node_modules", "apps/outside", ...(process.platform === "linux" ? [] : ["**/*.linux.test.ts"])],
}).map((file) => file.replaceAll("\\", "/"));

const mocksModules = (file: string): boolean => readFileSync(file, "utf8").includes("vi.mock(");

export default defineConfig({
  test: {
    // One more than there are cores, since a worker often only waits for a timer in pi or claude.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Tests wait for conditions, so these limits only end a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
    runner: join(import.meta.dirname, "apps/testbed/src/tier-runner.ts"),
    tags: TAGS,
    silent: "passed-only",
    // Loading pi-ai afresh for each file would take longer than most files' tests, so only a mock gets that.
    projects: [
      { extends: true, test: { name: "shared", isolate: false, include: files.filter((file) => !mocksModules(file)) } },
      { extends: true, test: { name: "isolated", include: files.filter(mocksModules) } },
    ],
  },
});
