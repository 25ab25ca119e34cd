// Whatever happens around a wait, the work gets done. `/claude lift` stands for the reset where no clock is needed.
import { join } from "node:path";
import { apiFailure, reply, requestText, text, toolCall, webSearch } from "@pi-claude/model-server";
import { afterEach, describe, expect, test } from "vitest";
import { inSeconds, isCountdown, onCredits, spent } from "../fixtures/plan-replies.ts";
import {
  isSummary,
  KEEP_LITTLE,
  LONG_PROMPT,
  NEW_HOST,
  OLD_HOST,
  ON_CLI,
  onlyOn,
  openScene,
  replies,
  resultsOf,
  say,
  sharedScene,
  startScene,
  textOf,
} from "../harness/index.ts";

const SLOW = { tags: ["slow"] };
const NO_SPARE = { config: { cli: { prewarm: false } } };
const WAITS = { ...NO_SPARE, env: { PI_CLAUDE_WAIT: "1" } };
const COUNT = toolCall("bash", { command: "echo ran >> runs.txt" });

/** The words of the user and the model in a request, by turn. */
const dialogue = ({ body }) =>
  body.messages.map(
    ({ role, content }) =>
      `${role}: ${textOf({ content })
        .replace(/<system-reminder>.*?<\/system-reminder>/gs, "")
        .trim()}`,
  );
const answersOf = (events) => replies(events).flatMap((message) => textOf(message) || []);

/** Ends the wait as a reset does, and gives what follows. */
function reset(scene, ...scripted) {
  return scene.during(() => scene.begin("/claude lift", ({ type }) => type === "agent_end"), ...scripted);
}

/** Sends a command, and resolves when the service has refused a request and pi waits again. */
async function refusedAgain(scene, command) {
  const count = scene.server.requests.length;
  scene.server.reply(spent());
  await scene.pi.send(command);
  await scene.server.waitForRequests(count + 1);
  await scene.pi.waitFor(isCountdown, scene.pi.events.length);
}

describe.each(ON_CLI)("after a spent plan on a session's first prompt, on $name", (place) => {
  const scene = sharedScene(place, NO_SPARE);
  afterEach(() => scene.claude("lift"));

  async function waiting() {
    await scene.ask("The task.", spent());
    await scene.begin("/claude wait", isCountdown);
  }

  test("/claude wait sends the interrupted request, and later ones build on it", async () => {
    await waiting();
    await reset(scene, say("Done."));
    await scene.ask("More.", say("Yes."));
    const [interrupted, resumed, later] = scene.server.requests;
    expect(requestText(resumed)).toBe(requestText(interrupted));
    expect(dialogue(later)).toEqual(["user: The task.", "assistant: Done.", "user: More."]);
  });

  test("follow-ups stay queued, and run in their order after the reset", async () => {
    await waiting();
    await scene.pi.send({ type: "prompt", message: "Then this.", streamingBehavior: "followUp" });
    await scene.pi.send({ type: "follow_up", message: "And that." });
    expect(await scene.pi.send({ type: "get_state" })).toMatchObject({ isStreaming: true, pendingMessageCount: 2 });
    const { requests } = await reset(scene, say("One."), say("Two."), say("Three."));
    expect(requests.map((request) => dialogue(request).at(-1))).toEqual([
      "user: The task.",
      "user: Then this.",
      "user: And that.",
    ]);
  });

  test("a new prompt that is refused again goes back to waiting", async () => {
    await waiting();
    await refusedAgain(scene, { type: "prompt", message: "And be brief.", streamingBehavior: "steer" });
    const { requests, events } = await reset(scene, say("Done."));
    expect([dialogue(requests[0]), answersOf(events)]).toEqual([["user: The task.And be brief."], ["Done."]]);
  });

  test("the RPC command steer does not strand the work", SLOW, async () => {
    await waiting();
    const steer = { type: "steer", message: "And be brief." };
    // pi 0.73 tells no extension of this command, so there the message is only queued.
    const isQueued = place.host === OLD_HOST;
    await (isQueued ? scene.pi.send(steer) : refusedAgain(scene, steer));
    const { requests } = await reset(scene, ...(isQueued ? [say("Half.")] : []), say("Done."));
    expect(dialogue(requests.at(-1)).at(-1)).toContain("And be brief.");
  });

  test("a prompt behind a follow-up is queued too, and goes ahead of it", SLOW, async () => {
    await waiting();
    await scene.pi.send({ type: "follow_up", message: "Last." });
    await scene.pi.send({ type: "prompt", message: "Next.", streamingBehavior: "steer" });
    const { requests } = await reset(scene, say("One."), say("Two."), say("Three."));
    expect(requests.map((request) => dialogue(request).at(-1))).toEqual([
      "user: The task.",
      "user: Next.",
      "user: Last.",
    ]);
  });

  test("work that is begun after Esc does not wait", SLOW, async () => {
    await waiting();
    await scene.during(() => scene.pi.send({ type: "abort" }));
    expect((await scene.ask("Other work.", spent())).replies).toMatchObject([{ errorCode: "plan_spent" }]);
  });
});

