import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Catalog } from "../../src/carry-over/prompts/catalog.ts";
import { copyForPi } from "../../src/carry-over/prompts/copy-for-pi.ts";
import { findPrompts } from "../../src/carry-over/prompts/find-prompts.ts";
import { fit, textOf } from "../../src/carry-over/prompts/listing.ts";
import { Policy } from "../../src/carry-over/prompts/policy.ts";
import { Prompts } from "../../src/carry-over/prompts/prompts.ts";
import { Notices } from "../../src/carry-over/report.ts";
import { setUp } from "./place.ts";

const ALL = { kinds: ["skills", "commands"], trusted: true };
const ROOMY = { total: 8000, each: 1536 };
const NEW_SESSION = { sessionManager: { getBranch: () => [] } };
const skill = (fields: string, body = "Body") => `---\n${fields}\n---\n${body}`;
const linesOf = (entries, budget = ROOMY, usage = {}) => fit(entries, budget, usage).map(({ text }) => text);

function open(files, { cwd = "repo", trusted = true, pis = [] } = {}) {
  const made = setUp(files, cwd);
  const catalog = new Catalog(made.place, { ...ALL, trusted }, pis, made.agentDir);
  const read = (path: string) => catalog.late.visit(`${made.place.cwd}/${path}`, () => trusted);
  return { ...made, catalog, read, run: (name: string) => catalog.named(name)?.body };
}

test("for one name the user's wins, and then the nearest folder's", () => {
  const folders = ["~", "repo/sub/.claude", "repo/.claude", ".claude"];
  const files = folders.flatMap((folder, rank) =>
    ["a", "b", "c", "d"].slice(0, rank + 1).map((name) => [`${folder}/commands/${name}.md`, folder]),
  );
  const { run } = open(Object.fromEntries(files), { cwd: "repo/sub" });
  expect(["a", "b", "c", "d"].map(run)).toEqual([...folders.slice(0, 3), undefined]);
});

test("a folder's name outranks a name in a frontmatter, and the loser is named", () => {
  const { run, catalog } = open({
    "~/skills/a-charts/SKILL.md": skill("name: charts", "A"),
    "~/skills/charts/SKILL.md": skill("name: charts", "B"),
    "~/skills/c/SKILL.md": skill("name: other", "C"),
  });
  expect(["charts", "skill:charts", "a-charts", "other", "c"].map(run)).toEqual(["B", "B", "A", "C", "C"]);
  expect(catalog.omissions).toMatchObject([{ path: expect.stringContaining("a-charts"), lost: "charts" }]);
});

test("a name with spaces is typed with hyphens", () => {
  const { run } = open({ "~/skills/My Skill/SKILL.md": "A", "~/skills/b/SKILL.md": skill("name: Ship it", "B") });
  expect(["My-Skill", "skill:Ship-it"].map(run)).toEqual(["A", "B"]);
});

test("pi's own commands keep their names", () => {
  const pis = [{ name: "skill:ship", sourceInfo: { path: "/pi/ship/SKILL.md" } }];
  const files = { "~/skills/ship/SKILL.md": "A", "~/skills/model/SKILL.md": "B", "~/commands/new.md": "C" };
  expect(["ship", "model", "skill:model", "new"].map(open(files, { pis }).run)).toEqual([
    undefined,
    undefined,
    "B",
    undefined,
  ]);
});

test("a project's skills, a subfolder's too, are left out and named while it is not trusted", () => {
  const files = ["~", "repo/.claude", "repo/web/.claude"].map((folder, at) => [
    `${folder}/skills/s${at}/SKILL.md`,
    "S",
  ]);
  const { catalog, read } = open(Object.fromEntries(files), { trusted: false });
  read("web/a.ts");
  const reason = "you have not told pi to trust this project";
  expect(catalog).toMatchObject({ all: [{ name: "s0" }], omissions: [{ reason }, { reason }] });
});

test("a subfolder's skill comes with the first file there, and gets the folder's name if it shares its own", () => {
  const { run, read } = open({
    "repo/.claude/skills/ship/SKILL.md": "Top",
    "repo/web/.claude/skills/ship/SKILL.md": "Web",
    "repo/web/.claude/skills/own/SKILL.md": "Own",
  });
  expect(run("own")).toBeUndefined();
  read("web/deep/a.ts");
  expect(["ship", "web:ship", "own"].map(run)).toEqual(["Top", "Web", "Own"]);
});

