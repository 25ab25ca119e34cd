import { existsSync } from "node:fs";
import { text as readAll } from "node:stream/consumers";
import { startModelServer } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { createSandbox } from "../src/index.ts";

test("the CLI obeys managed settings that only its sandbox can see", async () => {
  const existed = existsSync("/etc/claude-code");
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "echo Against policy >&2; exit 2" }] }] };
  await using server = await startModelServer();
  await using box = await createSandbox({ server, managed: { settings: { hooks }, mcp: { mcpServers: {} } } });
  expect(await readAll(box.spawn("ls", ["/etc/claude-code"]).stdout)).toBe("managed-mcp.json\nmanaged-settings.json\n");
  const child = box.spawn(box.claude, ["-p", "--tools", ""]);
  child.stdin.end("Say hello");
  expect(await readAll(child.stdout)).toContain("Against policy");
  expect(server.requests).toEqual([]);
  expect(existsSync("/etc/claude-code")).toBe(existed);
});
