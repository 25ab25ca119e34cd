import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { withFiles } from "../../src/carry-over/instructions/context-files.ts";
import { missingFrom } from "../../src/carry-over/instructions/deliver.ts";
import { InstructionFiles } from "../../src/carry-over/instructions/find-instructions.ts";
import { parseMarkdown } from "../../src/carry-over/instructions/parse-markdown.ts";
import { excluderOf, matcherOf } from "../../src/carry-over/instructions/patterns.ts";
import { setUp } from "./place.ts";

// The order of the files, and what counts as an import or a match, are compared with the real CLI in parity/setup.

function read({ place }, approval?: boolean) {
  const { atStart, later, omissions } = new InstructionFiles(place, () => approval);
  const files = [...atStart, ...later];
  return {
    texts: files.map(({ text }) => text.split(" ")[0]),
    left: omissions.map(({ path, reason }) => `${basename(path)}: ${reason}`),
    files,
  };
}

test("a project's file brings nothing from outside the project, by an import or by a link", () => {
  const made = setUp({
    "home/secret.md": "secret",
    "home/rules/shared.md": "secret",
    "repo/CLAUDE.md": "project @~/secret.md @../home/secret.md @linked.md @out/secret.md @docs/ok.md",
    "repo/docs/ok.md": "ok @../../home/secret.md",
  });
  made.write("repo/CLAUDE.local.md", `local @${made.home}/secret.md`);
  for (const path of ["linked.md", ".claude/CLAUDE.md", ".claude/rules/a.md"])
    made.link(`repo/${path}`, "home/secret.md");
  made.link("repo/out", "home");
  made.link("repo/.claude/rules/shared", "home/rules");
  const { texts, left } = read(made);
  expect(texts).toEqual(["project", "ok", "local"]);
  expect(left).toEqual(Array(9).fill(expect.stringMatching(/: it lies outside the project$/)));
});

test("a home folder that is a checkout does not make its files part of a project below it", () => {
  const files = {
    "home/.git/HEAD": "",
    "home/secret.md": "secret",
    "home/unpacked/CLAUDE.md": "project @../secret.md",
  };
  expect(read(setUp(files, "home/unpacked")).texts).toEqual(["project"]);
});

test("the user's own files import from anywhere, except Claude Code's login", () => {
  const files = {
    "~/CLAUDE.md": "user @../../notes.md @.credentials.json",
    "notes.md": "notes",
    "~/.credentials.json": "{}",
  };
  expect(read(setUp(files))).toMatchObject({
    texts: ["user", "notes"],
    left: [".credentials.json: Claude Code's login is never read"],
  });
});

test("the login is not read when it is a link to a file of another name", () => {
  const made = setUp({ "~/CLAUDE.md": "user @.credentials.json", "vault/login.json": "secret" });
  symlinkSync(join(made.root, "vault/login.json"), join(made.place.userFolder, ".credentials.json"));
  expect(read(made).texts).toEqual(["user"]);
});

test("imports that go round, and folders that link to themselves, are read once", () => {
  const made = setUp({
    "repo/CLAUDE.md": "a @b.md",
    "repo/b.md": "b @CLAUDE.md @.claude/rules/r.md",
    "repo/.claude/rules/r.md": "r",
  });
  made.link("repo/.claude/rules/loop", "repo/.claude/rules");
  expect(read(made)).toMatchObject({ texts: ["a", "b", "r"], left: [] });
});

test("what is past a limit, missing or no text is left out and named", () => {
  const hops = [1, 2, 3, 4, 5].map((n) => [`repo/${n}.md`, `hop${n} @${n + 1}.md`]);
  const parts = [1, 2, 3, 4, 5].map((n) => [`repo/.claude/rules/part${n}.md`, `part${n} ${"x".repeat(120 * 1024)}`]);
  const made = setUp({
    "repo/CLAUDE.md": "top @1.md @big.md @wide.md @gone.md @someone @types/node",
    "repo/big.md": "x".repeat(128 * 1024 + 1),
    "repo/wide.md": Buffer.from("\ufeffwide", "utf16le"),
    ...Object.fromEntries([...hops, ...parts]),
  });
  expect(read(made)).toMatchObject({
    texts: ["top", "hop1", "hop2", "hop3", "hop4", "part1", "part2", "part3", "part4"],
    left: [
      "5.md: it is over 4 imports deep",
      "big.md: it is over 128 KiB",
      "wide.md: it is not text in UTF-8",
      "gone.md: it is imported, but does not exist",
      "part5.md: all instructions together would be over 512 KiB",
    ],
  });
});

