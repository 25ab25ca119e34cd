import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPO_ROOT } from "@pi-claude/testbed";
import { expect, test } from "vitest";

const read = (path) => readFileSync(join(REPO_ROOT, path), "utf8");
const find = (...patterns) =>
  globSync(patterns, { cwd: REPO_ROOT, exclude: ["**/node_modules"] }).map((path) => path.replaceAll("\\", "/"));
const inBackticks = (text) => [...text.matchAll(/`([^`\n]+)`/g)].map(([, quoted]) => quoted);

const PAGES = find("README.md", "docs/*.md", "{packages,apps,parity}/*/README.md");

test("every link between pages leads to a file, and to a heading of it", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, fragment]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(REPO_ROOT, target))) return `${page}: ${link}`;
      const anchors = fragment ? (read(target).match(/(?<=^#+ ).*/gm) ?? []).map(anchor) : [undefined];
      return anchors.includes(fragment) ? [] : `${page}: ${link}`;
    }),
  );
  expect(PAGES).toContain("README.md");
  expect(broken).toEqual([]);
});

test("every source path that a page names exists", () => {
  const isPath = /^(?:(?:packages|apps|parity|docs|\.ci|\.github)\/[\w./-]+|[\w./-]+\.(?:ts|cjs))$/;
  const files = find("*.ts", "{packages,apps,parity}/**/*.{ts,cjs}");
  const named = PAGES.flatMap((page) => inBackticks(read(page)).filter((text) => isPath.test(text)));
  // A page may shorten a file's path from the left.
  const exists = (path) => existsSync(join(REPO_ROOT, path)) || files.some((file) => file.endsWith(`/${path}`));
  expect(named).toContain("vitest.config.ts");
  expect(named.filter((path) => !exists(path))).toEqual([]);
});

test("every message that the troubleshooting page quotes is in the source", () => {
  const source = find("packages/*/src/**/*.ts", "packages/provider/pi-claude/*")
    .map((path) => read(path).replace(/^\s*(?:\/\/|\/?\*).*/gm, ""))
    .join("\n");
  const firstCells = read("docs/troubleshooting.md").match(/^\|[^|]+/gm);
  const parts = firstCells.flatMap(inBackticks).flatMap((message) => message.split(" … "));
  expect(parts).toContain("Cannot find the claude program");
  expect(parts.filter((part) => !source.includes(part))).toEqual([]);
});

test("the manual lists every error code, with what pi does about it", () => {
  const reactions = { retry: "retries", compact: "compacts", stop: "stops" };
  const [, table] = /const RECOVERY = \{(.*?)\}/s.exec(read("packages/wire-protocol/src/claude-error.ts"));
  const inSource = [...table.matchAll(/(\w+): "(\w+)"/g)].map(([, code, recovery]) => [code, reactions[recovery]]);
  const listed = [...read("docs/sdk.md").matchAll(/^\| `(\w+)` \|.*\| (\w+) \|$/gm)].map(([, ...row]) => row);
  expect(inSource).toContainEqual(["context_overflow", "compacts"]);
  expect(listed.toSorted()).toEqual(inSource.toSorted());
});

test("the manual names every action of /claude, and every variable of ours", () => {
  const actionsIn = (path) => /const ACTIONS = \{(.*?)\n\}/s.exec(read(path))[1].match(/\w+(?=: ")/g);
  const commands = [
    ...actionsIn("packages/provider/src/command/command.ts").map((action) => `/claude ${action}`),
    ...actionsIn("packages/user-setup/src/mcp/install-mcp.ts").map((action) => `/claude mcp ${action}`),
  ];
  expect(commands).toEqual(expect.arrayContaining(["/claude doctor", "/claude mcp approve"]));
  expect(commands.filter((command) => !read("docs/commands.md").includes(`\`${command}`))).toEqual([]);

  const variables = new Set(read("packages/provider/src/config/index.ts").match(/PI_CLAUDE_\w+/g));
  expect(new Set(read("docs/configuration.md").match(/PI_CLAUDE_\w+/g))).toEqual(variables);
});

test("no package's README names an export that is marked @internal", () => {
  const internal = find("packages/*/src/**/*.ts").flatMap((path) =>
    [...read(path).matchAll(/@internal\s*\*\/\s*export (?:async )?\w+\*? (\w+)/g)].map(([, name]) => name),
  );
  const named = find("packages/*/README.md").flatMap((page) => {
    const imports = read(page).match(/^import .*"@pi-claude\/.*/gm) ?? [];
    return [...imports, ...inBackticks(read(page))].flatMap((code) => code.match(/\w+/g) ?? []);
  });
  expect(internal).toContain("streamReply");
  expect(named).toContain("failedReply");
  expect(named.filter((name) => internal.includes(name))).toEqual([]);
});

test("every npm script that a page names exists", () => {
  const { scripts } = JSON.parse(read("package.json"));
  const named = PAGES.flatMap((page) => read(page).match(/(?<=npm run )\w[\w:]*/g) ?? []);
  expect(named).toContain("release:version");
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});
