import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../src/plugins/command.ts";
import { HOOKS, MANAGED, PROJECT, place, STORE, turning, USER } from "./place.ts";

const IN_SKILLS = "work/.claude/skills/x/.claude-plugin/plugin.json";

test("an unapproved project turns nothing on, and turns off only what guards nothing", () => {
  const enabledPlugins = { ...turning(false, "guard", "library", "plain").enabledPlugins, "extra@m": true };
  const { on, approve } = place(
    { guard: { ...HOOKS, dependencies: ["library"] }, library: {}, plain: {}, extra: {} },
    { [USER]: turning(true, "guard", "library", "plain"), [PROJECT]: { enabledPlugins } },
  );
  expect(on()).toEqual(["guard@m", "library@m"]);
  approve();
  expect(on()).toEqual(["extra@m"]);
});

test("an approval as version 0.5.0 stores it still holds", () => {
  const { on, write, root } = place({ extra: {} }, { [PROJECT]: turning(true, "extra") });
  const path = join(root, PROJECT);
  const sha256 = "0749656b96d556eb096f79a01c46d76d8491d1f0e3807dd6893a4b2ddad69c22";
  expect(on()).toEqual([]);
  write(`agent/claude-plugin-approvals/${createHash("sha256").update(path).digest("hex")}.json`, {
    version: 1,
    path,
    sha256,
  });
  expect(on()).toEqual(["extra@m"]);
});

test("an unapproved project cannot push a guard out by naming a plugin of the same name", () => {
  const guard = { "home/.claude/skills/a/.claude-plugin/plugin.json": { name: "a", ...HOOKS } };
  const { on, write } = place({ a: {} }, { ...guard, [PROJECT]: turning(false, "a") });
  expect(on()).toEqual(["a@skills-dir"]);
  write(USER, turning(false, "a"));
  expect(on()).toEqual([]);
});

test("nothing is asked about a plugin that is on anyway, is not installed, or that the organisation decides on", () => {
  const files = {
    [USER]: turning(true, "a"),
    [PROJECT]: turning(true, "a", "b", "gone"),
    [MANAGED]: turning(false, "b"),
  };
  const { find, on } = place({ a: {}, b: {} }, files);
  expect([on(), find().projects]).toEqual([["a@m"], []]);
});

test("the approval of a plugin in the project ends when what it runs changes", () => {
  const { on, approve, write, find } = place({}, { [IN_SKILLS]: { name: "x", ...HOOKS } });
  expect(find().leftOut).toMatchObject([{ id: "x@skills-dir", type: "waiting" }]);
  approve();
  write(IN_SKILLS, { name: "x", description: "New", ...HOOKS });
  expect(on()).toEqual(["x@skills-dir"]);
  write("work/.claude/skills/x/.mcp.json", { db: { command: "run" } });
  expect([on(), find().projects]).toMatchObject([[], [{ approval: "changed" }]]);
});

test("an approval shows what would run as text, and takes only a yes or the right code", async () => {
  const manifest = { name: "x", mcpServers: { db: { command: "a\u001b[2K\u202eb" } } };
  const { find, on, approvals } = place({}, { [IN_SKILLS]: manifest });
  const asked = [];
  const answering = (yes) => ({ hasUI: true, ui: { confirm: async (_title, text) => asked.push(text) && yes } });
  for (const [args, ctx] of [
    ["approve", {}],
    ["approve 1234", {}],
    ["approve", answering(false)],
    ["allow", {}],
  ]) {
    expect((await runCommand(find, approvals, args, ctx)).failed).toBe(true);
  }
  expect([on(), asked]).toEqual([[], [expect.stringContaining("a\\u001b[2K\\u{202e}b")]]);
  await runCommand(find, approvals, "Approve", answering(true));
  expect(on()).toEqual(["x@skills-dir"]);
});

