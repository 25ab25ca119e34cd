import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Approvals, codeOf } from "../src/approvals.ts";
import { findRepository } from "../src/files/folders.ts";
import { findHooks } from "../src/hooks/find-hooks.ts";
import { readProjectFiles } from "../src/mcp/config/project-files.ts";
import { findPlugins } from "../src/plugins/find-plugins.ts";
import { ClaudeSettings } from "../src/settings/claude-settings.ts";
import { machine } from "./machine.ts";

const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
const hooksOf = (command: string) => ({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });

/** A real repository in `main`, with the linked worktree `one`. */
function repository(files: object) {
  const box = machine(Object.fromEntries(Object.entries(files).map(([path, content]) => [`main/${path}`, content])));
  const env = { PATH: process.env.PATH, HOME: box.home, GIT_CONFIG_NOSYSTEM: "1" };
  const config = ["user.name=A", "user.email=a@example.com", "protocol.file.allow=always"].flatMap((set) => [
    "-c",
    set,
  ]);
  const git = (cwd: string, words: string) =>
    execFileSync("git", [...config, ...words.split(" ")], { cwd: join(box.root, cwd), env, stdio: "pipe" });
  for (const words of ["init", "add .", "commit -m First", "worktree add ../one"]) git("main", words);
  const settingsIn = (cwd: string) => new ClaudeSettings({ cwd: join(box.root, cwd), home: box.home, env: {} });
  return { ...box, git, settingsIn };
}

/** `digest` is what version 0.5.0 stores for the text "a". */
const KINDS = [
  {
    kind: "mcp",
    file: ".mcp.json",
    approved: ".mcp.json",
    content: (command) => ({ mcpServers: { db: { command } } }),
    digest: sha256('{"mcpServers":{"db":{"command":"a"}}}'),
    find: ({ cwd }, approvals) => readProjectFiles(cwd, approvals).flatMap(({ project }) => project ?? []),
  },
  {
    kind: "hook",
    file: ".claude/settings.json",
    approved: ".claude/settings.json",
    content: hooksOf,
    digest: sha256('{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"a"}]}]}}'),
    find: (settings, approvals) => findHooks(settings.files(), approvals).projects,
  },
  {
    kind: "plugin",
    file: ".claude/skills/p/.claude-plugin/plugin.json",
    approved: ".claude/skills",
    content: (command) => ({ name: "p", mcpServers: { db: { command } } }),
    digest: sha256('[{"id":"p@skills-dir","isOn":true,"hooks":[],"servers":{"db":{"command":"a"}},"defaults":[]}]'),
    find: (settings, _approvals, agentDir) => findPlugins(settings, { agentDir, env: {} }).projects,
  },
];

function open({ kind, file, content, find }) {
  const box = repository({ [file]: content("a"), [`web/${file}`]: content("a") });
  const approvals = new Approvals(box.agentDir, kind);
  const filesIn = (cwd: string) => find(box.settingsIn(cwd), approvals, box.agentDir);
  return {
    ...box,
    approvals,
    filesIn,
    states: (...folders: string[]) => folders.map((cwd) => filesIn(cwd)[0].approval).join(" "),
    approve: (cwd: string) => approvals.approve(filesIn(cwd), codeOf(filesIn(cwd)[0]), {}),
    revoke: (cwd: string) => approvals.revoke(filesIn(cwd)),
    edit: (cwd: string, command: string) => box.write(`${cwd}/${file}`, content(command)),
  };
}

