import { reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { inputOf, MARKER, outcomes, prose } from "../harness/budget.ts";
import { isSummary, ON_OAUTH, say, startScene } from "../harness/index.ts";

const MODEL = "claude-haiku-4-5";
const PROMPTS = 16;

describe.each(ON_OAUTH)("a gateway's small window on $name", (place) => {
  async function behindGateway(contextWindow: number, more = {}) {
    const models = [
      { id: MODEL, context_window: contextWindow, ...more },
      { id: "team-embed", type: "embedding" },
    ];
    const scene = await startScene(place, { server: { listing: { models }, contextWindow }, pi: { model: MODEL } });
    const { pi } = scene;
    await expect.poll(async () => (await pi.send({ type: "get_state" })).model.contextWindow).toBe(contextWindow);
    await pi.send({ type: "set_thinking_level", level: "high" });
    return scene;
  }

  /** Each prompt adds about 3,000 tokens. The first has a file read. */
  async function converse({ pi, server, box }) {
    box.write(`${box.cwd}/notes.txt`, "Notes.");
    server.script = (request) => {
      if (isSummary(request)) return say("The gist.");
      return server.requests.length === 1
        ? reply(toolCall("read", { path: "notes.txt" }))
        : reply(text(prose("A.", 6000)));
    };
    const events = [];
    for (let at = 0; at < PROMPTS; at++) events.push(...(await pi.prompt(prose(`Q${at}.`, 6000))));
    return events;
  }

  test("a long conversation fits in 32k with thinking, and is compacted seldom", async () => {
    const scene = await behindGateway(32_000);
    const { models } = await scene.pi.send({ type: "get_available_models" });
    expect(models.filter(({ provider }) => provider === "claude")).toMatchObject([{ id: MODEL, maxTokens: 16_000 }]);

    const events = await converse(scene);
    const { requests } = scene.server;
    const turns = requests.filter((request) => !isSummary(request));
    expect(outcomes(events).filter((outcome) => outcome.startsWith("A."))).toHaveLength(PROMPTS);
    expect(requests.length - turns.length).toBeLessThanOrEqual(3);
    expect(requestText(turns.at(-1))).toMatch(/The gist\.[\s\S]*<read-files>[\s\S]*notes\.txt/);
    for (const request of turns) {
      expect(inputOf(request) + request.body.max_tokens).toBeLessThanOrEqual(32_000);
      expect(request.body.thinking.type).toBe("enabled");
      expect(requestText(request)).not.toContain(MARKER);
    }
  });

  test("a window under pi's own reserve is not compacted at every prompt", { tags: "slow" }, async () => {
    const scene = await behindGateway(16_000);
    const events = await converse(scene);
    expect(outcomes(events).filter((outcome) => outcome.startsWith("A."))).toHaveLength(PROMPTS);
    expect(scene.server.requests.filter(isSummary).length).toBeLessThan(PROMPTS / 2);
  });

  test("an output limit with no room for thinking still gives an answer", { tags: "slow" }, async () => {
    const { ask } = await behindGateway(32_000, { max_output_tokens: 1024 });
    const { requests } = await ask("Hello?", say("Hello."));
    expect(requests).toMatchObject([{ body: { max_tokens: 1024, thinking: { type: "disabled" } } }]);
  });
});
