import { apiFailure, billedInput, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { compactions, inputOf, openConversation, outcomes, prose, rounds } from "../harness/budget.ts";
import { EVERYWHERE, on, sharedScene, slowOnCli } from "../harness/index.ts";

const SLOW = { tags: "slow" };

// Each case runs on pi's own Anthropic provider and on ours, with a window of 200,000 tokens.
describe.each(EVERYWHERE)("$name, beside pi's own provider", (place) => {
  const fixtures = ["one-line.ts"];
  const scenes = { anthropic: sharedScene(on("anthropic"), { fixtures }), claude: sharedScene(place, { fixtures }) };

  /** Plays the case on both, and checks that ours was billed at most 5% more. Gives both results. */
  async function onBoth(options, play) {
    const run = async (provider) => {
      const conversation = await openConversation(scenes[provider], { provider, ...options() });
      const result = await play(conversation, scenes[provider]);
      return { result, billed: billedInput(conversation.server.requests.map(atShortLifetime)) };
    };
    const [own, ours] = await Promise.all([run("anthropic"), run("claude")]);
    expect(ours.billed / own.billed).toBeLessThanOrEqual(1.05);
    return [own.result, ours.result];
  }
  const plain = () => ({});
  const ofTokens = (label, tokens) => prose(label, tokens * 4);

  test("sends a prompt of 151k that an extension's message follows", async () => {
    const prompt = ofTokens("NOTED", 151_000).trim();
    const [own, ours] = await onBoth(plain, async ({ say, turns }) => {
      const ended = outcomes(await say(prompt));
      return [
        ended,
        turns().map((request) => [prompt, "One line."].every((part) => requestText(request).includes(part))),
      ];
    });
    expect(own).toEqual([["ok"], [true]]);
    expect(ours).toEqual(own);
  });

  test("has one error after a 413 at 12k tokens, and whole requests from then on", slowOnCli(place), async () => {
    const history = rounds(10, (label) => ofTokens(label, 500));
    const [own, ours] = await onBoth(
      () => ({ history }),
      async ({ say, server, turns }) => {
        server.reply(apiFailure(413, "request_too_large", "Request exceeds the maximum allowed number of bytes."));
        const ended = outcomes(await say("One", "Two", "Three")).map((outcome) => outcome === "ok");
        return [ended, turns().map((request) => requestText(request).includes("Q0."))];
      },
    );
    expect(own).toEqual([[false, true, true], Array(3).fill(true)]);
    expect(ours).toEqual(own);
    expect(scenes.claude.pi.notices).toEqual([expect.stringMatching(/^The server refused a request of .* kB.*413/)]);
  });

  test.for([
    ["a resume", ({ resume }) => resume(), true],
    ["a reload", (_conversation, scene) => scene.reload(), true],
    ["a model switch", ({ choose }) => choose("claude-opus-4-5"), false],
  ])("sends 151k whole after %s", slowOnCli(place), async ([, interrupt, isCached]) => {
    const history = rounds(15, (label) => ofTokens(label, 5000));
    const [own, ours] = await onBoth(
      () => ({ history }),
      async (conversation, scene) => {
        await conversation.say("One");
        await interrupt(conversation, scene);
        await conversation.say("Two");
        const [, last, ...more] = conversation.server.requests;
        return [inputOf(last) > 150_000, last.usage.cache_read_input_tokens > 150_000, more];
      },
    );
    expect(own).toEqual([true, isCached, []]);
    expect(ours).toEqual(own);
  });

  test.for([true, false])("sends sparse text whole after a resume, with compaction %s", SLOW, async (enabled) => {
    const history = rounds(17, (label) => prose(label, 30_000), 170_000);
    history.at(-1).model = "claude-haiku-4-5";
    const [own, ours] = await onBoth(
      () => ({ history, bytesPerToken: 6, compaction: { enabled } }),
      async ({ say, resume, turns }) => {
        await say("One");
        await resume();
        return [outcomes(await say("Two")), turns().map((request) => inputOf(request) > 170_000)];
      },
    );
    expect(own).toEqual([["ok"], [true, true]]);
    expect(ours).toEqual(own);
  });

  test("compacts and answers when the user's own shell commands have filled the window", SLOW, async () => {
    const [own, ours] = await onBoth(
      () => ({ history: rounds(1, (label) => label), bytesPerToken: 3 }),
      async ({ say, box, pi }) => {
        box.write("log.txt", Array(500).fill(prose("Line", 94)).join("\n"));
        for (let count = 0; count < 13; count++) await pi.send({ type: "bash", command: "cat log.txt" });
        const events = await say("What failed?");
        return [outcomes(events).at(-1), compactions(events)];
      },
    );
    expect(own).toEqual(["ok", ["overflow done"]]);
    expect(ours).toEqual(own);
  });

  test("keeps a paste of 179k for the question about it", slowOnCli(place), async () => {
    const paste = ofTokens("PASTE", 179_000).trim();
    const [own, ours] = await onBoth(plain, async ({ say, server }) => {
      const events = await say(paste, "What does it say?");
      return [compactions(events), server.requests.map((request) => requestText(request).includes(paste))];
    });
    expect(own).toEqual([[], [true, true]]);
    expect(ours).toEqual(own);
  });

  test("lets pi compact in the middle of a run of 60 reads of 9k", slowOnCli(place), async () => {
    const reads = () => {
      let steps = 0;
      return { turn: () => reply(steps++ < 60 ? toolCall("read", { path: "notes.txt" }) : text("All read.")) };
    };
    const [own, ours] = await onBoth(reads, async ({ say, box, turns, refusals }) => {
      box.write("notes.txt", ofTokens("Notes", 9000));
      const events = await say("Read the notes again and again");
      const isCut = turns().some((request) => requestText(request).includes("omitted to fit"));
      return [outcomes(events).at(-1), compactions(events), refusals(), isCut];
    });
    expect(own).toEqual(["All read.", Array(3).fill("threshold done"), [], false]);
    expect(ours).toEqual(own);
  });
});

/** Our transports cache for an hour, which costs more to write. Here all writes count alike. */
function atShortLifetime(request) {
  const { usage } = request;
  const cache_creation = { ephemeral_5m_input_tokens: usage.cache_creation_input_tokens, ephemeral_1h_input_tokens: 0 };
  return { ...request, usage: { ...usage, cache_creation } };
}
