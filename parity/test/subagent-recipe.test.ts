import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../fixtures/claude-files.ts";
import { EVERYWHERE, openScene, resultsOf, say } from "../harness/index.ts";

const manual = readFileSync(join(REPO_ROOT, "docs/coming-from-claude-code.md"), "utf8");
const RECIPE = /## Subagents.*?```sh\n(.*?)```/s.exec(manual)[1];

const FILES = {
  "~/.claude/agents/code reviewer.md":
    "---\r\nname: reviewer\r\ndescription: Reviews\r\ntools:\r\n  - NotebookRead\r\n  - Read\r\n  - Glob\r\nmodel: 'haiku'\r\n---\r\nM_reviewer\r\nmodel: kept\r\n",
  // As Claude Code's own /agents has written descriptions. This is not valid YAML.
  "~/.claude/agents/team/helper.md":
    '\ufeff---\nname: helper\ndescription: Helps. Examples: <example>Context: a task\nuser: "Help"</example>\nmodel: inherit\n---\nM_helper\n',
  "~/.claude/agents/README.md": "My subagents.",
  "~/.claude/settings.json": { permissions: { deny: ["Read(secret.txt)"] } },
  "secret.txt": "M_secret",
};

describe.each(EVERYWHERE)("$name", (place) => {
  test("the manual's recipe runs Claude Code's subagents with their tools, model and rules", {
    tags: "slow",
  }, async () => {
    const scene = await openScene(place, {
      config: { carryOver: true },
      // As `pi install` and `/model` leave it.
      settings: { packages: [REPO_ROOT], defaultProvider: "claude", defaultModel: "claude-sonnet-4-6" },
      prepare: (box) => writeFiles(box, FILES),
    });
    const PI = place.host.entry.replace(/\/dist\/.*/, "");
    expect(await once(scene.box.spawn("/bin/sh", ["-ec", RECIPE], { env: { PI } }), "close")).toEqual([0, null]);

    await scene.start({ extensions: [] });
    const { requests } = await scene.ask(
      "Have it checked.",
      reply(toolCall("subagent", { agent: "reviewer", task: "Check" })),
      reply(toolCall("read", { path: "secret.txt" })),
      say("Reviewed."),
      reply(toolCall("subagent", { agent: "helper", task: "Help" })),
      say("Helped."),
      say("Done."),
    );
    const [, reviewer, refused, , helper, last] = requests;
    expect([reviewer.body.model, helper.body.model]).toEqual([expect.stringContaining("haiku"), "claude-sonnet-4-6"]);
    const tools = reviewer.body.tools.flatMap(({ name, defer_loading }) => (defer_loading ? [] : name));
    expect(tools.map((name) => name.replace(/^mcp__pi__/, "")).sort()).toEqual(["find", "read"]);
    expect([reviewer, helper].map((request) => requestText(request).match(/M_\w+/g))).toEqual([
      ["M_reviewer"],
      ["M_helper"],
    ]);
    expect(requestText(reviewer)).toContain("model: kept");
    expect(resultsOf(refused)).toEqual([expect.stringContaining("deny rule")]);
    expect(resultsOf(last)).toEqual(["Reviewed.", "Helped."]);
  });
});
