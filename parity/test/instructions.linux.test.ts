import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { marksIn, memoryOf, writeFiles } from "../fixtures/claude-files.ts";
import { ON_CLI, say, startScene } from "../harness/index.ts";

describe.each(ON_CLI)("$name", (place) => {
  test.each(["append", "claude"])(
    "with cli.systemPrompt %s, the organisation's instructions, AGENTS.md and the memory arrive once",
    { tags: "slow" },
    async (systemPrompt) => {
      const { ask } = await startScene(place, {
        managed: { settings: { claudeMd: "M_setting" } },
        config: { carryOver: { instructions: true, memory: true }, cli: { systemPrompt, prewarm: false } },
        prepare: (box) =>
          writeFiles(box, {
            [join(box.managedDir, "CLAUDE.md")]: "M_managed",
            [join(box.managedDir, ".claude/rules/a.md")]: "M_rule",
            "AGENTS.md": "M_agents",
            [memoryOf(box)]: "M_memory",
          }),
      });
      const { requests } = await ask("Hello", say("Hi."));
      expect(marksIn(requests[0]).sort()).toEqual(["agents", "managed", "memory", "rule", "setting"]);
    },
  );
});
