import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { exportSession } from "../../src/sessions.ts";
import { setUp } from "../carry-over/place.ts";

const user = (content) => ({ role: "user", content, timestamp: 1 });
const calls = (...content) => ({ role: "assistant", content, model: "m", stopReason: "toolUse", timestamp: 1 });
const call = (id, name, args = {}) => ({ type: "toolCall", id, name, arguments: args });
const result = (toolCallId, text) => ({
  role: "toolResult",
  toolCallId,
  toolName: "t",
  content: [{ type: "text", text }],
  timestamp: 1,
});

async function exported(messages, options?: object) {
  const { place } = setUp();
  const { path } = await exportSession(messages, {
    configDir: place.userFolder,
    cwd: place.cwd,
    tools: [],
    ...options,
  });
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return { path, blocks: lines.flatMap((line) => JSON.parse(line).message.content) };
}

test("an edit of two changes becomes two calls of Edit, each with a result", async () => {
  const edits = [1, 2].map((n) => ({ oldText: `old${n}`, newText: `new${n}` }));
  const { blocks } = await exported([calls(call("a", "edit", { path: "/f", edits })), result("a", "Edited.")]);
  expect(blocks).toMatchObject([
    { id: "a", name: "Edit", input: { file_path: "/f", old_string: "old1", new_string: "new1" } },
    { id: "a_1", name: "Edit", input: { file_path: "/f", old_string: "old2", new_string: "new2" } },
    { tool_use_id: "a", content: [{ text: "Edited." }] },
    { tool_use_id: "a_1", content: expect.stringContaining("part of the edit before") },
  ]);
});

test("an MCP tool gets Claude Code's name for it", async () => {
  const { blocks } = await exported([calls(call("a", "notes_find"))], { mcpName: () => "mcp__notes__find" });
  expect(blocks[0].name).toBe("mcp__notes__find");
});

test("a late result moves up to its call, a missing one is an error, and one without a call is text", async () => {
  const messages = [
    calls(call("a", "t"), call("b", "t")),
    user("Meanwhile"),
    result("a", "Late"),
    result("c", "Stray"),
  ];
  expect((await exported(messages)).blocks.slice(2)).toMatchObject([
    { tool_use_id: "a", content: [{ text: "Late" }] },
    { tool_use_id: "b", is_error: true },
    "Meanwhile",
    { text: "[Result of an earlier t call]" },
    { text: "Stray" },
  ]);
});

test("an error without content gets some, since the service would refuse it", async () => {
  const { blocks } = await exported([calls(call("a", "t")), { ...result("a", ""), isError: true }]);
  expect(blocks[1]).toMatchObject({ is_error: true, content: "The tool failed." });
});

test("an image that the service would refuse becomes a note, and only the session's file is left", async () => {
  const { path, blocks } = await exported([user([{ type: "image", mimeType: "image/bmp", data: "Qk0=" }])]);
  expect(blocks).toEqual([expect.stringContaining("An image was left out")]);
  expect(readdirSync(dirname(path))).toEqual([expect.stringMatching(/^[\da-f-]{36}\.jsonl$/)]);
});

test("a folder that cannot be made is named, with the cause", async () => {
  const { place, write } = setUp();
  write("home/.claude/projects", "a file");
  expect(await exportSession([user("Hello")], { configDir: place.userFolder, cwd: place.cwd, tools: [] })).toEqual({
    type: "not_exported",
    text: expect.stringMatching(/^Nothing was exported: cannot write to .*projects.* \(ENOTDIR\)\.$/),
  });
});