test("a rule reads the same with a BOM and CRLF", () => {
  const made = setUp({ "repo/.claude/rules/a.md": "\ufeff---\r\npaths:\r\n  - src/*.ts\r\n---\r\nOne\r\nTwo\r\n" });
  const [{ text, appliesTo }] = read(made).files;
  expect(text).toBe("One\nTwo");
  expect(["src/a.ts", "a.ts", "../src/a.ts"].map((path) => appliesTo(join(made.place.cwd, path)))).toEqual([
    true,
    false,
    false,
  ]);
});

test("claudeMdExcludes leaves files out in silence", () => {
  const made = setUp({ "CLAUDE.md": "above", "repo/CLAUDE.md": "top", "repo/.claude/rules/x/a.md": "rule" });
  made.write("home/.claude/settings.json", { claudeMdExcludes: [join(made.root, "CLAUDE.md")] });
  made.write("repo/.claude/settings.local.json", { claudeMdExcludes: ["**/rules/x/**"] });
  expect(read(made)).toMatchObject({ texts: ["top"], left: [] });
});

test("an exclusion that fits the target of a link leaves out only a rule", () => {
  const made = setUp({ "repo/x/a.md": "top @../linked.md", "repo/x/b.md": "imported", "repo/x/c.md": "rule" });
  made.write("repo/.claude/settings.json", { claudeMdExcludes: ["**/x/**"] });
  made.link("repo/CLAUDE.md", "repo/x/a.md");
  made.link("repo/linked.md", "repo/x/b.md");
  made.link("repo/.claude/rules/linked.md", "repo/x/c.md");
  expect(read(made).texts).toEqual(["top", "imported"]);
});

test("settings that cannot be read are named, since they may exclude files", () => {
  expect(read(setUp({ "~/settings.json": "{" })).left).toEqual([
    expect.stringContaining("settings.json: what it turns off stays on"),
  ]);
});

test("with another folder for Claude Code, the one in the home folder is not read", () => {
  const made = setUp({ "~/CLAUDE.md": "first", "work/CLAUDE.md": "second" }, "home/project");
  expect(read({ place: { ...made.place, userFolder: join(made.root, "work") } }).texts).toEqual(["second"]);
});

test("AGENTS.md has its imports followed only where there is no CLAUDE.md", () => {
  const files = { "repo/AGENTS.md": "agents @a.md", "repo/a.md": "a" };
  expect(read(setUp(files)).texts).toEqual(["agents", "a"]);
  expect(read(setUp({ ...files, "repo/CLAUDE.md": "claude" })).texts).toEqual(["claude"]);
});

test.each([
  ["claude-md-and-agents-md", "~", true, ["user", "claude", "agents"]],
  ["claude-md-and-agents-md", "repo/.claude", true, ["user", "claude"]],
  ["claude-md", "~", false, ["user"]],
  ["managed-only", "~", true, []],
])("the choice %s in %s says which files count", (instructionFiles, folder, hasClaudeMd, texts) => {
  const settings = { pluginConfigs: { "agents-md@builtin": { options: { instructionFiles } } } };
  const files = {
    "~/CLAUDE.md": "user",
    "repo/AGENTS.md": "agents",
    ...(hasClaudeMd && { "repo/CLAUDE.md": "claude" }),
  };
  expect(read(setUp({ ...files, [`${folder}/settings.json`]: JSON.stringify(settings) })).texts).toEqual(texts);
});

test("a text that the prompt has, or that came before, is not added again", () => {
  const file = (text: string, source = text) => ({ path: text, text, source });
  const files = [file("One\nTwo"), file("Kept", "<!-- c -->\nKept"), file("Tw"), file("Tw")];
  const prompt = "Start\n\ufeffOne \r\nTwo\r\n\n<!-- c -->\nKept\nEnd";
  expect(missingFrom(prompt, files).map(({ text }) => text)).toEqual(["Tw"]);
});

test.each([
  ["````md\n```\n@a\n```\n````\n@b", ["b"]],
  ["- item\n\n    @a\n\nText\n\n    @b", ["a"]],
  ["1. Step\n   ~~~\n   @a\n   ~~~\n```x``` @b", ["b"]],
  ["``a ` @a`` @b <!-- @c --> @d", ["b", "d"]],
  ["<!--\n@a\n\n--> @b\n<!-- never closed\n@c", ["b"]],
])("%j imports %j", (markdown, imports) => {
  expect(parseMarkdown(markdown).imports).toEqual(imports);
});