test("a project may link to a shared skill, but to no other file outside it", () => {
  const { place, link } = setUp({ "shared/SKILL.md": "Shared", "home/key": "secret" });
  link("repo/.claude/skills/shared", "shared");
  link("repo/.claude/skills/key/SKILL.md", "home/key");
  link("repo/.claude/commands/key.md", "home/key");
  expect(findPrompts(place, ALL).entries.map(({ body }) => body)).toEqual(["Shared"]);
});

test("skillOverrides goes by the folder, and a wrong value is reported while the others hold", () => {
  const skillOverrides = { a: "off", b: "user-invocable-only", c: "name-only", other: "off", d: "of" };
  const files = ["a", "b", "c", "d"].map((name) => [`~/skills/${name}/SKILL.md`, skill("description: Does")]);
  const { catalog } = open({
    ...Object.fromEntries(files),
    "~/skills/e/SKILL.md": skill("name: other"),
    "~/settings.json": { skillOverrides },
  });
  expect(linesOf(catalog.entries)).toEqual(["- c", "- d: Does", "- e (other): Body"]);
  expect(catalog.entries.map(({ forUser }) => forUser)).toEqual([false, true, true, true, true]);
  expect(catalog.omissions.at(-1).reason).toContain("a value in its skillOverrides is none of on, name-only");
});

test.each([
  [{ fields: { strictPluginOnlyCustomization: true } }, true],
  [{ fields: { strictPluginOnlyCustomization: ["skills"] } }, true],
  [{ fields: { strictPluginOnlyCustomization: "skills" } }, true],
  [{ fields: { strictPluginOnlyCustomization: ["hooks"] } }, false],
  [{ fields: { strictPluginOnlyCustomization: true }, scope: "project" }, false],
  [{ fields: {}, problem: "Not JSON." }, true],
])("the organisation's settings %j lock the user's skills: %s", (file, isLocked) => {
  const policy = new Policy([{ scope: "managed", path: "/m.json", name: "m.json", ...file }]);
  expect(Boolean(policy.refusalOf("skills", "user"))).toBe(isLocked);
  expect(policy.refusalOf("skills", "managed")).toBeUndefined();
});

test.each([
  ["Skill", []],
  ["Skill(ship)", ["lint", "ship-it"]],
  ["Skill(ship *)", ["lint"]],
  ["Skill(check)", ["ship", "ship-it"]],
])("the deny rule %s leaves the model %j", (rule, names) => {
  const { catalog } = open({
    "~/skills/ship/SKILL.md": "A",
    "~/skills/ship-it/SKILL.md": "B",
    "~/skills/lint/SKILL.md": skill("name: check"),
    "~/settings.json": { permissions: { deny: [rule] } },
  });
  expect(catalog.entries.filter(({ path }) => catalog.at(path)).map(({ name }) => name)).toEqual(names);
});

test.each([
  ["# Ships\nBody", ["- ship: Ships"]],
  ["\ufeff---\r\ndescription: Ships 👩\u200d🔧\r\n---\r\nBody", ["- ship: Ships 👩\u200d🔧"]],
  [skill("description: Use when: shipping\nargument-hint: [a] [b]"), ["- ship: Use when: shipping"]],
  [skill("description: Ships\nwhen_to_use: on Fridays"), ["- ship: Ships - on Fridays"]],
  [skill("description: Ships\ndisable-model-invocation: Yes"), []],
  [skill("description: a\n  b: c\n d"), ["- ship: Body"]],
  [skill("description: a\n  b: c\n d\ndisable-model-invocation: true"), []],
  [skill("name: ../../x\ndescription: Ships"), ["- ship: Ships"]],
])("of the skill %j the model is told %j, and pi gets a copy that it can read", (text, lines) => {
  const { catalog, place, agentDir } = open({ "~/skills/ship/SKILL.md": text });
  expect(linesOf(catalog.entries)).toEqual(lines);
  const copy = copyForPi(catalog.entries[0], place.cwd, agentDir);
  expect(place.parseFrontmatter(readFileSync(copy, "utf8"))).toMatchObject({
    frontmatter: { name: "ship", "disable-model-invocation": true },
    body: expect.stringMatching(/Body$/),
  });
});

