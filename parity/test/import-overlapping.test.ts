import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { CLAUDE_PATH } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { EVERYWHERE, resultsOf, type Scene, say, startScene } from "../harness/index.ts";

const ID = "11111111-1111-4111-8111-111111111111";
const TASK = { description: "d", prompt: "SUBTASK", subagent_type: "general-purpose" };
const OPTIONS = {
  files: { "a.txt": "ALPHA\n", ".claude/skills/ship/SKILL.md": "---\ndescription: Ships\n---\nSKILL-TEXT" },
  config: { cli: { prewarm: false } },
};

/** Has the real CLI write a session of these replies, imports it, and gives pi's next request. */
async function continued(scene: Scene, ...replies) {
  const { box, server } = scene;
  server.script = ({ body }) =>
    JSON.stringify(body.messages[0]).includes("SUBTASK")
      ? reply(text("REPORT"), { hold: { until: sleep(500) } })
      : (replies.shift() ?? say("Done."));
  const allowed = ["--permission-mode=default", "--allowedTools=Bash,Read,Agent,Skill"];
  const child = box.spawn(CLAUDE_PATH, ["-p", "GO", ...allowed, "--model=claude-sonnet-4-6", "--session-id", ID]);
  child.stdin.end();
  await readText(child.stdout);
  await scene.claude(`import ${ID}`);
  return (await scene.ask("NEXT")).requests[0];
}

describe.each(EVERYWHERE)("/claude import of calls that overlap, $name", (place) => {
  const read = ({ box }: Scene) => toolCall("Read", { file_path: join(box.cwd, "a.txt") });

  test("keeps parallel calls when the first one ends last", { tags: "slow" }, async () => {
    const scene = await startScene(place, OPTIONS);
    const request = await continued(
      scene,
      reply(toolCall("Agent", { ...TASK, run_in_background: false }), read(scene)),
    );
    expect(resultsOf(request)).toEqual([expect.stringContaining("REPORT"), expect.stringContaining("ALPHA")]);
  });

  test("keeps the report of a subagent that ran in the background", { tags: "slow" }, async () => {
    const scene = await startScene(place, OPTIONS);
    const request = await continued(
      scene,
      reply(toolCall("Agent", TASK)),
      reply(toolCall("Bash", { command: "sleep 2" })),
    );
    expect(requestText(request).match(/REPORT/g)).toEqual(["REPORT"]);
  });

  test.for([0, 200])(
    "keeps a skill and the call beside it, at %d ms a delta",
    { tags: "slow" },
    async (chunkDelayMs) => {
      const scene = await startScene(place, OPTIONS);
      const request = await continued(
        scene,
        reply(toolCall("Skill", { skill: "ship" }), read(scene), { chunkDelayMs }),
      );
      expect(scene.refusals()).toEqual([]);
      expect(resultsOf(request)).toEqual(["Launching skill: ship", expect.stringContaining("ALPHA")]);
      expect(requestText(request).match(/SKILL-TEXT/g)).toEqual(["SKILL-TEXT"]);
    },
  );
});
