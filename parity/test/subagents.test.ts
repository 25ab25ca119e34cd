import { join } from "node:path";
import { reply, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  cliPids,
  EVERYWHERE,
  fixture,
  KEEP_LITTLE,
  LONG_PROMPT,
  ON_CLI,
  ON_OWN_PROVIDER,
  pause,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  startScene,
} from "../harness/index.ts";

const subagent = (options) => reply(toolCall("subagent", { extensions: [REPO_ROOT], ...options }));
/** Outlasts the timers that a session sets at its start and at the end of a run. */
const LINGER = reply(toolCall("bash", { command: "sleep 0.3" }));

describe.each([...EVERYWHERE, ...ON_OWN_PROVIDER])("$name", (place) => {
  test(
    "the parent goes on after subagents that were disposed of, with a task and without",
    slowOnCli(place),
    async () => {
      const config = { cli: { prewarm: false } };
      const { ask, pi } = await startScene(place, { fixtures: ["subagent.ts"], config });
      const idle = subagent({ whole: true });
      const { requests } = await ask(
        "Go",
        subagent({ whole: true, task: "Look" }),
        say("Report"),
        idle,
        LINGER,
        say("Done"),
      );
      expect(resultsOf(requests.at(-1)).slice(0, 2)).toEqual(["Report", "No task."]);
      expect([pi.stderr, pi.notices, await pi.close()]).toEqual(["", [], 0]);
    },
  );
});

for (const place of EVERYWHERE)
  describe(`a subagent that ends while its parent waits for the model, ${place.name}`, slowOnCli(place), () => {
    const scene = sharedScene(place, {
      fixtures: ["subagent.ts"],
      settings: KEEP_LITTLE,
      config: { cli: { prewarm: false } },
    });

    async function endDuring(action: () => Promise<unknown>, words: string) {
      await scene.ask(LONG_PROMPT, subagent({ stays: true }), say("One"));
      await scene.ask(LONG_PROMPT, say("Two"));
      const [paused, resume] = pause(0);
      scene.server.script = () => ({ ...say(words), ...paused });
      const result = action();
      await until(() => scene.server.requests.length === 4, "the request");
      await scene.pi.send({ type: "prompt", message: "/end-subagent" });
      resume();
      return result;
    }

    test("does not cut off the parent's summary", async () => {
      expect(await endDuring(() => scene.pi.send({ type: "compact" }), "Gist")).toMatchObject({
        summary: expect.stringContaining("Gist"),
      });
    });

    test("fails a side call that it was serving, in a way that can be retried", async () => {
      const answer = await endDuring(() => scene.probe("sideCall", { prompt: "Aside" }), "Unread");
      expect(answer).toMatchObject({ stopReason: "error", errorCode: "crashed" });
    });
  });

describe.each(ON_CLI)("a disposed subagent of $name", (place) => {
  const servers = { mcpServers: { lab: { command: "node", args: [fixture("mcp-stdio.ts")] } } };
  const scene = sharedScene(place, {
    fixtures: ["subagent.ts"],
    config: { cli: { prewarm: true } },
    prepare: (box) =>
      box.write(
        join(box.home, ".claude.json"),
        JSON.stringify({ ...JSON.parse(box.read(join(box.home, ".claude.json"))), ...servers }),
      ),
  });
  const count = (word) => scene.box.processes().filter(({ command }) => command.includes(word)).length;

  async function expectNothingLeft(options): Promise<void> {
    await scene.ask("Go", subagent({ task: "Look", ...options }), say("Report"), say("Done"));
    // The parent keeps its spare and its MCP server, and the shells that watch them.
    const left = () => [cliPids(scene.box).length, count("mcp-stdio"), count("/bin/sh")];
    await expect.poll(left, { timeout: 10_000 }).toEqual([1, 1, 2]);
  }

  test("with its own copy of the extension leaves no claude, MCP server or shell", () =>
    expectNothingLeft({ whole: true }));
  test("with a copy that hears of no start leaves none", { tags: "slow" }, () => expectNothingLeft({}));
  test("with its parent's copy leaves none", { tags: "slow" }, () => expectNothingLeft({ extensions: [] }));
});