describe.each(KINDS)("an approval of kind $kind", (kind) => {
  test.each(["main", "one"])("given in %s holds in earlier and later worktrees, until any revokes it", async (cwd) => {
    const { git, states, approve, revoke } = open(kind);
    await approve(cwd);
    git("main", "worktree add ../two");
    expect(states("main", "one", "two", "two/web")).toBe("approved approved approved none");
    revoke("two");
    expect(states("main", "one", "two")).toBe("none none none");
  });

  test("outlasts its worktree, also in a subfolder and a bare repository", async () => {
    const { git, states, approve } = open(kind);
    git(".", "clone --bare main bare.git");
    git("bare.git", "worktree add ../first");
    await approve("first/web");
    git("bare.git", "worktree remove ../first");
    git("bare.git", "worktree add ../second");
    expect(states("second/web", "second", "main/web")).toBe("approved none none");
  });

  test("is for one text, and two texts leave each other alone", async () => {
    const { states, approve, revoke, edit } = open(kind);
    await approve("main");
    edit("one", "b");
    expect(states("main", "one")).toBe("approved changed");
    await approve("one");
    expect(states("main", "one")).toBe("approved approved");
    edit("one", "c");
    revoke("one");
    edit("one", "b");
    expect(states("main", "one")).toBe("approved changed");
  });

  test.each(["main", "one"])("that version 0.5.0 stored in %s holds everywhere, and can be revoked", async (cwd) => {
    const { root, write, git, states, approve, revoke, edit } = open(kind);
    const path = join(root, cwd, kind.approved);
    write(`agent/claude-${kind.kind}-approvals/${sha256(path)}.json`, { version: 1, path, sha256: kind.digest });
    git("main", "worktree add ../two");
    expect(states("main", "one", "two")).toBe("approved approved approved");
    edit(cwd, "b");
    await approve(cwd);
    expect(states(cwd, "two")).toBe("approved approved");
    revoke("two");
    edit(cwd, "a");
    expect(states("main", "one", "two")).toBe("changed changed changed");
  });

  test("that version 0.5.0 stored stays revoked when its worktree is made again", async () => {
    const { root, write, git, states, approve, revoke } = open(kind);
    const path = join(root, "one", kind.approved);
    write(`agent/claude-${kind.kind}-approvals/${sha256(path)}.json`, { version: 1, path, sha256: kind.digest });
    git(".", "clone main clone");
    const inClone = { version: 1, path: join(root, "clone", kind.approved), sha256: kind.digest };
    write(`agent/claude-${kind.kind}-approvals/${sha256(inClone.path)}.json`, inClone);
    git("main", "worktree remove ../one");
    await approve("main");
    revoke("main");
    git("main", "worktree add ../one");
    expect(states("main", "one", "clone")).toBe("none none approved");
  });

  test("of format 2 is written so and holds, and one of a later format does not", async () => {
    const { root, write, states, approve } = open(kind);
    const folder = `agent/claude-${kind.kind}-approvals/${sha256(`${root}/main/.git\0${kind.approved}`)}`;
    const record = { version: 2, path: join(root, "one", kind.approved), sha256: kind.digest };
    write(`${folder}/${kind.digest}.json`, { ...record, version: 3 });
    expect(states("main")).toBe("none");
    await approve("one");
    const stored = readdirSync(join(root, folder)).map((name) => readFileSync(join(root, folder, name), "utf8"));
    expect([states("main"), stored]).toEqual(["approved", [`${JSON.stringify(record)}\n`]]);
  });

  test.each([1, 2])("of format %i is not lent to a folder that only claims to be a worktree", async (version) => {
    const { root, write, link, git, states, approve, edit } = open(kind);
    for (const cwd of ["main", "one"]) {
      const path = join(root, cwd, kind.approved);
      if (version === 2) await approve(cwd);
      else write(`agent/claude-${kind.kind}-approvals/${sha256(path)}.json`, { version, path, sha256: kind.digest });
    }
    git(".", "clone main clone");
    git("main", "submodule add ../clone module");
    cpSync(join(root, "one"), join(root, "copy"), { recursive: true });
    write("file/.git", `gitdir: ${root}/main/.git\n`);
    write("common/.git/commondir", `${root}/main/.git\n`);
    write("lists/.git/worktrees/one/gitdir", `${root}/one/.git\n`);
    write("lists/.git/worktrees/main/gitdir", `${root}/main/.git\n`);
    write("own/.git", "gitdir: git/worktrees/own\n");
    write("own/git/worktrees/own/gitdir", "../../../.git\n");
    write("own/git/worktrees/own/commondir", `${root}/main/.git\n`);
    write("own/git/config", `[core]\n\tworktree = ${root}/main\n`);
    write("main/worktrees/unpacked/.git", "gitdir: .\n");
    write("main/worktrees/unpacked/gitdir", ".git\n");
    link("to-folder/.git", "main/.git");
    link("to-file/.git", "one/.git");
    const shipped = ["file", "common", "lists", "own", "main/worktrees/unpacked", "to-folder", "to-file"];
    for (const cwd of shipped) edit(cwd, "a");
    mkdirSync(join(root, "borrowed/.git"), { recursive: true });
    const [first] = kind.file.split("/");
    link(`borrowed/${first}`, `main/${first}`);
    // A plugin that a link leads to is not read at all.
    const all = [...shipped, "clone", "main/module", "copy", ...(kind.kind === "plugin" ? [] : ["borrowed"])];
    expect(all.filter((cwd) => states(cwd) !== "none")).toEqual([]);
    expect(findRepository(join(root, "main/worktrees/unpacked")).key).toBe(join(root, "main/worktrees/unpacked"));
  });
});