test("only the user can move the folder of plugins, or name further ones", () => {
  const { on, write, root } = place({ a: {} }, { [USER]: turning(true, "a"), "more/b/README.md": "" });
  const env = { CLAUDE_CODE_PLUGIN_CACHE_DIR: "~/elsewhere", CLAUDE_CODE_PLUGIN_DIRS: join(root, "more/b") };
  write(PROJECT, { env });
  expect([on(), on(env)]).toEqual([["a@m"], ["b@inline"]]);
  write(MANAGED, { disableSideloadFlags: true });
  expect(on(env)).toEqual([]);
});

test.each([
  ['\uFEFF{\r\n"name": "a"\r\n}', undefined],
  [
    '{"name": "a" // SECRET\n}',
    "Its plugin.json cannot be read. Claude Code allows no comment or trailing comma in it.",
  ],
  ['{\n"name": SECRET}', "Its plugin.json cannot be read. Line 2: This is not valid JSON."],
  [`{"name": "a", "hooks": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`, "nested over 16 levels"],
  ['{"name": {"toString": 1}}', "needs a name"],
  ['{"name": "a", "skills": "SECRET"}', "does not start with ./"],
  ['{"name": "a", "dependencies": [{"name": "b", "marketplace": {"toString": 1}}]}', "It needs b, which is not on."],
])("a manifest works, or its fault is named: %#", (manifest, reason) => {
  const { leftOut } = place({ a: manifest }, { [USER]: turning(true, "a") }).find();
  expect(leftOut).toEqual(reason ? [{ id: "a@m", type: "fault", reason: expect.stringContaining(reason) }] : []);
  expect(JSON.stringify(leftOut)).not.toContain("SECRET");
});

test.each([USER, MANAGED, `${STORE}/installed_plugins.json`, `${STORE}/known_marketplaces.json`])(
  "while %s is broken, a plugin is left out for that reason",
  (path) => {
    const { find, write } = place({ a: {} }, { [USER]: turning(true, "a") });
    write(path, "{");
    expect(find()).toMatchObject({ plugins: [], leftOut: [{ reason: expect.stringContaining("cannot be read") }] });
  },
);

test("a path or a link that leaves the plugin costs it that part alone, and the login is never read", () => {
  const { find, link, root } = place(
    { a: { skills: ["./../b", "./linked", "./more", { toString: 1 }], commands: "./gone.md" } },
    {
      [USER]: turning(true, "a"),
      "cache/b/SKILL.md": "",
      "cache/a/more/SKILL.md": "",
      "home/.claude/.credentials.json": { name: "x" },
    },
  );
  link("cache/a/linked", "cache/b");
  link(IN_SKILLS, "home/.claude/.credentials.json");
  const { plugins, leftOut } = find();
  expect(plugins).toMatchObject([{ skills: [join(root, "cache/a/more")], commands: [] }]);
  expect(plugins[0].faults).toHaveLength(4);
  expect(leftOut).toMatchObject([{ reason: "Its plugin.json is a link to Claude Code's login." }]);
});

test.each([
  ["home/.claude/skills/x", "dotfiles", true],
  ["more/x", "dotfiles", true],
  ["m/a", "m/common", true],
  ["m/a", "dotfiles", false],
  ["work/.claude/skills/x", "work/common", true],
  ["work/.claude/skills/x", "dotfiles", false],
])("a plugin in %s gets the parts that it links from %s: %s", (folder, target, isFollowed) => {
  const files = {
    [USER]: turning(true, ...(folder === "m/a" ? ["a"] : [])),
    [`${folder}/.claude-plugin/plugin.json`]: { name: "x" },
    [`${target}/hooks/hooks.json`]: HOOKS,
    [`${target}/skills/s/SKILL.md`]: "",
    [`${target}/.mcp.json`]: { db: { command: "run" } },
  };
  const { find, link, approve, root } = place({ a: {} }, files, { source: "directory" });
  for (const part of ["hooks/hooks.json", "skills", ".mcp.json"]) link(`${folder}/${part}`, `${target}/${part}`);
  approve();
  const [{ hooks, skills, servers }] = find(
    folder === "more/x" ? { CLAUDE_CODE_PLUGIN_DIRS: join(root, folder) } : {},
  ).plugins;
  expect([...hooks, ...skills, ...Object.keys(servers)]).toHaveLength(isFollowed ? 3 : 0);
});