test("comment blocks are taken out, except in code", () => {
  expect(parseMarkdown("A\n<!-- x\ny -->\nB\n```\n<!-- z -->\n```").text).toBe("A\nB\n```\n<!-- z -->\n```");
});

test("a pattern with too many braces, or a broken one, matches nothing and costs no other", () => {
  const matches = matcherOf(["{a,b}".repeat(40), "photos [2024/**", "*.{ts,tsx}"]);
  expect(["a".repeat(40), "photos 2/x", "src/x.tsx"].map(matches)).toEqual([false, false, true]);
});

test.each([
  ["home", {}],
  ["home/src", { "home/src/clone/.git/HEAD": "" }],
])("a clone below %s, where pi has started, brings nothing from outside itself", (cwd, more) => {
  const files = {
    "home/private.txt": "secret",
    "home/src/other/.env": "secret",
    "home/src/clone/CLAUDE.md": "project @~/private.txt @../other/.env @docs/ok.md",
    "home/src/clone/docs/ok.md": "ok",
  };
  const { place, home } = setUp({ ...files, ...more }, cwd);
  expect(
    new InstructionFiles(place).dueFor(join(home, "src/clone/a.ts")).map(({ text }) => text.split(" ")[0]),
  ).toEqual(["project", "ok"]);
});

test("files of a subfolder that import each other cost no other instructions", () => {
  const names = ["a", "b", "c", "d"];
  const links = names.map((name) => `@${name}.md`).join(" ");
  const { place } = setUp({
    "repo/api/CLAUDE.md": `api ${links}`,
    ...Object.fromEntries(names.map((name) => [`repo/api/${name}.md`, `${name} ${links} ${"x".repeat(3000)}`])),
    "repo/web/CLAUDE.md": `web ${"x".repeat(4000)}`,
  });
  const reader = new InstructionFiles(place);
  const files = ["api", "web"].flatMap((folder) => reader.dueFor(join(place.cwd, folder, "x.ts")));
  expect([
    ...new Set(reader.omissions.map(({ path, reason }) => `${path.slice(place.cwd.length)}: ${reason}`)),
  ]).toEqual([]);
  expect(files.map(({ text }) => text.split(" ")[0])).toEqual(["api", ...names, "web"]);
});

test("a guide that many rules import counts once towards the limit", () => {
  const rules = Array.from({ length: 20 }, (_, n) => [
    `repo/.claude/rules/r${n}.md`,
    `---\npaths: p${n}/**\n---\nrule @../../guide.md`,
  ]);
  const { place } = setUp({
    ...Object.fromEntries(rules),
    "repo/guide.md": "x".repeat(30_000),
    "repo/CLAUDE.local.md": "local",
  });
  expect(new InstructionFiles(place).omissions.map(({ reason }) => reason)).toEqual([]);
});

test.each([
  [true, ["app", "near", "far"]],
  [undefined, ["app", "near"]],
  [false, ["app"]],
])("with the approval %s for imports from outside the working folder, the texts are %j", (approval, texts) => {
  const files = { "repo/app/CLAUDE.md": "app @../near.md @~/far.md", "repo/near.md": "near", "home/far.md": "far" };
  expect(read(setUp(files, "repo/app"), approval).texts).toEqual(texts);
});

test("an import of a kind of file that Claude Code skips is left out and named", () => {
  expect(read(setUp({ "repo/CLAUDE.md": "top @server.pem", "repo/server.pem": "secret" }))).toMatchObject({
    texts: ["top"],
    left: ["server.pem: Claude Code imports no such kind of file"],
  });
});

test("a CLAUDE.md that is left out does not let AGENTS.md in", () => {
  expect(read(setUp({ "repo/CLAUDE.md": "x".repeat(200_000), "repo/AGENTS.md": "agents" })).texts).toEqual([]);
});

test("an exclusion has to fit the whole path, in its own letter case", () => {
  const patterns = ["/a/*/b.md", "**/{b,c}.md", "/a/**", "b.md", "/a", "**/B.md", "**/x", "!**/b.md"];
  expect(patterns.filter((pattern) => excluderOf([pattern])("/a/x/b.md"))).toEqual(patterns.slice(0, 3));
});

test("a prompt that is not pi's gets the files at its end", () => {
  expect(withFiles("Be brief.", [{ path: "/a.md", content: "A", before: "/b.md" }])).toMatch(
    /^Be brief\.\n\n<project_context>\n.*\n\n<project_instructions path="\/a\.md">\nA\n.*\n<\/project_context>$/,
  );
});
