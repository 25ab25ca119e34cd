import { rmSync } from "node:fs";
import { join } from "node:path";
import { reply, text, toolCall } from "@pi-claude/model-server";
import { ACCOUNT } from "@pi-claude/testbed";
import { beforeEach, describe, expect, test } from "vitest";
import { asksFor1M, creditsOff, creditsSpent, invalid, isLong, limited, WORDS } from "../fixtures/refusals.ts";
import { compactions, openConversation, prose, rounds } from "../harness/budget.ts";
import {
  EVERYWHERE,
  isSummary,
  OLD_HOST,
  ON_CLI,
  openScene,
  replies,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
} from "../harness/index.ts";
import { writeSession } from "../harness/session-file.ts";

const SLOW = { tags: "slow" };
const MODEL = "claude-opus-4-7";
const codes = (events) => replies(events).map(({ errorCode, stopReason }) => errorCode ?? stopReason);
const shown = (turn) => [...turn.notices, ...turn.replies.map(({ errorMessage }) => errorMessage)].join("\n");
/** A conversation of about this many tokens. */
const history = (tokens) => rounds(tokens / 5000, (label) => prose(label, 10_000));
const kinds = (requests) =>
  requests.splice(0).map((request) => `${isLong(request) ? "long " : ""}${isSummary(request) ? "summary" : "turn"}`);
