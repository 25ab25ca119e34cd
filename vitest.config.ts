/**
 * `vitest run` is the quick run: the current pi and a few files on pi 0.73, without the tests tagged `slow`.
 * `vitest run --mode all` runs everything, and `--project pi-0.73` narrows either to one host.
 *
 * A scenario in parity/test names only its transports, and gets its host from the project that runs it:
 *
 *     describe.each(EVERYWHERE)("$name", (place) => …)       both transports; there are also ON_CLI and ON_OAUTH
 *     describe.each(onlyOn(ON_OAUTH, OLD_HOST))(…)           defines nothing on another host
 *     test("…", { tags: "slow" }, …)                         left out of the quick run
 *     test("…", slowOnCli(place), …)                         the same, but only where each request starts a process
 *
 * A new file there runs on the current pi and on 0.73. The lists below change that.
 */
import { existsSync, globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, resolve } from "node:path";
import { defineConfig, type TestProjectInlineConfiguration, type TestUserConfig } from "vitest/config";
import { BUN_HOST, type Host, NEW_HOST, OLD_HOST, PREVIOUS_HOST } from "./apps/testbed/src/hosts.ts";

const SCENARIOS = join(import.meta.dirname, "parity/test");
const TESTBED = join(import.meta.dirname, "apps/testbed/test");

/** The tests of the drivers themselves, which every host runs. */
const DRIVERS = named(TESTBED, ["driver", "hosts", "seal.linux"]);
const ONLY_ON_BUN = named(SCENARIOS, ["bun"]);
const NOT_ON_OLD = named(SCENARIOS, ["budget-never-worse", "process-limits.linux"]);
const QUICK_ON_OLD = named(SCENARIOS, ["oauth", "tools"]);
/** pi 1.10 differs from the current pi in its Anthropic provider, its tools and its models. */
const ON_PREVIOUS = named(SCENARIOS, [
  "cache-lifetime",
  "conversation",
  "errors",
  "first-model",
  "loader",
  "models",
  "oauth",
  "permissions",
  "tools",
  "unknown",
]);
/** Bun differs from Node in its child processes, streams and `fetch`. */
const ON_BUN = named(SCENARIOS, [
  "carry-over",
  "conversation",
  "gateway-faults",
  "hooks",
  "loader",
  "mcp",
  "mcp-clients",
  "mcp-limits.linux",
  "mcp-official",
  "oauth",
  "oauth-login",
  "permissions",
  "process",
  "process-limits.linux",
  "renewal",
  "tools",
]);

export const SETTINGS: TestUserConfig = {
  // One more than there are cores, since a worker often only waits for a timer in pi or claude.
  maxWorkers: Math.min(availableParallelism() + 1, 6),
  // Tests wait for conditions, so these limits only end a hang.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 15_000 } },
  tags: [{ name: "slow", description: "Only test:all runs this" }],
  silent: "passed-only",
};

export default defineConfig(({ mode }) => {
  const needsHost = (file: string): boolean => dirname(file) === SCENARIOS || DRIVERS.includes(file);
  const onCurrent = (file: string): boolean => needsHost(file) && !ONLY_ON_BUN.includes(file);
  const mocksModules = (file: string): boolean => readFileSync(file, "utf8").includes("vi.mock(");
  const always = [
    project("no-host", (file) => !needsHost(file) && !mocksModules(file)),
    // Loading pi-ai afresh for each file would take longer than most files' tests, so only a mock gets that.
    project("no-host-isolated", (file) => !needsHost(file) && mocksModules(file), { isolate: true }),
    hostProject(NEW_HOST, onCurrent),
  ];
  if (mode !== "all") {
    const projects = [...always, hostProject(OLD_HOST, (file) => QUICK_ON_OLD.includes(file))];
    return { test: { ...SETTINGS, projects, tagsFilter: ["!slow"] } };
  }
  const projects = [
    ...always,
    hostProject(OLD_HOST, (file) => onCurrent(file) && !NOT_ON_OLD.includes(file)),
    hostProject(PREVIOUS_HOST, (file) => [...DRIVERS, ...ON_PREVIOUS].includes(file)),
    hostProject(BUN_HOST, (file) => [...DRIVERS, ...ON_BUN, ...ONLY_ON_BUN].includes(file)),
  ];
  return { test: { ...SETTINGS, projects } };
});

/** Throws for a file that is gone, which would otherwise drop out of its hosts unnoticed. */
function named(folder: string, names: string[]): string[] {
  const files = names.map((name) => join(folder, `${name}.test.ts`));
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new Error(`vitest.config.ts lists ${missing}, which does not exist`);
  return files;
}

function hostProject(host: Host, takes: (file: string) => boolean): TestProjectInlineConfiguration {
  return project(host.name, takes, { env: { TEST_HOST: host.name } });
}

function project(
  name: string,
  takes: (file: string) => boolean,
  settings: TestUserConfig = {},
): TestProjectInlineConfiguration {
  // At the root this finds every package's tests, and in a package's folder only its own.
  const files = globSync("**/*.test.ts", {
    exclude: ["**/node_modules", "apps/outside", ...(process.platform === "linux" ? [] : ["**/*.linux.test.ts"])],
  });
  const include = files.filter((file) => takes(resolve(file))).map((file) => file.replaceAll("\\", "/"));
  return { extends: true, test: { name, include, isolate: false, ...settings } };
}
