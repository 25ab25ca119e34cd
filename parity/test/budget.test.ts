import { readFileSync } from "node:fs";
import {
  apiFailure,
  firstDifference,
  png,
  reply,
  requestText,
  text,
  thinking,
  toolCall,
} from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import {
  compactions,
  inputOf,
  MARKER,
  NO_COMPACTION,
  openConversation,
  outcomes,
  prose,
  rounds,
  TOLD,
} from "../harness/budget.ts";
import { blocksOf, EVERYWHERE, foreignReply, OLD_HOST, sharedScene, slowOnCli, user } from "../harness/index.ts";

const OFF = { budget: { enabled: false } };
const SLOW = { tags: "slow" };
const told = [expect.stringMatching(TOLD)];
const tooLong = expect.stringMatching(/^prompt is too long/i);
const holds = (words) => (request) => requestText(request).includes(words);
const picture = (length) => user([{ type: "image", mimeType: "image/png", data: png({ length }) }]);

/** 330,000 tokens, which pi takes for 58,000 to 124,000. */
function japanese(bytesPerToken) {
  return rounds(50, (label) => label.padEnd((330_000 * bytesPerToken) / 300, "今日は朝から雨が降っています。"));
}

/** Nine turns, each with an image of 4 MB on the wire. */
function screenshots() {
  return Array(9)
    .fill([picture(4_000_000), foreignReply("Seen.")])
    .flat();
}

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, { fixtures: ["one-line.ts"] });
  const open = (options) => openConversation(scene, options);
  const direct = place.transport === "oauth";
  const isOld = place.host === OLD_HOST;
  // Each transport, and each host, meets both ends of the range.
  const bytesPerToken = direct === isOld ? 4.5 : 2.1;

  describe("a summary comes before a cut", () => {
    test(
      `an inherited conversation of 330k at ${bytesPerToken} bytes a token is compacted, and goes on`,
      slowOnCli(place),
      async () => {
        const { pi, say, file, turns } = await open({ bytesPerToken, history: japanese(bytesPerToken) });
        const stored = readFileSync(file, "utf8");
        const events = await say("Go on", "And now?");
        expect([outcomes(events), compactions(events)]).toEqual([[tooLong, "ok", "ok"], ["overflow done"]]);
        const sent = turns().map((request) => ["The gist.", "A49.", MARKER].map((words) => holds(words)(request)));
        expect(sent).toEqual(Array(2).fill([true, true, false]));
        // The summary request had to be cut.
        expect(pi.notices).toEqual(told);
        expect(readFileSync(file, "utf8").startsWith(stored)).toBe(true);
      },
    );

    test("with the budget off, that conversation is stuck", SLOW, async () => {
      const { say } = await open({ bytesPerToken, history: japanese(bytesPerToken), config: OFF });
      const events = await say("Go on");
      expect([outcomes(events), compactions(events)]).toEqual([[tooLong], ["overflow failed"]]);
    });

    test("a long prompt is read whole, and what came before it is summarised", slowOnCli(place), async () => {
      const paste = prose("PASTE", 160_000).trim();
      const { pi, say, turns, summaries } = await open({ window: 60_000, history: rounds(5, (l) => prose(l, 12_000)) });
      expect(outcomes(await say(paste)).at(-1)).toBe("ok");
      expect(turns().map((request) => [holds(paste)(request), holds("The gist.")(request)])).toEqual([[true, true]]);
      expect([summaries().some(holds("A4.")), summaries().some(holds("PASTE")), pi.notices]).toEqual([true, false, []]);
    });

    test(
      "a summary request that is too large loses its middle, and has room for the summary",
      slowOnCli(place),
      async () => {
        const history = rounds(50, (label) => prose(label, 4000), 100_000);
        const compaction = { keepRecentTokens: 1500 };
        const { pi, say, summaries, refusals } = await open({ window: 60_000, history, compaction });
        const events = await say("Go on");
        expect([outcomes(events), compactions(events).length, refusals(), pi.notices]).toEqual([["ok"], 1, [], told]);
        const [summary] = summaries();
        expect(requestText(summary)).toMatch(/Q0\..*Text omitted here.*A48\./s);
        expect(summary.body.max_tokens).toBeGreaterThanOrEqual(10_000);
      },
    );

    test("after two failed summaries, requests are cut and the history is kept", slowOnCli(place), async () => {
      const summary = () => apiFailure(403, "permission_error", "Not today");
      const history = rounds(20, (label) => label.padEnd(3000, "今日は朝から雨が降っています。"));
      const { say, turns } = await open({ window: 60_000, history, summary });
      expect(outcomes(await say("One", "Two", "Three", "Four"))).toEqual([tooLong, tooLong, "ok", "ok"]);
      expect(turns().map(holds(MARKER))).toEqual([true, true]);
    });

    test("after two failed summaries, a third that works comes before any cut", slowOnCli(place), async () => {
      let isDown = true;
      const summary = () => (isDown ? apiFailure(403, "permission_error", "Not today") : reply(text("The gist.")));
      const history = rounds(20, (label) => label.padEnd(3000, "今日は朝から雨が降っています。"));
      const { say, turns } = await open({ window: 60_000, history, summary, compaction: { keepRecentTokens: 3000 } });
      expect(outcomes(await say("One", "Two"))).toEqual([tooLong, tooLong]);
      isDown = false;
      expect(outcomes(await say("Three"))).toEqual(["ok"]);
      expect(turns().map((request) => [holds("The gist.")(request), holds(MARKER)(request)])).toEqual([[true, false]]);
    });

    test("a result that no summary can make room for is clipped at once", slowOnCli(place), async () => {
      const { say, server, turns } = await open({ window: 60_000, compaction: { keepRecentTokens: 100_000 } });
      await scene.probe("addTools", [{ name: "dump", content: [{ type: "text", text: prose("DUMP", 280_000) }] }]);
      server.reply(reply(toolCall("dump", {})));
      const events = await say("Dump it");
      expect([outcomes(events), compactions(events)]).toEqual([["", "ok"], []]);
      expect(requestText(turns()[1])).toMatch(/Dump it.*DUMP.*Text omitted here/s);
    });
  });

  describe("without compaction", () => {
    // A step through the CLI costs many direct ones, so it takes fewer and larger ones.
    const stepCount = direct ? 60 : 20;

    async function longRun(config) {
      let steps = 0;
      const turn = () => reply(steps++ < stepCount ? toolCall("read", { path: "notes.txt" }) : text("All read."));
      const conversation = await open({ window: 60_000, bytesPerToken, config, compaction: NO_COMPACTION, turn });
      conversation.box.write("notes.txt", prose("Notes", (direct ? 2000 : 4500) * bytesPerToken));
      return { ...conversation, events: await conversation.say("Read the notes again and again") };
    }

    test("a long run past the window finishes, and seldom misses the cache", slowOnCli(place), async () => {
      const { pi, turns, events, refusals } = await longRun();
      const requests = turns();
      expect([outcomes(events).at(-1), requests.length]).toEqual(["All read.", stepCount + 1]);
      expect(refusals().length).toBeLessThanOrEqual(1);
      expect(requestText(requests.at(-1))).toContain("Read the notes again and again");
      const steps = requests.slice(1).map((request, at) => [requests[at], request]);
      const kept = steps.filter(([earlier, later]) => !firstDifference(earlier, later));
      expect(steps.length - kept.length).toBeLessThanOrEqual(3);
      for (const [earlier, later] of kept) expect(later.usage.cache_read_input_tokens).toBe(inputOf(earlier));
      expect([pi.notices, compactions(events)]).toEqual([told, []]);
    });

    test("with the budget off, that run fails", SLOW, async () => {
      expect(outcomes((await longRun(OFF)).events).at(-1)).toEqual(tooLong);
    });

    const untrue = { window: 1_000_000, served: 200_000, model: "claude-sonnet-4-6", compaction: NO_COMPACTION };

    test(
      "a window that is smaller than advertised costs one refusal, and shows in /claude",
      slowOnCli(place),
      async () => {
        const history = rounds(24, (label) => prose(label, 20_000));
        const { pi, say, turns, refusals } = await open({ ...untrue, history });
        expect(outcomes(await say("Go on", "And now?"))).toEqual(["ok", "ok"]);
        expect([turns().length, refusals().length, pi.notices]).toEqual([2, 1, told]);
        expect(firstDifference(...turns())).toBeUndefined();
        expect(await scene.claude()).toMatch(
          /Context 24\dk of 200k tokens.*Learned the server takes 200k tokens, not 1M \(forgotten in \d\d min\)/,
        );
      },
    );

    test("a cut ends on a model with a larger window", slowOnCli(place), async () => {
      const history = rounds(8, (label) => prose(label, 20_000));
      const { say, choose, turns } = await open({
        window: 60_000,
        served: 200_000,
        history,
        compaction: NO_COMPACTION,
      });
      await say("One");
      await choose("claude-opus-4-5");
      await say("Two");
      expect(turns().map(holds("Q0."))).toEqual([false, true]);
    });

    test("a 413 is told, shows in /claude, and cuts only until the next message", slowOnCli(place), async () => {
      const history = rounds(10, (label) => prose(label, 10_000));
      const { pi, say, server, turns } = await open({ history, compaction: NO_COMPACTION });
      server.reply(apiFailure(413, "request_too_large", "Request exceeds the maximum allowed number of bytes."));
      expect(outcomes(await say("One"))).toEqual(["ok"]);
      expect(pi.notices).toEqual([expect.stringMatching(/about 2\d\d kB as too large \(HTTP 413\)/), ...told]);
      expect(await scene.claude()).toMatch(/Learned a request was refused as too large.*until your next message/);
      await say("Two");
      expect(turns().map(holds("Q0."))).toEqual([true, false, true]);
      expect(await scene.claude()).not.toContain("Learned");
    });

    test(
      "a request that is always refused gets smaller down to a floor, and then fails once",
      slowOnCli(place),
      async () => {
        const turn = () => apiFailure(413, "request_too_large", "Too large");
        const { say, server } = await open({
          history: rounds(30, (l) => prose(l, 10_000)),
          turn,
          compaction: NO_COMPACTION,
        });
        expect(outcomes(await say("One"))).toEqual([tooLong]);
        const sizes = server.requests.map((request) => Math.floor(requestText(request).length / 40_000));
        expect(sizes).toEqual([15, 4, 1]);
      },
    );

    test(
      "thinking that is bound to its prefix survives a cut, a resume and a compaction",
      slowOnCli(place),
      async () => {
        let step = 0;
        const turn = () =>
          reply(thinking(`Step ${++step}`), step < 4 ? toolCall("read", { path: "big.txt" }) : text("ok"));
        const model = "claude-fable-5-2";
        const config = { budget: { blockAt: 14_000 }, models: { [model]: { like: model } } };
        const compaction = { enabled: false, keepRecentTokens: 5 };
        const { pi, box, say, resume, turns, refusals } = await open({
          model,
          thinking: "medium",
          turn,
          config,
          compaction,
        });
        box.write("big.txt", prose("Big", 18_000));
        await say("Read it");
        expect(requestText(turns()[3])).toContain("omitted to fit");
        await say("Think on");
        expect(requestText(turns()[4])).toContain("Step 4");
        await resume();
        await say("After the resume");
        await pi.send({ type: "compact" });
        expect(outcomes(await say("After the compaction"))).toEqual(["ok"]);
        expect([turns().length, refusals()]).toEqual([7, []]);
        expect(new Set(turns().map(({ body }) => `${body.model} ${body.thinking.type}`))).toEqual(
          new Set([`${model} adaptive`]),
        );
      },
    );

    test(
      "a resumed session is measured by its stored usage, so the user's limit holds at once",
      slowOnCli(place),
      async () => {
        const history = rounds(5, (label) => prose(label, 8000));
        const options = { bytesPerToken: 2.1, history, compaction: NO_COMPACTION };
        const { say, resume, turns } = await open(options);
        await say("One");
        scene.configure({ config: { budget: { blockAt: 35_000 } }, settings: { compaction: NO_COMPACTION } });
        await resume();
        await say("Two");
        expect(turns().map((request) => inputOf(request) < 35_000)).toEqual([false, true]);
      },
    );
  });

  describe("a message that is larger than the window", () => {
    const history = rounds(2, (label) => label);

    test("is refused with its size, and later requests hold its head and tail", slowOnCli(place), async () => {
      const { say, server, turns, summaries } = await open({ window: 60_000, history });
      expect(outcomes(await say(prose("HUGE", 400_000)))).toEqual([
        expect.stringMatching(/about 10\d,\d{3} tokens; the limit is 60,000/),
      ]);
      expect(server.requests.filter(({ body }) => body.tools?.length)).toEqual([]);
      expect(outcomes(await say("Never mind", "Still there?"))).toEqual(["ok", "ok"]);
      const before = summaries().length;
      expect(outcomes(await say("Good"))).toEqual(["ok"]);
      expect(summaries()).toHaveLength(before);
      for (const request of turns()) expect(requestText(request)).toMatch(/HUGE.*Text omitted here.*Never mind/s);
    });

    test("is refused too if an extension's message follows it", slowOnCli(place), async () => {
      const { say, turns } = await open({ window: 60_000, history });
      expect([outcomes(await say(prose("NOTED", 400_000))), turns()]).toEqual([
        [expect.stringMatching(/the limit is 60,000/)],
        [],
      ]);
    });
  });

  describe("images", () => {
    test("screenshots that pile up go through, the oldest as notes", SLOW, async () => {
      const { pi, say, server, refusals } = await open({ history: screenshots(), bytesPerToken });
      expect(outcomes(await say("Compare them"))).toEqual(["ok"]);
      const blocks = server.requests[0].body.messages.flatMap(({ content }) => content);
      const shown = blocks.filter((block) => block.type === "image" || block.text?.startsWith("[Image omitted"));
      expect(shown.map(({ type }) => type)).toEqual([...Array(4).fill("text"), ...Array(5).fill("image")]);
      expect([server.requests.length, refusals(), pi.notices]).toEqual([1, [], told]);
    });

    // The older host takes seconds to open a session of this size, and the CLI leaves out images by itself.
    if (direct && !isOld) {
      test("with the budget off, those screenshots are refused", SLOW, async () => {
        const { say } = await open({ history: screenshots(), config: OFF, compaction: NO_COMPACTION });
        expect(outcomes(await say("Compare them"))).toEqual([tooLong]);
      });
    }

    // The CLI recovers from such a refusal by itself.
    if (direct) {
      test.for([true, false])("one that is refused costs one request, with budget.enabled %s", async (enabled) => {
        const turn = (request) =>
          blocksOf(request, "image").length > 0
            ? apiFailure(400, "invalid_request_error", "Could not process image")
            : reply(text("ok"));
        const history = [picture(200), foreignReply("Seen.")];
        const { pi, say, server } = await open({ history, turn, config: { budget: { enabled } } });
        expect(outcomes(await say("One", "Two"))).toEqual(["ok", "ok"]);
        expect([server.requests.length, pi.notices]).toEqual([3, told]);
      });
    }
  });

  test("the advertised window is the one that the transport serves", async () => {
    const { pi } = await open({ model: "claude-sonnet-4-6", config: { models: {} } });
    expect((await pi.send({ type: "get_state" })).model.contextWindow).toBe(direct ? 1_000_000 : 200_000);
  });

  test("the output cap shrinks, so that a prompt of 150k is not refused", slowOnCli(place), async () => {
    // Only pi 0.73 still lists a model that refuses such a request.
    const { say, server } = await open({ model: isOld ? "claude-sonnet-4-0" : "claude-haiku-4-5", thinking: "high" });
    expect(outcomes(await say(prose("Read this", 600_000)))).toEqual(["ok"]);
    const [{ body }, ...others] = server.requests;
    expect([body.max_tokens, body.thinking.type, others]).toEqual([32_000, "enabled", []]);
    expect(inputOf(server.requests[0]) + body.max_tokens).toBeLessThanOrEqual(200_000);
  });
});