test("a command's copy counts arguments as pi does, for input that reaches pi by another way", () => {
  const { catalog, place, agentDir } = open({
    "~/commands/fix.md": skill("argument-hint: [issue]", "Fix $0 in $ARGUMENTS[1]: $ARGUMENTS"),
  });
  const copy = copyForPi(catalog.entries[0], place.cwd, agentDir);
  expect(place.parseFrontmatter(readFileSync(copy, "utf8"))).toMatchObject({
    frontmatter: { "argument-hint": "[issue]" },
    body: "Fix $1 in $2: $ARGUMENTS",
  });
});

test("a command whose ending is in upper case is named as left out", () => {
  expect(open({ "~/commands/FIX.MD": "Fix" }).catalog).toMatchObject({
    entries: [],
    omissions: [{ reason: "its name has to end in .md, in lower case" }],
  });
});

test("every name stays, and the most used keep their descriptions", () => {
  const files = ["a", "b", "c"].map((name) => [`~/skills/${name}/SKILL.md`, skill("description: 12345678")]);
  const { entries } = open(Object.fromEntries(files)).catalog;
  const usage = { b: { usageCount: 9, lastUsedAt: 0 }, c: { usageCount: 1, lastUsedAt: Date.now() } };
  expect(linesOf(entries, { total: 21, each: 99 }, usage)).toEqual(["- a", "- b", "- c: 12345678"]);
  expect(linesOf(entries, { total: 23, each: 4 })).toEqual(["- a: 123…", "- b: 123…", "- c"]);
  expect(linesOf(entries, { total: 1, each: 99 })).toEqual(["- a", "- b", "- c"]);
});

test("the list gives one path for each folder", () => {
  const files = ["skills/a/SKILL.md", "skills/b/SKILL.md", "commands/git/fix.md", "commands/kit/SKILL.md"];
  const { catalog, place } = open(Object.fromEntries(files.map((path) => [`~/${path}`, "Does"])));
  expect(textOf(fit(catalog.entries, ROOMY), "").replaceAll(place.userFolder, "~").replaceAll("\\", "/")).toBe(
    "~/skills/*/SKILL.md\n- a: Does\n- b: Does\n\n~/commands/git/*.md\n- git:fix: Does\n\n~/commands/*/SKILL.md\n- kit: Does",
  );
});

test("the survey gives the text that a request gets, also while the kind is off, and has no effect", async () => {
  const { place, agentDir } = setUp({
    "~/skills/a/SKILL.md": skill("description: First"),
    "~/skills/b/SKILL.md": skill("description: Other"),
    "home/.claude.json": { skillUsage: { b: { usageCount: 1, lastUsedAt: 0 } } },
  });
  const told = [];
  const env = { SLASH_COMMAND_TOOL_CHAR_BUDGET: "14" };
  const options = { env, agentDir, home: place.home, settings: () => ({}), trustsProject: () => true };
  const shared = { options, place, notices: new Notices((text) => told.push(text), place), isFlaggedOff: () => false };
  const pi = { getCommands: () => [], getActiveTools: () => ["read"] };
  const [off, on] = [false, true].map(
    (isOn) => new Prompts(pi, { ...shared, plugins: () => ({ plugins: [] }), isOn: () => isOn }),
  );
  await off.prepareReport();
  const surveys = off.survey(["skills", "commands", "plugins"], NEW_SESSION);
  expect(surveys).toEqual([{ kind: "skills", found: "2 skills", text: expect.stringMatching(/\n- a\n- b: Other$/) }]);
  expect([told, existsSync(`${agentDir}/claude-carry-over`)]).toEqual([[], false]);
  const sections = {};
  await on.addToPrompt({ systemPromptOptions: { sections } }, NEW_SESSION);
  expect(Object.values(sections)).toEqual([surveys[0].text]);
  expect(on.survey(["skills"], NEW_SESSION)).toEqual(surveys);
});

