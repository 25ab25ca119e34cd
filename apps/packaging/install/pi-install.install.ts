import { appendFileSync, existsSync, globSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  BUN_HOST,
  buildStandalone,
  HOSTS,
  NEW_HOST,
  OLD_HOST,
  REPO_ROOT,
  runPi,
  STANDALONE_HOST,
  startTui,
  until,
} from "@pi-claude/testbed";
import { beforeAll, describe, expect, test } from "vitest";
import { PACKAGES } from "../packages.ts";
import { createMachine } from "./machine.ts";
import { serveRepository } from "./serve.ts";

/** pi installs nothing while it is offline. The sandbox's proxy still keeps it from any other host. */
const ONLINE = { extensions: [], provider: null, model: null, env: { PI_OFFLINE: undefined }, timeoutMs: 800_000 };

/** Resolves with the folder of the installed extension. */
async function install({ box, registry }, host, source) {
  const { code, stderr } = await runPi(box, host, ["install", source], ONLINE);
  expect(code, stderr).toBe(0);
  expect(registry.missed).toEqual([]);
  const { stdout } = await runPi(box, host, ["list"], { ...ONLINE, env: {} });
  const folder = stdout
    .match(/^\s+(\/.*)$/gm)
    ?.at(-1)
    .trim();
  expect(folder, stdout).toContain(box.home);
  return folder;
}

/** The install script makes the one build that every runtime uses. Without the script, each runtime can make it. */
async function expectToRun(machine, host, provider, scripts) {
  const folder = join(provider, ".build");
  const builds = () => globSync("*", { cwd: folder }).map((name) => statSync(join(folder, name)).ctimeMs);
  const installed = builds();
  expect(installed).toHaveLength(scripts ? 1 : 0);
  for (const runner of host === NEW_HOST ? [host, BUN_HOST, STANDALONE_HOST] : [host]) {
    if (!scripts) rmSync(folder, { recursive: true, force: true });
    await machine.expectToolLoop(runner);
    expect(builds()).toEqual(scripts ? installed : [expect.any(Number)]);
  }
}

beforeAll(buildStandalone);

describe.each(HOSTS.flatMap((host) => [true, false].map((scripts) => ({ host, scripts }))))(
  "pi install on $host.name, scripts: $scripts",
  ({ host, scripts }) => {
    test("from git brings no development package, and an update takes effect", async () => {
      await using machine = await createMachine({ scripts });
      await using repository = await serveRepository(machine.box);
      const clone = await install(machine, host, repository.source);

      const unwanted = ["packages/*/dist", "node_modules/{@mariozechner,@earendil-works,@anthropic-ai}/*"];
      expect(globSync(unwanted, { cwd: clone })).toEqual([]);
      await expectToRun(machine, host, join(clone, "packages/provider"), scripts);

      const mark = 'process.on("exit", () => console.log("Updated."));';
      appendFileSync(join(repository.folder, "packages/provider/src/index.ts"), mark);
      repository.commit();
      expect(await runPi(machine.box, host, ["update", repository.source], ONLINE)).toMatchObject({ code: 0 });
      const { stdout, stderr } = await runPi(machine.box, host, ["-p", "/claude"], { extensions: [] });
      expect(stdout + stderr).toContain("Updated.");
    });

    test("from npm uses the host's pi-ai, though another copy is installed beside it", async () => {
      await using machine = await createMachine({ scripts });
      const provider = await install(machine, host, "npm:@pi-claude/provider");
      const modules = dirname(dirname(provider));

      for (const name of ["@mariozechner/pi-ai", "@mariozechner/pi-coding-agent"]) {
        expect(globSync(`**/${name}`, { cwd: modules })).toEqual([]);
        machine.box.write(join(modules, name, "package.json"), JSON.stringify({ name, main: "index.js" }));
        machine.box.write(join(modules, name, "index.js"), 'throw new Error("The stray copy was loaded");');
      }
      await expectToRun(machine, host, provider, scripts);
    });
  },
);

// `startTui` needs Linux's `script`.
describe.each(process.platform === "linux" ? ["git", "npm"] : [])("after an update from %s", (from) => {
  test("pi shows the changelog's newest entry", async () => {
    await using machine = await createMachine();
    await using repository = await serveRepository(machine.box);
    const { box } = machine;
    await install(machine, NEW_HOST, from === "git" ? repository.source : "npm:@pi-claude/provider");

    // pi notes a package's version at its first sight of it, and shows what is newer than that.
    const path = join(box.agentDir, "settings.json");
    startTui(box, NEW_HOST, { extensions: [] });
    await until(() => box.read(path).includes("extensionChangelogVersions"), "pi to note the version");
    const settings = JSON.parse(box.read(path));
    const [[source, version]] = Object.entries(settings.extensionChangelogVersions);
    expect(version).toBe(PACKAGES[0].manifest.version);
    const [, previous] = readFileSync(join(REPO_ROOT, "CHANGELOG.md"), "utf8").match(/(?<=^## ).*/gm);
    box.write(path, JSON.stringify({ ...settings, extensionChangelogVersions: { [source]: previous } }));

    const name = from === "git" ? "pi-claude" : "@pi-claude/provider";
    // pi draws only as much as the terminal has room for.
    expect(await startTui(box, NEW_HOST, { extensions: [], rows: 200 }).shows(`${name} ${version}`)).toContain(
      "Extension Updates",
    );
  });
});

test("an install goes through although its build fails", async () => {
  await using machine = await createMachine();
  await using repository = await serveRepository(machine.box);
  appendFileSync(join(repository.folder, "packages/provider/src/index.ts"), 'import "./absent.ts";');
  repository.commit();
  const clone = await install(machine, NEW_HOST, repository.source);
  expect(existsSync(join(clone, "packages/provider/.build"))).toBe(false);
});

test("a clone in a path with spaces runs after its setup, with -e and installed", async () => {
  await using machine = await createMachine();
  await using repository = await serveRepository(machine.box);
  const clone = join(machine.box.home, "my code/pi claude");
  expect(await machine.run("git", ["clone", repository.source, clone])).toMatchObject({ code: 0 });
  const setup = await machine.run("npm", ["run", "setup"], { cwd: clone });
  expect(setup.code, setup.output).toBe(0);
  expect(readdirSync(join(clone, "packages/provider/.build"))).toHaveLength(1);

  await machine.expectToolLoop(OLD_HOST, [clone]);
  expect(await install(machine, NEW_HOST, clone)).toBe(clone);
  await expectToRun(machine, NEW_HOST, join(clone, "packages/provider"), true);
  expect(await machine.run("git", ["status", "--porcelain"], { cwd: clone })).toEqual({ code: 0, output: "" });
});