describe.each(ON_CLI)("PI_CLAUDE_WAIT=1 on $name", (place) => {
  test.for(["SIGKILL", "SIGTERM"])(
    "a pi that %s ends in a wait leaves work that /claude wait takes up",
    SLOW,
    async (signal) => {
      const scene = await startScene(place, WAITS);
      scene.server.reply(reply(COUNT), spent());
      await scene.begin("Count.", isCountdown);
      await scene.pi.kill(signal);
      // The reset has come while no pi ran.
      await scene.run(["-p", "/claude lift"]);
      scene.server.reply(say("Done."));
      const { code, stdout } = await scene.run(["--continue", "-p", "/claude wait"]);
      expect([code, stdout, scene.box.read("runs.txt")]).toEqual([0, "Done.\n", "ran\n"]);
      const [, interrupted, resumed] = scene.server.requests;
      expect(requestText(resumed)).toBe(requestText(interrupted));
      scene.expectCount();
    },
  );

  test("a prompt that a hook blocks leaves the wait as it is, and another brings the hook's note", SLOW, async () => {
    const command = "grep -q SECRET && exit 2; echo A note.";
    const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command }] }] };
    const scene = await startScene(place, {
      ...WAITS,
      config: { ...NO_SPARE.config, carryOver: { hooks: true } },
      prepare: (box) => box.write(join(box.home, ".claude/settings.json"), JSON.stringify({ hooks })),
    });
    scene.server.reply(spent());
    await scene.begin("The task.", isCountdown);
    await scene.pi.send({ type: "prompt", message: "A SECRET", streamingBehavior: "steer" });
    expect(await scene.claude("wait")).toBe("pi is already waiting for the reset.");
    await refusedAgain(scene, { type: "prompt", message: "And be brief.", streamingBehavior: "steer" });
    const { requests, events } = await reset(scene, say("Done."));
    expect(requestText(requests[0]).match(/The task|SECRET|And be brief|A note/g)).toEqual([
      "The task",
      "A note",
      "And be brief",
      "A note",
    ]);
    expect(answersOf(events)).toEqual(["Done."]);
  });

  test("a compaction that the work needs waits too", SLOW, async () => {
    const scene = await startScene(place, { ...WAITS, settings: KEEP_LITTLE });
    await scene.ask(LONG_PROMPT, say(LONG_PROMPT));
    const tooLong = apiFailure(400, "invalid_request_error", "prompt is too long");
    let isSpent = true;
    scene.server.script = (request) => {
      if (isSummary(request)) return isSpent ? spent() : say("The gist.");
      return isSpent ? tooLong : say("Done.");
    };
    await scene.begin(LONG_PROMPT, isCountdown);
    isSpent = false;
    const { requests, events } = await reset(scene);
    expect(answersOf(events)).toEqual(["Done."]);
    expect(requestText(requests.at(-1))).toContain("The gist.");
  });

  test("a compaction after the last answer does not hold that answer back", SLOW, async () => {
    const settings = { compaction: { ...KEEP_LITTLE.compaction, reserveTokens: 199_000 } };
    const scene = await openScene(place, { ...WAITS, settings });
    scene.server.reply(reply(text(LONG_PROMPT), onCredits()));
    const { code, stdout } = await scene.run(["-p", LONG_PROMPT]);
    expect([code, stdout.trim()]).toEqual([0, LONG_PROMPT.trim()]);
    expect(scene.steps().filter(({ step }) => step === "wait")).toEqual([]);
    scene.expectCount();
  });

  test("a web search waits too, so the model gets its findings", SLOW, async () => {
    const scene = await startScene(place, { ...WAITS, config: { ...NO_SPARE.config, webSearch: true } });
    scene.server.reply(reply(toolCall("web_search", { query: "tides" })), spent());
    await scene.begin("When is high tide?", isCountdown);
    const found = reply(webSearch("tides", [{ title: "Tides", url: "https://example.com/" }]), text("High at noon."));
    const { requests } = await reset(scene, found, say("At noon."));
    expect(resultsOf(requests[1])[0]).toContain("High at noon.");
  });
});