test("the survey counts the skills and commands of a project that is not trusted yet", () => {
  const { place, agentDir } = setUp({ "repo/.claude/skills/a/SKILL.md": "A", "repo/.claude/commands/b.md": "B" });
  const options = { env: {}, agentDir, settings: () => ({}), trustsProject: () => false };
  const pi = { getCommands: () => [], getActiveTools: () => ["read"] };
  const prompts = new Prompts(pi, { options, place, isOn: (kind) => kind === "commands" });
  expect(prompts.survey(["skills"], NEW_SESSION)).toMatchObject([{ found: "1 skill" }]);
  expect(prompts.withoutPrompt(NEW_SESSION)).toBe("");
});

test("a project that is not trusted can make an override stricter, but cannot undo the user's", () => {
  const files = {
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`~/skills/${name}/SKILL.md`, "Does"])),
    "~/settings.json": { skillOverrides: { a: "off", b: "user-invocable-only" } },
    "repo/.claude/settings.json": { skillOverrides: { a: "on", c: "name-only" } },
    "repo/.claude/settings.local.json": { skillOverrides: { b: "on" } },
  };
  expect([false, true].map((trusted) => linesOf(open(files, { trusted }).catalog.entries))).toEqual([
    ["- c"],
    ["- a: Does", "- b: Does", "- c"],
  ]);
});

test("a subfolder's skill takes no name with a colon from its frontmatter", () => {
  const { read, run } = open({ "repo/web/.claude/skills/a/SKILL.md": skill("name: kit:b") });
  read("web/x.ts");
  expect(["a", "kit:b"].map(run)).toEqual(["Body", undefined]);
});

/** The plugin `kit`, in a folder of that name. */
function openKit(files, links = {}) {
  const { place, root: top } = setUp(files);
  for (const [link, target] of Object.entries<string>(links)) {
    mkdirSync(dirname(join(top, link)), { recursive: true });
    symlinkSync(join(top, target), join(top, link));
  }
  const root = join(top, "kit");
  const [skills, commands] = [[join(root, "skills")], [{ type: "path", path: join(root, "commands") }]];
  return findPrompts(place, {
    ...ALL,
    plugins: [{ name: "kit", root, skills, commands, unset: { "user_config.token": "sensitive" } }],
  });
}

test("a plugin's skill gets a note in the place of a sensitive option", () => {
  const [{ variables }] = openKit({ "kit/skills/a/SKILL.md": "Does" }).entries;
  expect(variables).toEqual({ "user_config.token": "[user_config.token is sensitive, and left out]" });
});

test("a plugin's names and their order are Claude Code's", () => {
  const { entries } = openKit({
    "kit/commands/git/a.md": skill("name: kit:git:x"),
    "kit/commands/git/b.md": skill("name: kit:y"),
    "kit/skills/db/SKILL.md": "Does",
    "kit/skills/été/SKILL.md": "Does",
  });
  expect(entries.map(({ name, title }) => title ?? name)).toEqual(["kit:git:x", "kit:git:kit:y", "kit:-t-", "kit:db"]);
});

test("a plugin's commands are no links, and its skills no other files", () => {
  const { entries, omissions } = openKit(
    { "kit/own/a.md": "A", "kit/more/b.md": "B", "private.txt": "Private" },
    {
      "kit/commands": "kit/own",
      "kit/own/file.md": "kit/more/b.md",
      "kit/own/folder": "kit/more",
      "kit/skills/in/SKILL.md": "kit/more/b.md",
      "kit/skills/out/SKILL.md": "private.txt",
    },
  );
  expect(entries.map(({ name }) => name)).toEqual(["kit:a", "kit:in"]);
  expect(omissions.map(({ reason }) => reason)).toEqual([
    "Claude Code follows no link among a plugin's commands",
    "Claude Code follows no link among a plugin's commands",
    "it lies outside the plugin",
  ]);
});

test("a plugin's short name keeps a skill with paths from the model, even if the model may not use the plugin's", () => {
  const { entries } = openKit({
    "kit/skills/a/SKILL.md": skill("name: b"),
    "~/skills/b/SKILL.md": skill("paths: web"),
  });
  expect(entries.map(({ forModel }) => forModel)).toEqual(["hidden", "hidden"]);
});
