import { join } from "node:path";
import { offeredTools, reply, requestText, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { blocksOf, expectAppendOnly, ON_CLI, occurrences, resultsOf, say, sharedScene } from "../harness/index.ts";

const call = (name: string, input: object) => toolCall(name, input, { verbatim: true });

describe.each(ON_CLI)("$name", (place) => {
  const files = { "AGENTS.md": "PI-RULES", ".claude/CLAUDE.md": "CLAUDE-RULES", "a.txt": "one one\n" };
  const scene = sharedScene(place, { files, config: { cli: { prewarm: false } } });
  async function configure(cli) {
    scene.configure({ config: { cli: { prewarm: true, ...cli } } });
    await scene.reload();
  }

  test('cli.tools "claude" offers the built-ins that are active in pi, and only pi runs them', async () => {
    await configure({ tools: "claude" });
    await scene.probe("activate", ["read", "edit", "bash"]);
    const file_path = join(scene.box.cwd, "a.txt");
    const calls = [
      call("Read", { file_path }),
      call("Bash", { command: "echo x >> runs", timeout: 30_000 }),
      call("Edit", { file_path, old_string: "one", new_string: "1", replace_all: true }),
    ];
    const edit = call("Edit", { file_path, old_string: "one one", new_string: "one one more" });
    const { requests } = await scene.ask("Work", reply(...calls), reply(edit), say("Done"));
    expect(offeredTools(requests[0].body).map(({ name }) => name)).toEqual(["Bash", "Edit", "Read"]);
    expect(resultsOf(requests[1])).toEqual([
      "one one",
      "(no output)",
      expect.stringContaining("one edit for each occurrence"),
    ]);
    const replayed = [...calls, edit].map(({ name, json }) => ({ name, input: JSON.parse(json) }));
    expect(blocksOf(requests[2], "tool_use")).toMatchObject(replayed);
    expect(["runs", "a.txt"].map(scene.box.read)).toEqual(["x\n", "one one more\n"]);
    expectAppendOnly(requests);
  });

  test.for([
    ["append", { "PI-RULES": 1, "CLAUDE-RULES": 0 }],
    ["claude", { "PI-RULES": 0, "CLAUDE-RULES": 1 }],
  ])(
    'cli.systemPrompt "%s" sends the CLI\'s prompt with the right rules, and only appends',
    { tags: "slow" },
    async ([mode, counts]) => {
      await configure({ systemPrompt: mode });
      await scene.ask("Work", reply(toolCall("write", { path: "new.txt", content: "" })), say("Done"));
      const { requests } = await scene.ask("More", say("Done"));
      const sent = requestText(requests[0]);
      expect(Object.fromEntries(Object.keys(counts).map((mark) => [mark, occurrences(sent, mark)]))).toEqual(counts);
      expect(sent.includes("inside pi, a coding agent")).toBe(mode === "append");
      expect(sent).toContain("# Doing tasks");
      expectAppendOnly(scene.server.requests);
      expect(scene.served().slice(-2)).toMatchObject([{ warm: true }, { warm: true }]);
    },
  );
});