const upTo200k = (headers?) => (request) => (isLong(request) ? limited(WORDS.window, headers) : say("ok"));
const WHY = /refused this account the long context window of claude-.* keep to 200k tokens.*\/claude lift/;

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, {
    config: { webSearch: true },
    settings: { retry: { maxRetries: 2, baseDelayMs: 1 } },
    fixtures: ["subagent.ts"],
  });
  beforeEach(() => rmSync(join(scene.box.agentDir, "claude-refusals.json"), { force: true }));
  const open = (tokens, script, options = {}) =>
    openConversation(scene, {
      ...{ model: MODEL, window: 1_000_000, history: history(tokens), turn: script, summary: script },
      ...options,
    });
  const inStream = (words, type) =>
    reply(text("Never"), { fault: { type: "error", after: 0, error: { type, message: words } } });

  test("each refusal costs one request, and says what the user can do", slowOnCli(place), async () => {
    const choices = /service's decision.*usage credits.*API key.*gateway/;
    for (const [answer, words, code, advice] of [
      [limited(WORDS.credits), WORDS.credits, "plan_spent", /more usage credits/],
      [inStream(WORDS.credits, "rate_limit_error"), WORDS.credits, "plan_spent", /more usage credits/],
      [invalid(WORDS.credits), WORDS.credits, "plan_refused", choices],
      [invalid(WORDS.otherApp), WORDS.otherApp, "plan_refused", choices],
      [limited(WORDS.otherApp, creditsOff()), WORDS.otherApp, "plan_refused", choices],
      [invalid(WORDS.retention), WORDS.retention, "refused", /\/model/],
      [limited(WORDS.window), " required for ", "window_not_included", /\/model/],
      [inStream(WORDS.window, "rate_limit_error"), " required for ", "window_not_included", /\/model/],
    ]) {
      const turn = await scene.ask("Hello", answer);
      expect(codes(turn.events)).toEqual([code]);
      expect(shown(turn)).toContain(words);
      expect(shown(turn)).toMatch(advice);
      expect(shown(turn)).not.toContain("temporarily");
    }
  });

  test("a refused web search gives the same advice", SLOW, async () => {
    for (const [answer, advice] of [
      [limited(WORDS.credits), /^You're out of extra usage.*more usage credits/],
      [invalid(WORDS.otherApp), /^Third-party apps.*service's decision/],
    ]) {
      const { requests } = await scene.ask(
        "Tides?",
        reply(toolCall("web_search", { query: "tides" })),
        answer,
        say("No."),
      );
      expect(resultsOf(requests[2]).at(-1)).toMatch(advice);
    }
  });

  test(
    "a conversation of 600k is compacted, and the window is known until it is lifted",
    slowOnCli(place),
    async () => {
      const first = await open(600_000, upTo200k(creditsOff()));
      const events = await first.say("Go on", "And now?");
      expect([codes(events), compactions(events)]).toEqual([["context_overflow", "stop", "stop"], ["overflow done"]]);
      expect(kinds(scene.server.requests)).toEqual(["long turn", "summary", "turn", "turn"]);
      expect(scene.pi.notices.filter((notice) => WHY.test(notice))).toHaveLength(1);
      expect(await scene.claude()).toMatch(/of 200k tokens.*refuses this account the window of 1M.*\/claude lift/);

      const second = await open(600_000, upTo200k());
      expect(codes(await second.say("Go on"))).toEqual(["context_overflow", "stop"]);
      expect(kinds(scene.server.requests)).toEqual(["summary", "turn"]);
      expect(scene.pi.notices.filter((notice) => WHY.test(notice))).toHaveLength(1);

      const third = await open(600_000, () => say("ok"));
      expect(await scene.claude("lift")).toContain(`Requests to ${MODEL} may use its long context window again.`);
      expect(codes(await third.say("Go on"))).toEqual(["stop"]);
      expect(kinds(scene.server.requests)).toEqual(["long turn"]);
    },
  );

  test("with the window known, a conversation is compacted before it reaches 200k", SLOW, async () => {
    await (await open(210_000, upTo200k())).say("Go on");
    expect(kinds(scene.server.requests)).toEqual(["long turn", "summary", "turn"]);
    const { say: prompt, pi } = await open(180_000, upTo200k());
    const from = pi.events.length;
    await prompt("Go on");
    await pi.waitFor(({ type }) => type === "compaction_end", from);
    expect(kinds(scene.server.requests)).toEqual(["turn", "summary"]);
  });

  test("/compact gets through when its own request is the first to be refused", SLOW, async () => {
    const { pi } = await open(600_000, upTo200k());
    await pi.send({ type: "compact" });
    expect(kinds(scene.server.requests)).toEqual(["long summary", "summary"]);
  });

  test("a prompt that is over 200k by itself is an error that says why", SLOW, async () => {
    const { say: prompt, pi } = await open(0, upTo200k());
    // pi 0.73 compacts even with nothing to summarise, and then asks again.
    const failures = place.host === OLD_HOST ? ["context_overflow", "too_large"] : ["window_not_included"];
    expect(codes(await prompt(prose("Read", 1_600_000), "Hello"))).toEqual([...failures, "stop"]);
    expect(kinds(scene.server.requests).filter((kind) => kind !== "summary")).toEqual(["long turn", "turn"]);
    expect(pi.notices).toContainEqual(expect.stringMatching(WHY));
  });

  test("a subagent that outgrows the window goes on with a cut request", SLOW, async () => {
    scene.box.write("long.txt", `${prose("Line", 99)}\n`.repeat(480));
    const reads = Array.from({ length: 25 }, () => toolCall("read", { path: "long.txt" }));
    const { say: prompt, server } = await open(0, upTo200k());
    server.reply(reply(toolCall("subagent", { task: "Read it all", extensions: [] })), reply(...reads));
    expect(codes(await prompt("Delegate"))).toEqual(["toolUse", "stop"]);
    expect(resultsOf(server.requests.at(-1))).toEqual(["ok"]);
    expect(kinds(server.requests)).toEqual(["turn", "turn", "long turn", "turn", "turn"]);
  });

  test("a service that refuses every size is not asked without end, and no history is lost", SLOW, async () => {
    const { say: prompt } = await open(600_000, () => limited(WORDS.window));
    const events = await prompt("Go on");
    expect([codes(events), compactions(events)]).toEqual([["context_overflow"], ["overflow failed"]]);
    expect(kinds(scene.server.requests)).toEqual(["long turn", "summary", "summary"]);
    expect(await scene.claude()).not.toContain("Learned");
  });

  test("pi -p prints its answer, and the next run knows the window", SLOW, async () => {
    const { box, server, run } = await openScene(place, { server: { bytesPerToken: 4, script: upTo200k() } });
    const args = ["--model", MODEL, "--session", writeSession(box, history(600_000)), "-p", "Go on"];
    const first = await run(args);
    expect(first).toMatchObject({ code: 0, stdout: "ok\n", stderr: expect.stringMatching(WHY) });
    const turns = () => kinds(server.requests).filter((kind) => kind !== "summary");
    expect(turns()).toEqual(["long turn", "turn"]);
    expect(await run(args)).toMatchObject({ code: 0, stdout: "ok\n" });
    expect(turns()).toEqual(["turn"]);
  });

  if (place.transport !== "cli") {
    test("with the budget off, pi still compacts, and no smaller window is promised or kept", async () => {
      const turn = upTo200k();
      const config = { budget: { enabled: false } };
      const { say: prompt, pi } = await open(210_000, turn, { config, summary: () => say("The gist.") });
      expect(codes(await prompt("Go on"))).toEqual(["context_overflow", "stop"]);
      expect(pi.notices.filter((notice) => WHY.test(notice))).toEqual([]);
      expect(await scene.claude()).toContain("of 1M tokens");
    });
    return;
  }

  test("where the program reports the window as spent credits, /compact is named and works", SLOW, async () => {
    const { say: prompt, pi } = await open(600_000, upTo200k(creditsSpent()));
    const [failure, ...more] = replies(await prompt("Go on"));
    expect([failure.errorCode, failure.errorMessage, more]).toEqual([
      "plan_spent",
      expect.stringContaining("/compact"),
      [],
    ]);
    await pi.send({ type: "compact" });
    expect(codes(await prompt("Go on"))).toEqual(["stop"]);
    expect(kinds(scene.server.requests)).toEqual(["long turn", "long summary", "summary", "turn"]);
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("/claude says that the plan does not pay, until a request is answered", SLOW, async () => {
    const scene = await openScene(place);
    scene.server.reply(invalid(WORDS.otherApp));
    expect(await scene.run(["-p", "Hello"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(WORDS.otherApp),
    });
    await scene.start();
    const refused = "nobody: the service has refused to bill your plan";
    expect(await scene.claude()).toContain(`Who pays ${refused}`);
    expect(await scene.claude("doctor")).toMatch(new RegExp(`FIX Sign-in [^.]*paid by ${refused}`));
    await scene.ask("Hello", say("Hi"));
    expect(await scene.claude()).toContain("Who pays your plan");
  });

  test.for([
    ["its id", "claude-sonnet-4-6[1m]", {}],
    ["claude.json", "claude-opus-4-6", { models: { "claude-opus-4-6": { contextWindow: 1_000_000 } } }],
  ])("a small request goes again without the long window that %s asks for", SLOW, async ([, model, config]) => {
    const script = (request) => (asksFor1M(request) ? limited(WORDS.window) : say("ok"));
    const { server, run } = await openScene(place, { config, server: { script } });
    const args = ["--model", model, "-p", "Hello"];
    expect(await run(args)).toMatchObject({ code: 0, stdout: "ok\n", stderr: expect.stringMatching(WHY) });
    const stderr = expect.not.stringMatching(WHY);
    expect(await run(["--continue", ...args])).toMatchObject({ code: 0, stdout: "ok\n", stderr });
    expect(server.requests.map(asksFor1M)).toEqual([true, false, false]);
  });

  test("another account has its own window", SLOW, async () => {
    const { box, server, run } = await openScene(place, { server: { bytesPerToken: 4, script: upTo200k() } });
    const ask = () => run(["--model", MODEL, "--session", writeSession(box, history(300_000)), "-p", "Go on"]);
    await ask();
    box.plan.signIn({ account: { ...ACCOUNT, email: "other@example.com" } });
    server.script = () => say("ok");
    server.requests.length = 0;
    expect(await ask()).toMatchObject({ code: 0, stdout: "ok\n", stderr: "" });
    expect(kinds(server.requests)).toEqual(["long turn"]);
  });
});