describe.each(ON_CLI)("pi --continue -p /claude wait on $name", (place) => {
  const overloaded = apiFailure(529, "overloaded_error", "Overloaded");

  test.for([
    ["prints the answer", say("Done."), 0, "Done.\n"],
    ["fails", overloaded, 1, ""],
  ])("%s after pi's retry", SLOW, async ([, last, code, stdout]) => {
    const scene = await openScene(place, { ...NO_SPARE, settings: { retry: { maxRetries: 1, baseDelayMs: 300 } } });
    scene.server.reply(spent({ reset: inSeconds(7200) }), overloaded, last);
    await scene.run(["-p", "Go."]);
    await scene.run(["-p", "/claude lift"]);
    expect(await scene.run(["--continue", "-p", "/claude wait"])).toMatchObject({ code, stdout });
    scene.expectCount();
  });
});

// pi tries only once to compact after an overflow, until it gets a prompt or is started again.
describe.each(ON_CLI)("an overflow whose summary the plan refused, on $name", (place) => {
  test.for([
    ["with a cut in the same pi", false],
    ["with a summary after a restart", true],
  ])("is taken up %s", SLOW, async ([, restarts]) => {
    const scene = await startScene(place, { ...NO_SPARE, settings: KEEP_LITTLE, server: { contextWindow: 30_000 } });
    for (const part of ["first", "second"]) await scene.ask(`The ${part} part. `.repeat(2400), say(LONG_PROMPT));
    const task = "The last part. ".repeat(2800).trim();
    scene.server.script = () => spent();
    await scene.during(() => scene.pi.prompt(task));
    expect(scene.server.requests.map(isSummary)).toEqual([false, false, false, true]);
    if (restarts) await scene.restart({ args: ["--continue"] });
    scene.server.script = (request) => say(isSummary(request) ? "The gist." : "Done.");
    await scene.begin("/claude wait", isCountdown);
    const { requests, events, notices } = await scene.during(() =>
      scene.begin("/claude lift", ({ type, message }) => type === "message_end" && textOf(message) === "Done."),
    );
    expect(answersOf(events)).toEqual(["Done."]);
    expect(requests).toHaveLength(restarts ? 3 : 1);
    expect(dialogue(requests.at(-1)).at(-1)).toContain(task);
    expect(requestText(requests.at(-1)).includes("The gist.")).toBe(restarts);
    expect(notices.some((notice) => notice.includes("leave out older messages"))).toBe(!restarts);
  });
});

// pi 0.73 compacts only when a run has ended, or before a prompt.
describe.each(onlyOn(ON_CLI, NEW_HOST))("a turn that is taken up past the size for a compaction, on $name", (place) => {
  const settings = { compaction: { ...KEEP_LITTLE.compaction, reserveTokens: 192_000 } };

  test("is sent as it was, if the model has yet to read its prompt", SLOW, async () => {
    const scene = await startScene(place, { ...NO_SPARE, settings });
    await scene.ask("Hello.", say("Hi."));
    scene.server.script = () => spent();
    await scene.pi.prompt("Read this. ".repeat(4000));
    const [, interrupted] = scene.server.requests.splice(0);
    scene.server.script = () => say("Done.");
    await scene.begin("/claude wait", isCountdown);
    await scene.begin("/claude lift", ({ type }) => type === "agent_end");
    expect(requestText(scene.server.requests[0])).toBe(requestText(interrupted));
  });

  test("keeps the result that the model has yet to read", SLOW, async () => {
    const scene = await startScene(place, { ...WAITS, settings });
    scene.box.write("long.txt", `${"A line of some length, as in a log.\n".repeat(1200)}The end.`);
    await scene.ask("Hello.", say("Hi."));
    scene.server.reply(reply(toolCall("read", { path: "long.txt" })), spent());
    await scene.begin("Read it.", isCountdown);
    await scene.during(() => scene.pi.send({ type: "abort" }));
    scene.server.script = () => say("Done.");
    await scene.begin("/claude wait", isCountdown);
    await scene.begin("/claude lift", ({ type }) => type === "agent_end");
    const [refused, ...later] = scene.server.requests.slice(2);
    expect([isSummary(refused), isSummary(later[0])]).toEqual([true, true]);
    expect(resultsOf(later.find((request) => !isSummary(request)))).toEqual([expect.stringContaining("The end.")]);
  });
});

// Later versions refuse a reload during a run.
describe.each(onlyOn(ON_CLI, OLD_HOST))("a reload during a wait on $name", (place) => {
  test("goes back to waiting", SLOW, async () => {
    const scene = await startScene(place, NO_SPARE);
    await scene.ask("The task.", spent());
    await scene.begin("/claude wait", isCountdown);
    const start = await scene.begin("/probe-reload", ({ type }) => type === "agent_start");
    await scene.pi.waitFor(isCountdown, scene.pi.events.indexOf(start));
    expect((await reset(scene, say("Done."))).requests.map(dialogue)).toEqual([["user: The task."]]);
  });
});
