import { readFileSync } from "node:fs";
import { apiFailure, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { compactions, MARKER, openConversation, prose, rounds } from "../harness/budget.ts";
import {
  EVERYWHERE,
  isSummary,
  OLD_HOST,
  ON_OAUTH,
  onlyOn,
  openScene,
  replies,
  sharedScene,
  textOf,
  writeSession,
} from "../harness/index.ts";

/** 10,000 tokens, which are over the `compactAt` of `FULL` and far under pi's own threshold. */
const history = rounds(10, (label) => prose(label, 2000));
const FULL = { history, config: { budget: { compactAt: 8000 } }, compaction: { keepRecentTokens: 800 } };
const refuse = () => apiFailure(403, "permission_error", "Not today");

// What the guard decides does not depend on the transport, and the print mode below covers both.
describe.each(ON_OAUTH)("$name", (place) => {
  const scene = sharedScene(place);
  const open = (options) => openConversation(scene, options);

  test("compacts once when a run settles over compactAt, and not between its steps", async () => {
    const { pi, server, turns } = await open(FULL);
    server.reply(reply(toolCall("bash", { command: "true" })));
    const events = [...(await pi.prompt("One")), ...(await pi.prompt("Two"))];
    expect(compactions(events)).toEqual(["manual done"]);
    expect(turns().map((request) => requestText(request).includes("The gist."))).toEqual([false, false, true]);
    expect(pi.notices).toEqual([]);
  });

  test("compacts once when pi's own threshold is passed too", async () => {
    const usage = { input_tokens: 190_000, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };
    const turn = () => reply(text("ok"), { usage });
    const { pi } = await open({ ...FULL, turn });
    // pi 0.73 decides after the guard, and pi 1.10 before it.
    expect(compactions(await pi.prompt("One"))).toEqual([place.host === OLD_HOST ? "manual done" : "threshold done"]);
    await open({ ...FULL, turn, summary: refuse });
    const first = place.host === OLD_HOST ? ["manual failed"] : [];
    expect(compactions(await pi.prompt("One"))).toEqual([...first, "threshold failed"]);
  });

  test("reports a failure once, and keeps the history", async () => {
    const { pi, turns } = await open({ ...FULL, summary: refuse });
    const events = [...(await pi.prompt("One")), ...(await pi.prompt("Two"))];
    expect(compactions(events)).toEqual(["manual failed", "manual failed"]);
    expect(pi.notices).toEqual([expect.stringMatching(/^Could not compact.*Not today/)]);
    expect(requestText(turns()[1])).toContain("Q0.");
  });

  test("is quiet when there is nothing to compact", async () => {
    const { pi } = await open({ config: { budget: { compactAt: 1000 } } });
    const events = [...(await pi.prompt("One")), ...(await pi.prompt("Two"))];
    expect([replies(events).map(textOf), pi.notices]).toEqual([["ok", "ok"], []]);
    expect(compactions(events)).toEqual([]);
  });

  test("leaves an aborted run alone, and compacts after the next", async () => {
    const { pi, server } = await open(FULL);
    server.reply(reply(text("Half"), { fault: { type: "stall", after: "content_block_delta" } }));
    const run = pi.prompt("One");
    await server.waitForRequests(1);
    await pi.send({ type: "abort" });
    expect(compactions(await run)).toEqual([]);
    expect(compactions(await pi.prompt("Two"))).toEqual(["manual done"]);
  });

  test("leaves a run that is aborted during a tool alone", async () => {
    const { pi, server } = await open(FULL);
    server.reply(reply(toolCall("bash", { command: "sleep 600" })));
    const from = pi.events.length;
    const run = pi.prompt("One");
    await pi.waitFor(({ type }) => type === "tool_execution_start", from);
    await pi.send({ type: "abort" });
    expect(compactions(await run)).toEqual([]);
  });

  test("lets pi retry first", async () => {
    const { pi, server } = await open(FULL);
    server.reply(apiFailure(529, "overloaded_error", "Overloaded"));
    const events = await pi.prompt("One");
    expect([textOf(replies(events).at(-1)), compactions(events)]).toEqual(["ok", ["manual done"]]);
  });

  test("lets a queued message run first", async () => {
    const { pi, server, turns } = await open(FULL);
    const gate = Promise.withResolvers();
    server.reply(reply(text("First"), { hold: { until: gate.promise } }));
    const run = pi.prompt("One");
    await server.waitForRequests(1);
    await pi.send({ type: "follow_up", message: "Two" });
    gate.resolve();
    const events = await run;
    expect([replies(events).map(textOf), compactions(events), turns().length]).toEqual([
      ["First", "ok"],
      ["manual done"],
      2,
    ]);
  });

  test("holds back a prompt that comes while it compacts", async () => {
    const gate = Promise.withResolvers();
    const { pi, server, turns } = await open({ ...FULL, summary: () => gate.promise.then(() => reply(text("Late."))) });
    await pi.send({ type: "prompt", message: "One" });
    await server.waitForRequests(2);
    const second = pi.send({ type: "prompt", message: "Two" });
    await pi.send({ type: "get_state" });
    gate.resolve();
    await second;
    await until(() => turns().length === 2, "the second prompt");
    await pi.settled();
    expect(requestText(turns()[1])).toMatch(/Late\..*Two/s);
  });

  test("respects compaction.enabled unless budget.compactAt is set", async () => {
    const compaction = { ...FULL.compaction, enabled: false };
    const { pi } = await open({ history, compaction, config: { budget: { blockAt: 8000 } } });
    expect(compactions(await pi.prompt("One"))).toEqual([]);
    await open({ ...FULL, compaction });
    expect(compactions(await pi.prompt("One"))).toEqual(["manual done"]);
  });

  test("leaves a conversation that is sent whole to pi, unless the user has set a threshold", async () => {
    const turn = () =>
      reply(text("ok"), {
        usage: { input_tokens: 175_000, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 },
      });
    const { pi } = await open({ history, turn, compaction: FULL.compaction });
    expect(compactions(await pi.prompt("One"))).toEqual([]);
  });

  test("shows in /claude whose thresholds hold", async () => {
    await open();
    expect(await scene.claude()).toContain("Budget pi compacts; a request is cut only if it cannot fit");
    await open({ config: { budget: { blockAt: 100_000 } } });
    expect(await scene.claude()).toContain("Budget compacts at 90k; requests stay under 100k");
  });
});

test.for(EVERYWHERE)(
  "$name: print mode waits for a compaction between prompts and at its end",
  { tags: "slow" },
  async (place) => {
    const script = (request) => reply(text(isSummary(request) ? "The gist." : prose("Answer", 40_000)));
    const settings = { compaction: FULL.compaction };
    const { server, box, run } = await openScene(place, { server: { script }, config: FULL.config, settings });
    const file = writeSession(box, history);
    const { code, stdout, stderr } = await run(["--session", file, "-p", "One", "Two"]);
    expect([code, stdout.slice(0, 6), stderr]).toEqual([0, "Answer", ""]);
    const turns = server.requests.filter((request) => !isSummary(request));
    expect(turns.map((request) => requestText(request).includes("The gist."))).toEqual([false, true]);
    expect(readFileSync(file, "utf8").match(/"type":"compaction"/g)).toHaveLength(2);
  },
);

// pi 0.73 would exit in silence before it had compacted and asked again.
test.for(onlyOn(ON_OAUTH, OLD_HOST))(
  "pi-0.73 in print mode answers from a cut request, and compacts afterwards",
  async (place) => {
    const script = (request) => reply(text(isSummary(request) ? "The gist." : "ok"));
    const config = { models: { "claude-sonnet-4-6": { contextWindow: 60_000 } } };
    const { server, box, run } = await openScene(place, {
      server: { script, contextWindow: 60_000 },
      config,
    });
    const file = writeSession(
      box,
      rounds(20, (label) => label.padEnd(3000, "今日は朝から雨が降っています。")),
    );
    const { code, stdout } = await run(["--session", file, "-p", "One"]);
    expect([code, stdout.trim(), requestText(server.requests[0]).includes(MARKER)]).toEqual([0, "ok", true]);
    expect(readFileSync(file, "utf8").match(/"type":"compaction"/g)).toHaveLength(1);
  },
);
