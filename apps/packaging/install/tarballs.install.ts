import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reply, requestText, text } from "@pi-claude/model-server";
import { HOSTS, MADE_UP_TOKEN, REPO_ROOT } from "@pi-claude/testbed";
import { publint } from "publint";
import semver from "semver";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { PACKAGES } from "../packages.ts";
import { createMachine } from "./machine.ts";
import { readPacked } from "./serve.ts";

const OLDEST_NODE = semver.minVersion(PACKAGES[0].manifest.engines.node).version;
const PINNED = JSON.parse(readFileSync(join(REPO_ROOT, "apps/testbed/package.json"), "utf8")).devDependencies;

/** What each README's example prints. */
const PRINTS = {
  "wire-protocol": /^true\nHi\nincomplete_reply retry\ntrue\n$/,
  "tool-mapping": /^mcp__pi__bash\n.*timeout: 5 .*\ntrue\n$/s,
  "context-budget": /^window\n17\n1\.0\n$/,
  "pi-stream": /^refused\nThe request was refused\.\nKey \[secret\] may send 5000 tokens\n$/,
  "user-setup": /^$/,
  "cli-transport": /Good morning/,
  "oauth-transport": /Good morning/,
};

function exampleOf(name) {
  const examples = [...readPacked(name, "README.md").matchAll(/^```ts\n(.*?)^```/gms)];
  expect(examples, `TypeScript examples in the README of ${name}`).toHaveLength(1);
  return examples[0][1];
}

/** A project that depends on all our packages, with these examples compiled. */
async function setUpProject({ box, run, server }, dependencies, examples) {
  const ours = Object.fromEntries(PACKAGES.map(({ manifest }) => [manifest.name, manifest.version]));
  box.write("package.json", JSON.stringify({ type: "module", dependencies: { ...ours, ...dependencies } }));
  const installed = await run("npm", ["install"]);
  expect(installed.code, installed.output).toBe(0);

  for (const [name, code] of examples) box.write(`${name}.ts`, code.replace("https://gateway.example.com", server.url));
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: ["node"], outDir: "out" };
  box.write("tsconfig.json", JSON.stringify({ compilerOptions }));
  const { output } = await run("node", [join(REPO_ROOT, "node_modules/typescript/bin/tsc")]);
  // Libraries are checked so that a broken import in our declarations shows. Errors in others' are not ours.
  return output.split("\n").filter((line) => /^\S/.test(line) && !/^node_modules\/(?!@pi-claude)/.test(line));
}

async function expectExampleToRun({ run, server }, node, name) {
  const before = server.requests.length;
  server.script = () => reply(text("Good morning"));
  const { code, output } = await run(node, [`out/${name}.js`], { env: { GATEWAY_TOKEN: MADE_UP_TOKEN } });
  expect(output).toMatch(PRINTS[name]);
  expect([code, server.requests.length - before]).toEqual([0, name.endsWith("transport") ? 1 : 0]);
}

test.each(PACKAGES)("the tarball of $name passes publint and has the licence", async ({ name }) => {
  const tarball = new Uint8Array(readFileSync(inject("tarballs")[name])).buffer;
  const { messages } = await publint({ pack: { tarball }, level: "warning" });
  expect(messages).toEqual([]);
  expect(readPacked(name, "LICENSE")).toBe(readFileSync(join(REPO_ROOT, "LICENSE"), "utf8"));
});

describe(`in a project on Node ${OLDEST_NODE} with pi 0.73`, () => {
  let machine: Awaited<ReturnType<typeof createMachine>>;
  let typeErrors: string[];
  beforeAll(async () => {
    machine = await createMachine();
    const pi = PINNED["@mariozechner/pi-coding-agent"];
    typeErrors = await setUpProject(
      machine,
      { "@mariozechner/pi-ai": pi, "@mariozechner/pi-coding-agent": pi, "@types/node": "20", node: OLDEST_NODE },
      PACKAGES.map(({ name }) => [name, exampleOf(name)]),
    );
  });
  afterAll(() => machine[Symbol.asyncDispose]());

  test("the examples compile", () => expect(typeErrors).toEqual([]));

  test.each(Object.keys(PRINTS))("the example of %s runs", (name) =>
    expectExampleToRun(machine, join(machine.box.cwd, "node_modules/node/bin/node"), name),
  );

  test.each(HOSTS)("the example of provider runs in $name", async (host) => {
    await machine.expectToolLoop(host, [join(machine.box.cwd, "provider.ts")]);
    expect(requestText(machine.server.requests.at(-1))).toContain("Run the tests before");
  });
});

test("with pi-ai 1.10 alone, the transports' examples compile and run", async () => {
  await using machine = await createMachine();
  const names = ["cli-transport", "oauth-transport"];
  const typeErrors = await setUpProject(
    machine,
    { "@earendil-works/pi-ai": PINNED["@earendil-works/pi-coding-agent"], "@types/node": "24" },
    names.map((name) => [name, exampleOf(name).replace("@mariozechner/pi-ai", "@earendil-works/pi-ai/compat")]),
  );
  expect(typeErrors).toEqual([]);
  for (const name of names) await expectExampleToRun(machine, "node", name);
});

test(`everything that the packages install accepts Node ${OLDEST_NODE}`, async () => {
  await using machine = await createMachine();
  machine.box.write("package.json", "{}");
  expect(await machine.run("npm", ["install", "@pi-claude/provider"])).toMatchObject({ code: 0 });
  const installed = Object.entries(JSON.parse(machine.box.read("package-lock.json")).packages);
  expect(installed.filter(([path]) => path.includes("@pi-claude"))).toHaveLength(PACKAGES.length);
  expect(installed.filter(([, { engines }]) => !semver.satisfies(OLDEST_NODE, engines?.node ?? "*"))).toEqual([]);
});
