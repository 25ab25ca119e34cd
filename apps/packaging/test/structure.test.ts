import { globSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { REPO_ROOT } from "@pi-claude/testbed";
import { expect, test } from "vitest";

const PACKAGES = readdirSync(join(REPO_ROOT, "packages"));

/** The text of each source file of a package, by its path under `src`. */
function sourcesOf(name: string): Record<string, string> {
  const cwd = join(REPO_ROOT, "packages", name, "src");
  const paths = globSync("**/*.ts", { cwd });
  return Object.fromEntries(paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(cwd, path), "utf8")]));
}

/**
 * A circle among the files and folders that lie side by side in some folder, if there is one. A folder imports whatever
 * a file in it does. Imports of types count too.
 */
function findCircle(sources: Record<string, string>): string[] | undefined {
  const imports = new Map<string, Set<string>>();
  for (const [path, text] of Object.entries(sources)) {
    for (const [, target] of text.matchAll(/(?:from |import\(?)\s*"(\.[^"]*\.ts)"/g)) {
      const ends = [path, posix.join(posix.dirname(path), target)].map((end) => end.split("/"));
      const depth = ends[0].findIndex((step, index) => step !== ends[1][index]) + 1;
      const [from, to] = ends.map((steps) => steps.slice(0, depth).join("/"));
      imports.set(from, (imports.get(from) ?? new Set()).add(to));
    }
  }
  const cleared = new Set<string>();
  function follow(node: string, trail: string[]): string[] | undefined {
    if (trail.includes(node)) return [...trail.slice(trail.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    const circle = [...(imports.get(node) ?? [])].map((next) => follow(next, [...trail, node])).find(Boolean);
    cleared.add(node);
    return circle;
  }
  return [...imports.keys()].map((node) => follow(node, [])).find(Boolean);
}

test("a circle of folders is found though no files form one", () => {
  const sources = { "a/one.ts": 'import type { B } from "../b/two.ts";', "b/two.ts": "", "a/three.ts": "" };
  expect(findCircle(sources)).toBeUndefined();
  expect(findCircle({ ...sources, "b/deep/four.ts": 'export * from "../../a/three.ts";' })).toEqual(["a", "b", "a"]);
});

test.each(PACKAGES)("the files and folders of %s do not import each other in a circle", (name) => {
  expect(findCircle(sourcesOf(name))).toBeUndefined();
});

function providerFilesWith(pattern: RegExp): string[] {
  return Object.entries(sourcesOf("provider")).flatMap(([path, text]) => (pattern.test(text) ? path : []));
}

test("the provider reads the transport's name only to choose a backend", () => {
  const outsideConfig = (path: string): boolean => !path.startsWith("config/");
  const comparison = /(?:[!=]==|case) "(?:cli|oauth)"|"(?:cli|oauth)" [!=]==/;
  expect(providerFilesWith(comparison).filter(outsideConfig)).toEqual([]);
  const readers = providerFilesWith(/\.transport\b|\btransport\b[^{}()]*\} = /).filter(outsideConfig);
  expect(readers.sort()).toEqual(["backends/backends.ts", "session/settings.ts"]);
});

test("in the provider, only host/ names or tests a version of pi", () => {
  const folders = providerFilesWith(/\b0\.73\b|\bpi 1\.\d|IS_OLD_PI|newerAi/).map((path) => path.split("/")[0]);
  expect([...new Set(folders)]).toEqual(["host"]);
});

test("in user-setup, only pi-versions.ts names a version of pi", () => {
  const naming = Object.entries(sourcesOf("user-setup")).filter(([, text]) => /\b0\.73\b|\bpi 1\.\d/.test(text));
  expect(naming.map(([path]) => path)).toEqual(["pi-versions.ts"]);
});