test("a stored approval of format 2 still holds", () => {
  const stored = join(import.meta.dirname, "released");
  const { root, agentDir } = repository({ ".mcp.json": readFileSync(join(stored, "mcp.json")) });
  // Its folder is named after the repository, which lies elsewhere in this test.
  const folderOf = (top: string): string => join("claude-mcp-approvals", sha256(`${top}/.git\0.mcp.json`));
  cpSync(join(stored, folderOf("/home/me/shop")), join(agentDir, folderOf(`${root}/main`)), { recursive: true });
  const [{ project }] = readProjectFiles(join(root, "one"), new Approvals(agentDir, "mcp"));
  expect(project.approval).toBe("approved");
});

test("a submodule shares approvals with its own worktrees", async () => {
  const { git, states, approve } = open(KINDS[0]);
  git(".", "clone main clone");
  git("main", "submodule add ../clone module");
  git("main/module", "worktree add ../../apart");
  await approve("main/module");
  expect(states("apart", "main")).toBe("approved none");
});

test("a worktree within the main checkout is asked once about a file that both have", async () => {
  const { git, approvals, filesIn } = open(KINDS[0]);
  git("main", "worktree add .claude/worktrees/inner");
  const ctx = { hasUI: true, ui: { confirm: vi.fn(async () => true) } };
  await approvals.approve(filesIn("main/.claude/worktrees/inner"), "", ctx, () => ["", ""]);
  expect(filesIn("main/.claude/worktrees/inner").map(({ approval }) => approval)).toEqual(["approved", "approved"]);
  expect(ctx.ui.confirm).toHaveBeenCalledTimes(1);
});

test("a script can give a code again while another file waits", async () => {
  const { approve, edit } = open(KINDS[0]);
  edit("main/web", "b");
  expect([await approve("main/web"), await approve("main/web")]).toEqual([
    { text: "Approval saved.", failed: false },
    { text: "Already approved.", failed: false },
  ]);
});

test("a plugin from a marketplace in the main checkout has one approval, and an earlier release's holds", () => {
  const manifest = "market/p/.claude-plugin/plugin.json";
  const { root, agentDir, write, settingsIn } = repository({
    ".claude/settings.json": { enabledPlugins: { "p@m": true } },
    "market/.claude-plugin/marketplace.json": { plugins: [{ name: "p", source: "./p" }] },
    [manifest]: { name: "p", ...hooksOf("a") },
  });
  const installLocation = join(root, "main/market");
  write("home/.claude/plugins/known_marketplaces.json", {
    m: { source: { source: "directory", path: installLocation }, installLocation },
  });
  const fileIn = (cwd: string) => findPlugins(settingsIn(cwd), { agentDir, env: {} }).projects[0];
  new Approvals(agentDir, "plugin").set(fileIn("main").path, fileIn("main").digest);
  expect(fileIn("one").approval).toBe("approved");
  write(`main/${manifest}`, { name: "p", ...hooksOf("b") });
  const { path, approval } = fileIn("one");
  write(`agent/claude-plugin-approvals/${sha256(path)}.json`, {
    version: 1,
    path,
    sha256: sha256('[{"id":"p@m","isOn":true}]'),
  });
  expect([approval, fileIn("one").approval, fileIn("main").approval]).toEqual(["changed", "approved", "changed"]);
});
