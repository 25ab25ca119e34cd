// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the syntax of the files under test
import { once } from "node:events";
import { join } from "node:path";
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
