// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { once } from "node:events";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { CLAUDE_PATH } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { AFTER_READING, AT_START, COMMAND, marksIn, START, writeFiles } from "../../fixtures/claude-files.ts";
import { stage } from "./bare-cli.ts";

// How Claude Code reads its own files. test/carry-over.test.ts expects the same of pi.

async function claude(box, prompt: string, env = {}): Promise<void> {
  const child = box.spawn(CLAUDE_PATH, ["-p", prompt, "--model", "claude-sonnet-4-6"], { cwd: START, env });
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
}

test("the CLI sends these instructions at the start, and those after it reads a file", async () => {
  const { server, box } = await stage();
  writeFiles(box);
  server.reply(reply(toolCall("Read", { file_path: join(box.cwd, START, "src/a.ts") })), reply(text("Read.")));
  await claude(box, "Read it");
  const [first, second] = server.requests.map(marksIn);
  expect(first).toEqual(AT_START);
  expect(second.slice(first.length).sort()).toEqual(AFTER_READING);
});

test("the CLI names a command after its folder, and counts its arguments from 0", async () => {
  const { server, box } = await stage();
  writeFiles(box);
  server.reply(reply(text("Fixed.")));
  await claude(box, COMMAND.typed);
  expect(requestText(server.requests[0])).toContain(COMMAND.sent);
});

test("the CLI reads each .mcp.json above its folder, and fills in variables from the user's settings only", async () => {
  const { server, box } = await stage();
  const logs = (name: string) => ({
    command: "sh",
    args: ["-c", `echo "${name} $1 $OWN" >> "$HOME/log"`, "sh", "${OWN} ${SHARED}"],
  });
  writeFiles(box, {
    "repo/.git/HEAD": "",
    ".mcp.json": { mcpServers: { above: logs("above"), both: logs("far") } },
    [`${START}/.mcp.json`]: { mcpServers: { both: logs("near") } },
    [`${START}/.claude/settings.local.json`]: { env: { SHARED: "project" } },
    "~/.claude/settings.json": { env: { OWN: "user" } },
  });
  server.reply(reply(text("Hello.")));
  await claude(box, "Hello", { OWN: "shell" });
  const lines = new Set(box.read(join(box.home, "log")).trim().split("\n"));
  expect([...lines].sort()).toEqual(["above user ${SHARED} user", "near user ${SHARED} user"]);
});

test("the CLI shares local servers and its approval of a project's among worktrees", { tags: ["slow"] }, async () => {
  const { box } = await stage({
    files: { ".mcp.json": JSON.stringify({ mcpServers: { shared: { command: "false" } } }) },
  });
  const sh = (script: string) => readAll(box.spawn("sh", ["-c", `exec </dev/null; ${script}`]).stdout);
  await sh(
    "git init && git add . && git -c user.name=A -c user.email=a@example.com commit -m A && git worktree add ../w",
  );
  const state = join(box.home, ".claude.json");
  const project = { hasTrustDialogAccepted: true, mcpServers: { own: { command: "false" } } };
  box.write(state, JSON.stringify({ ...JSON.parse(box.read(state)), projects: { [box.cwd]: project } }));
  const list = () => sh(`cd ../w && '${CLAUDE_PATH}' mcp list`);
  expect(await list()).toMatch(/shared: .*Pending approval.*\nown: .*Failed to connect/);
  box.write(".claude/settings.local.json", JSON.stringify({ enabledMcpjsonServers: ["shared"] }));
  expect(await list()).toMatch(/shared: .*Failed to connect/);
});
