import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { enabling, installedPlugins, type PluginSpec, writeAll } from "../fixtures/plugins.ts";
import { EVERYWHERE, occurrences, openScene, say } from "../harness/index.ts";
import { startsIn, witnessHook, witnessServer } from "../setup/plugins/programs.ts";

const EVENTS = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
const hooksOf = (event: string) => [
  { hooks: [witnessHook(event), { type: "command", command: `echo FROM-${event}` }] },
];
const POLICY: PluginSpec = {
  name: "policy",
  scope: "managed",
  files: { ".mcp.json": { db: witnessServer("db") } },
  manifest: { hooks: Object.fromEntries(EVENTS.map((event) => [event, hooksOf(event)])) },
};

describe.each(EVERYWHERE)("$name", (place) => {
  test("each hook of the organisation's plugin takes effect once, also where only its hooks may", {
    tags: "slow",
  }, async () => {
    const { run, server, box, expectCount } = await openScene(place, {
      managed: { settings: { ...enabling([POLICY]), allowManagedHooksOnly: true } },
      env: { MCP_CONNECT_TIMEOUT_MS: "60000" },
      config: { carryOver: { hooks: true, plugins: true } },
      prepare: (box) => writeAll(installedPlugins([POLICY], { home: box.home }), box.write),
    });
    server.reply(reply(toolCall("bash", { command: "true" })), say("Done"));
    await run(["-p", "Go"]);
    expectCount();
    // The `claude` program runs the organisation's hooks with each request, so there only their effect can be counted.
    const ran = startsIn(box).flatMap(({ role, args }) => (role === "hook" ? args : []));
    expect((place.transport === "cli" ? [...new Set(ran)] : ran).sort()).toEqual(EVENTS.toSorted());
    expect(startsIn(box).filter(({ role }) => role === "server")).toHaveLength(1);
    const sent = requestText(server.requests[0]);
    expect(["FROM-SessionStart", "FROM-UserPromptSubmit"].map((words) => occurrences(sent, words))).toEqual([1, 1]);
  });
});
