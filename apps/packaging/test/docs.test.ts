import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPO_ROOT } from "@pi-claude/testbed";
import { expect, test } from "vitest";

const read = (path) => readFileSync(join(REPO_ROOT, path), "utf8");

test("every test that the parity table names exists", () => {
  const cited = [...read("docs/parity.md").matchAll(/\| `(?:([\w-]+)\/)?([\w.-]+)`: (".*") \|$/gm)];
  const missing = cited.flatMap(([, name, file, titles]) => {
    const source = read(`${name ? `packages/${name}` : "parity"}/test/${file}.test.ts`).replaceAll("'", '"');
    return JSON.parse(`[${titles}]`).filter((title) => !source.includes(`"${title.replaceAll("'", '"')}`));
  });
  expect(cited.length).toBeGreaterThan(40);
  expect(missing).toEqual([]);
});

test("every link between pages leads to a file, and to a heading of it", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const pages = globSync(["README.md", "docs/*.md", "packages/*/README.md"], { cwd: REPO_ROOT });
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, fragment]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(REPO_ROOT, target))) return `${page}: ${link}`;
      const anchors = fragment ? (read(target).match(/(?<=^#+ ).*/gm) ?? []).map(anchor) : [undefined];
      return anchors.includes(fragment) ? [] : `${page}: ${link}`;
    }),
  );
  expect(pages).toContain("README.md");
  expect(broken).toEqual([]);
});