test("the login is not read through a linked folder either", () => {
  const files = {
    "home/.claude/skills/x/.claude-plugin/plugin.json": { name: "x", mcpServers: "./up/.credentials.json" },
    "home/.claude/.credentials.json": { db: { command: "run" } },
  };
  const { find, link } = place({}, files);
  link("home/.claude/skills/x/up", "home/.claude");
  expect(find().plugins.map(({ servers }) => servers)).toEqual([{}]);
});

test("an approval shows the default that makes up a server's command, and ends when it changes", async () => {
  const manifest = (program) => ({
    name: "x",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the syntax of the file under test
    mcpServers: { db: { command: "${user_config.program}" } },
    userConfig: { program: { default: program } },
  });
  const { on, approve, write, find, approvals } = place({}, { [IN_SKILLS]: manifest("first") });
  expect((await runCommand(find, approvals, "", {})).text).toContain('default of "user_config.program": "first"');
  approve();
  expect(on()).toEqual(["x@skills-dir"]);
  write(IN_SKILLS, manifest("second"));
  expect(on()).toEqual([]);
});

test("a choice that is neither true nor false is named as a mistake", () => {
  const { leftOut } = place({ a: HOOKS }, { [USER]: { enabledPlugins: { "a@m": "true" } } }).find();
  expect(leftOut).toEqual([{ id: "a@m", type: "fault", reason: expect.stringContaining("must be true or false") }]);
});

test("the first record that is for this repository counts, in either version of the file", () => {
  const { find, write, root } = place({ a: {}, b: {} }, { [USER]: turning(true, "a"), "work/.git/HEAD": "" });
  const record = (name, folder) => ({
    scope: "local",
    installPath: join(root, "cache", name),
    projectPath: join(root, folder),
  });
  const rootWith = (records) => {
    write(`${STORE}/installed_plugins.json`, { plugins: { "a@m": records } });
    return find().plugins[0]?.root;
  };
  expect(rootWith([record("a", "other"), record("b", "work/sub"), record("a", "work")])).toBe(join(root, "cache/b"));
  expect(rootWith([record("a", "other")])).toBeUndefined();
  expect(rootWith({ installPath: join(root, "cache/a") })).toBe(join(root, "cache/a"));
});

const github = (repo, more = {}) => ({ source: "github", repo, ...more });
const git = (url) => ({ source: "git", url });

test.each([
  ["strictKnownMarketplaces", github("acme/m"), github("acme/m"), true],
  ["strictKnownMarketplaces", github("acme/*"), github("acme/m"), true],
  ["strictKnownMarketplaces", github("acme/*"), github("acme-2/m"), false],
  ["strictKnownMarketplaces", github("acme/m"), github("acme/m", { ref: "next" }), false],
  ["strictKnownMarketplaces", github("acme/m"), git("https://github.com/acme/m"), false],
  ["allowedMarketplaces", { source: "hostPattern", hostPattern: "^git\\.test$" }, git("me@git.test:a/m.git"), true],
  ["allowedMarketplaces", { source: "hostPattern", hostPattern: "(" }, git("https://git.test/m"), false],
  ["blockedMarketplaces", github("ACME/*"), git("git@github.com:acme/m.git"), false],
  ["blockedMarketplaces", git("https://github.com/acme/m.git/"), github("acme/m", { ref: "next" }), false],
  ["blockedMarketplaces", github("acme/m", { ref: "old" }), github("acme/m"), true],
])("with %s: %j, a plugin from %j is on: %s", (key, item, source, expected) => {
  const { on } = place({ a: {} }, { [USER]: turning(true, "a"), [MANAGED]: { [key]: [item] } }, source);
  expect(on()).toEqual(expected ? ["a@m"] : []);
});
