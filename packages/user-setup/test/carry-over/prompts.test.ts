import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { fileForPi } from "../../src/carry-over/prompts/catalog.ts";
import { findPrompts } from "../../src/carry-over/prompts/find-prompts.ts";
import { setUp } from "./place.ts";

test("for one name the user's wins, and then the nearest folder's", () => {
  const folders = ["~", "repo/sub/.claude", "repo/.claude", ".claude"];
  const files = folders.flatMap((folder, rank) =>
    ["a", "b", "c", "d"].slice(0, rank + 1).map((name) => [`${folder}/commands/${name}.md`, folder]),
  );
  const { place } = setUp(Object.fromEntries(files), "repo/sub");
  expect(findPrompts("commands", place, true).prompts.map(({ body }) => body)).toEqual(folders.slice(0, 3));
});

test("a project's files are left out, and named, while it is not trusted", () => {
  const { place } = setUp({ "~/skills/own/SKILL.md": "Own", "repo/.claude/skills/theirs/SKILL.md": "Theirs" });
  expect(findPrompts("skills", place, false)).toMatchObject({
    prompts: [{ name: "own" }],
    omissions: [{ reason: "you have not told pi to trust this project" }],
  });
});

test("a project may link to a shared skill, but to no other file outside it", () => {
  const { place, link } = setUp({ "shared/SKILL.md": "Shared", "home/key": "secret" });
  link("repo/.claude/skills/shared", "shared");
  link("repo/.claude/skills/key/SKILL.md", "home/key");
  link("repo/.claude/commands/key.md", "home/key");
  const bodies = ["skills", "commands"].flatMap((kind) =>
    findPrompts(kind, place, true).prompts.map(({ body }) => body),
  );
  expect(bodies).toEqual(["Shared"]);
});

test("skillOverrides turns a skill off, or keeps it from the model", () => {
  const skillOverrides = { a: "off", b: "user-invocable-only" };
  const { place } = setUp({
    "~/skills/a/SKILL.md": "A",
    "~/skills/b/SKILL.md": "B",
    "~/settings.json": { skillOverrides },
  });
  expect(findPrompts("skills", place, true).prompts).toMatchObject([
    { name: "b", fields: { "disable-model-invocation": true } },
  ]);
});

test.each([
  ["---\ndescription: Ships\n---\nBody", "own", { description: "Ships" }],
  ["---\ndescription: Ships 👩\u200d🔧\n---\nBody", "own", { description: "Ships 👩\u200d🔧" }],
  ["# Ships\nBody", "copy", { description: "Ships" }],
  ["\ufeff---\r\ndescription: Ships\r\n---\r\nBody", "copy", { description: "Ships" }],
  [
    "---\ndescription: Use when: shipping\nargument-hint: [a] [b]\n---\nBody",
    "copy",
    { description: "Use when: shipping" },
  ],
  ["---\ndescription: Ships\nwhen_to_use: on Fridays\n---\nBody", "copy", { description: "Ships on Fridays" }],
  ["---\ndescription: Ships\ndisable-model-invocation: Yes\n---\nBody", "copy", { "disable-model-invocation": true }],
  ["---\ndescription: a\n  b: c\n d\n---\nBody", "copy", { "disable-model-invocation": true }],
  ["---\nname: ../../x\ndescription: Ships\n---\nBody", "copy", { name: "ship" }],
])("pi lists the skill %j from its %s file", (text, which, fields) => {
  const { place, root, agentDir } = setUp({ "~/skills/ship/SKILL.md": text });
  const [skill] = findPrompts("skills", place, true).prompts;
  const file = fileForPi(skill, {}, agentDir, place.parseFrontmatter);
  expect(relative(root, file)).toMatch(
    which === "own" ? "home/.claude/skills/ship/SKILL.md" : /^agent\/\w+\/ship\/SKILL\.md$/,
  );
  expect(place.parseFrontmatter(readFileSync(file, "utf8"))).toMatchObject({
    frontmatter: fields,
    body: expect.stringMatching(/Body$/),
  });
  expect(readFileSync(join(place.userFolder, "skills/ship/SKILL.md"), "utf8")).toBe(text);
});

test("a command's copy counts arguments as pi does, for input that reaches pi by another way", () => {
  const { place, agentDir } = setUp({
    "~/commands/fix.md": "---\nargument-hint: [issue]\n---\nFix $0 in $ARGUMENTS[1]: $ARGUMENTS",
  });
  const file = fileForPi(findPrompts("commands", place, true).prompts[0], {}, agentDir, place.parseFrontmatter);
  expect(place.parseFrontmatter(readFileSync(file, "utf8"))).toMatchObject({
    frontmatter: { "argument-hint": "[issue]" },
    body: "Fix $1 in $2: $ARGUMENTS",
  });
});

test("skillOverrides goes by a skill's folder", () => {
  const { place } = setUp({
    "~/skills/deploy/SKILL.md": "---\nname: Deploy to production\n---\nBody",
    "~/settings.json": { skillOverrides: { deploy: "off" } },
  });
  expect(findPrompts("skills", place, true).prompts).toEqual([]);
});

test("two skills with one name in their frontmatter both come along", () => {
  const { place } = setUp({
    "~/skills/a/SKILL.md": "---\nname: same\n---\nA",
    "~/skills/b/SKILL.md": "---\nname: same\n---\nB",
  });
  expect(findPrompts("skills", place, true).prompts.map(({ body }) => body)).toEqual(["A", "B"]);
});

test("a SKILL.md among the commands is named after its folder", () => {
  const { place } = setUp({ "~/commands/git/fix/SKILL.md": "Fix" });
  expect(findPrompts("commands", place, true).prompts.map(({ name }) => name)).toEqual(["git:fix"]);
});
