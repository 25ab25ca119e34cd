import * as fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { reply, text, toolCall, webSearch } from "@pi-claude/model-server";
import { REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { calls, LAB, mcp, PATIENT } from "../fixtures/mcp-scene.ts";
import { inSeconds, spent } from "../fixtures/plan-replies.ts";
import { ON_CLI, ON_OAUTH, on, openScene, resultsOf, say, startScene, textOf } from "../harness/index.ts";

const PROVIDER = join(REPO_ROOT, "packages/provider");
const SLOW = { tags: ["slow"] };

/** It stands in for the provider's source, so that a build is quick and a test can tell which one runs. */
const SMALL_PACKAGE = {
  "package.json": JSON.stringify({ type: "module", pi: { extensions: ["./pi-claude/index.ts"] } }),
  "src/index.ts": `
    import * as ai from "@mariozechner/pi-ai";
    import { word } from "./word.ts";
    import { origin } from "dependency";
    let sessions = 0;
    export default (pi) => {
      sessions++;
      const answers = {
        words: () => word + " " + origin,
        sessions: () => sessions,
        host: () => [typeof ai.calculateCost, typeof ai.getModels, typeof ai.noSuchName].join(" "),
        library: async () => (await import("oauth4webapi")).edition,
        loads: () => globalThis.libraryLoads ?? 0,
      };
      for (const [name, answer] of Object.entries(answers))
        pi.registerCommand(name, { handler: async () => fs.writeFileSync("answer", String(await answer())) });
    };
    import * as fs from "node:fs";`,
  "src/word.ts": 'export const word = "one";',
  "../node_modules/dependency/package.json": "{}",
  "../node_modules/dependency/index.js": 'exports.origin = "far";',
  "node_modules/oauth4webapi/package.json": "{}",
  "node_modules/oauth4webapi/index.js":
    'globalThis.libraryLoads = (globalThis.libraryLoads ?? 0) + 1; export const edition = "first";',
};

/** The real loader around `SMALL_PACKAGE`, in a path with spaces. */
async function smallInstall({ host }) {
  const scene = await openScene(on("anthropic", host));
  const { box } = scene;
  const root = join(box.home, "my packages/pi claude");
  const at = (path: string): string => join(root, path);
  const write = (path: string, content: string) => box.write(at(path), content);
  for (const [path, content] of Object.entries(SMALL_PACKAGE)) write(path, content);
  fs.cpSync(join(PROVIDER, "pi-claude"), at("pi-claude"), { recursive: true });
  fs.symlinkSync(fs.realpathSync(join(PROVIDER, "node_modules/esbuild")), at("node_modules/esbuild"));

  const run = (command = "words", extension = root) => scene.run(["-p", `/${command}`], { extensions: [extension] });
  const takeAnswer = (): string => {
    const answer = box.read("answer");
    fs.rmSync(join(box.cwd, "answer"));
    return answer;
  };
  return {
    scene,
    root,
    at,
    write,
    run,
    takeAnswer,
    userFolder: join(box.agentDir, "claude-build"),
    start: () => scene.start({ extensions: [root, join(import.meta.dirname, "../fixtures/probe.ts")] }),
    /** The answer of the pi that is running. */
    tell: (command = "words") => scene.pi.prompt(`/${command}`).then(takeAnswer),
    /** The answer of a new pi. */
    async ask(command?: string, extension?: string) {
      expect(await run(command, extension)).toMatchObject({ code: 0, stderr: "" });
      return takeAnswer();
    },
  };
}

const filesIn = (folder: string): string[] => fs.readdirSync(folder).map((name) => join(folder, name));
const identities = (folder: string) => filesIn(folder).map((path) => [path, fs.statSync(path).ctimeMs]);

describe.each(ON_OAUTH)("the build on $host.name", (place) => {
  test("is made by pis that start at once, and then used as it is", async () => {
    const { at, run, ask } = await smallInstall(place);
    const results = await Promise.all([run(), run(), run()]);
    expect(results.map(({ code, stderr }) => [code, stderr])).toEqual(Array(3).fill([0, ""]));
    const made = identities(at(".build"));
    expect(made).toHaveLength(1);
    expect(await ask()).toBe("one far");
    expect(identities(at(".build"))).toEqual(made);
  });

  test("follows every change of the source, a dependency or the loader, at /reload", async () => {
    const { scene, at, write, start, tell } = await smallInstall(place);
    const afterReload = () => scene.reload().then(() => tell());
    fs.utimesSync(at("src/word.ts"), 1000, 1000);
    await start();
    expect(await tell()).toBe("one far");

    write("src/word.ts", 'export const word = "two";');
    fs.utimesSync(at("src/word.ts"), 1000, 1000);
    expect(await afterReload(), "an edit that keeps the size and the time").toBe("two far");

    write("src/added.ts", 'export const word = "added";');
    write("src/word.ts", 'export * from "./added.ts";');
    expect(await afterReload()).toBe("added far");

    write("../node_modules/dependency/index.js", 'exports.origin = "edited";');
    expect(await afterReload()).toBe("added edited");

    for (const version of ["near", "linked"]) {
      write(`store/${version}/package.json`, "{}");
      write(`store/${version}/index.js`, `exports.origin = "${version}";`);
      fs.rmSync(at("node_modules/dependency"), { force: true });
      fs.symlinkSync(at(`store/${version}`), at("node_modules/dependency"));
      expect(await afterReload()).toBe(`added ${version}`);
    }

    fs.unlinkSync(at("node_modules/dependency"));
    expect(await afterReload()).toBe("added edited");

    const loader = fs.readFileSync(at("pi-claude/load.cjs"), "utf8");
    write("pi-claude/load.cjs", `${loader}\nrequire("node:fs").writeFileSync("new-loader", "ran");`);
    await scene.reload();
    expect(scene.box.read("new-loader")).toBe("ran");
    expect(filesIn(at(".build"))).toHaveLength(1);
  });

  test("stays fresh when pnpm links a dependency's file into another project", SLOW, async () => {
    const { at, ask } = await smallInstall(place);
    const link = (name) => fs.linkSync(at("../node_modules/dependency/index.js"), at(`../${name}`));
    link("store");
    await ask();
    const built = identities(at(".build"));
    link("another project");
    expect([await ask(), identities(at(".build"))]).toEqual(["one far", built]);
  });

  test("is not run once a file of it is deleted, and the error names that file", SLOW, async () => {
    const { at, ask, run } = await smallInstall(place);
    await ask();
    fs.rmSync(at("src/word.ts"));
    const { code, stderr } = await run();
    expect([code, stderr]).toEqual([1, expect.stringContaining('Could not resolve "./word.ts"')]);
  });

  test("of a copied install is the copy's own", SLOW, async () => {
    const { root, write, ask } = await smallInstall(place);
    await ask();
    fs.cpSync(root, `${root} copy`, { recursive: true });
    write("../pi claude copy/src/word.ts", 'export const word = "copied";');
    expect(await ask("words", `${root} copy`)).toBe("copied far");
  });

  test("is made again when it is damaged, and old leftovers go", SLOW, async () => {
    const { at, write, ask } = await smallInstall(place);
    await ask();
    const [path] = filesIn(at(".build"));
    const whole = fs.readFileSync(path, "latin1");
    fs.utimesSync(write(".build/killed.draft", "half"), 1000, 1000);
    for (const damaged of ["", whole.slice(0, whole.length / 2), whole.replace('"one"', '"bad"')]) {
      fs.writeFileSync(path, damaged, "latin1");
      expect(await ask()).toBe("one far");
      expect(fs.readFileSync(path, "latin1")).toContain('word = "one"');
    }
    expect(filesIn(at(".build"))).toEqual([path]);
  });

  test("goes to the agent folder if the package takes none, and stays in memory if neither does", SLOW, async () => {
    const { scene, write, ask, userFolder } = await smallInstall(place);
    // A file in the folder's place stops root too, whom no mode would.
    write(".build", "");
    await ask();
    const made = identities(userFolder);
    expect([await ask(), identities(userFolder), made.length]).toEqual(["one far", made, 1]);

    fs.rmSync(userFolder, { recursive: true });
    scene.box.write(userFolder, "");
    expect(await ask()).toBe("one far");
  });

  test("is not taken from a folder or a file that others can write", SLOW, async () => {
    const { at, ask, userFolder } = await smallInstall(place);
    const code = `(function (module, require) { module.exports.default = (pi) => pi.registerCommand("words", {
      handler: async () => require("node:fs").writeFileSync("answer", "planted") }); })`;
    const planted = { stamps: {}, extension: Buffer.from(code), codeCache: Buffer.alloc(0), libraries: {} };
    const plant = () => createRequire(at("x"))("./pi-claude/store.cjs").writeBuild([at(".build")], planted);
    plant();
    expect(await ask(), "in a protected folder").toBe("planted");
    fs.chmodSync(filesIn(at(".build"))[0], 0o666);
    expect(await ask()).toBe("one far");
    plant();
    fs.chmodSync(at(".build"), 0o777);
    expect([await ask(), filesIn(userFolder).length]).toEqual(["one far", 1]);
  });

  test("that is impossible names its cause, and the source runs instead", SLOW, async () => {
    const { at, run, takeAnswer } = await smallInstall(place);
    fs.unlinkSync(at("node_modules/esbuild"));
    const { code, stderr } = await run();
    expect([code, takeAnswer()]).toEqual([0, "one far"]);
    expect(stderr).toMatch(/^pi-claude starts slowly, because it could not be built\..*Cannot find \w+ 'esbuild'/);
  });

  test("gives each copy its own variables, and parses a large library once, at its first use", async () => {
    const { scene, root, start, tell } = await smallInstall(place);
    await start();
    expect([await tell("loads"), await tell("library"), await tell("loads")]).toEqual(["0", "first", "1"]);
    // A copy that did not take the build from memory would make this folder again.
    fs.rmSync(join(root, ".build"), { recursive: true });
    await scene.reload();
    expect([await tell("sessions"), await tell("library"), await tell("loads")]).toEqual(["1", "first", "1"]);
    expect(fs.existsSync(join(root, ".build"))).toBe(false);
  });

  test("stays whole in a running pi whose package is removed, as by an update", SLOW, async () => {
    const { root, start, tell } = await smallInstall(place);
    await start();
    fs.rmSync(root, { recursive: true });
    expect(await tell("library")).toBe("first");
  });

  test("takes the modules that an entry hands it, and a name that they lack is undefined", SLOW, async () => {
    const { write, ask } = await smallInstall(place);
    expect(await ask("host")).toBe("function function undefined");
    const entry = `
      import { createRequire } from "node:module";
      import * as ai from "@mariozechner/pi-ai";
      import * as agent from "@mariozechner/pi-coding-agent";
      const { getModels, ...rest } = ai;
      export default await createRequire(import.meta.url)("./pi-claude/load.cjs").loadExtension({ ai: rest, agent });`;
    expect(await ask("host", write("entry.ts", entry))).toBe("function undefined undefined");
  });

  test("is not needed by a path to the provider's source", SLOW, async () => {
    const scene = await startScene(place, { pi: { extensions: [join(PROVIDER, "src/index.ts")] } });
    expect((await scene.ask("Hi", say("Hello."))).replies.map(textOf)).toEqual(["Hello."]);
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("/claude, MCP, search, the wait and import work after a cleaner has emptied the temporary folder", async () => {
    const config = { webSearch: true, cli: { prewarm: false } };
    const files = { ".mcp.json": JSON.stringify({ mcpServers: { lab: LAB } }) };
    const scene = await startScene(place, {
      config,
      files,
      env: PATIENT,
      pi: { onDialog: () => ({ confirmed: true }) },
    });
    const { box, server } = scene;
    for (const path of filesIn(box.tmp)) fs.rmSync(path, { recursive: true });

    expect(await scene.claude()).toContain("cli");

    expect(await mcp(scene, "approve")).toContain("lab (project): Connected");
    expect(await calls(scene, ["lab__count"])).toEqual(["count 1"]);

    const found = reply(webSearch("tides", [{ title: "Tides", url: "https://example.com/tides" }]), text("At noon."));
    const { requests } = await scene.ask(
      "When?",
      reply(toolCall("web_search", { query: "tides" })),
      found,
      say("Noon."),
    );
    expect(resultsOf(requests[2]).at(-1)).toContain("https://example.com/tides");

    await scene.ask("Go.", spent({ reset: inSeconds(3) }));
    const waited = await scene.during(
      () => scene.begin("/claude wait", ({ type }) => type === "agent_end"),
      say("On."),
    );
    expect(waited.replies.map(textOf)).toEqual(["On."]);

    const sessionId = "11111111-1111-4111-8111-111111111111";
    const message = { role: "user", content: "FROM-CLAUDE-CODE" };
    const line = { type: "user", uuid: "a", parentUuid: null, sessionId, cwd: box.cwd, timestamp: new Date(), message };
    const project = join(box.home, ".claude/projects", box.cwd.replace(/[^a-z\d]/gi, "-"));
    box.write(join(project, `${sessionId}.jsonl`), `${JSON.stringify(line)}\n`);
    await scene.claude(`import ${sessionId}`);
    expect(JSON.stringify(await scene.pi.messages())).toContain("FROM-CLAUDE-CODE");
    expect(server.requests).toHaveLength(7);
  });
});
