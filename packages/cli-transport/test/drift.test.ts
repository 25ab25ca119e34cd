import { apiFailure, png, reply, requestText, text, thinking, toolCall } from "@pi-claude/model-server";
import { changedCli, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { clis, EMPTY, IMAGE, modelOf, newAi, PIXEL, READ, resultsFor, rig, user } from "./helpers.ts";

const WAY_OUT = /^Claude Code 2\.1\.400 .*"claude install 2\.1\.358"\.$/;
const SLOW = { tags: "slow" };

/** A transport to a later release of the CLI. */
async function changed(change, { settings, options, ...rest } = {}) {
  const given = await rig(rest);
  const command = changedCli(given.box, { version: "2.1.400", ...change });
  const of = (type) => given.events.filter((event) => event.type === type);
  return {
    ...given,
    ...given.connect({ command, ...settings }, {}, options),
    drifts: () => of("drift").map(({ mechanism }) => mechanism),
    notices: () => of("notice").map(({ message }) => message),
  };
}

/** A conversation with every kind of content, made by a CLI that obeys. */
async function conversation({ server, connect }) {
  server.reply(reply(thinking("A thought."), text("MARK-REPLY"), toolCall("read", { path: "MARK-CALL" })));
  const messages = [user([{ type: "text", text: `MARK-PROMPT ${"word ".repeat(3000)}` }, IMAGE])];
  const first = await connect().ask(messages, { reasoning: "low" });
  return [...messages, first, ...resultsFor(first, [{ type: "text", text: "MARK-RESULT" }]), user("MARK-LAST")];
}

function expectWhole({ body }) {
  for (const mark of ["PROMPT", "REPLY", "CALL", "RESULT", "LAST"]) expect(requestText(body)).toContain(`MARK-${mark}`);
  expect(JSON.stringify(body)).toContain(PIXEL);
}

const withoutBlocks = (type) =>
  new Function(
    "line",
    `return line.message ? { ...line, message: { ...line.message, content: line.message.content.filter((block) => block.type !== "${type}") } } : line`,
  );

describe("history that does not arrive whole", () => {
  test.for([
    ["all of it", { ignoreFlags: ["--resume", "--resume-session-at"] }],
    ["the replies", { transcriptLine: (line) => (line.type === "assistant" ? [] : line) }],
    ["the first line", { transcriptLine: (line) => (line.parentUuid ? line : []) }],
    ["tool results", { transcriptLine: withoutBlocks("tool_result") }],
    ["images", { transcriptLine: withoutBlocks("image") }],
    ["thinking", { transcriptLine: withoutBlocks("thinking") }],
  ])("never reaches the model, which gets labelled text: %s", SLOW, async ([, change]) => {
    const cli = await changed(change);
    const messages = await conversation(cli);
    cli.server.reply(reply(text("Whole.")), reply(text("Again.")));
    expect(await cli.ask(messages, { reasoning: "low" })).toMatchObject({ content: [{ text: "Whole." }] });
    expect(await cli.ask(messages, { reasoning: "low" })).toMatchObject({ content: [{ text: "Again." }] });
    expect(cli.server.requests).toHaveLength(3);
    for (const request of cli.server.requests.slice(1)) expectWhole(request);
    expect(cli.drifts()).toEqual(["history"]);
    expect(cli.notices()).toEqual([expect.stringMatching(WAY_OUT)]);
  });

  test("includes a change of the prompt", SLOW, async () => {
    const change = { transcriptLine: (line) => (line.attachment?.type === "pi_update" ? [] : line) };
    const { server, transport, drifts } = await changed(change, { ai: newAi });
    server.script = () => reply(text("Fine."));
    const model = modelOf("claude-opus-5-5");
    const messages = [{ role: "system", content: "Be brief.", toolsAdded: [READ], timestamp: 0 }, user("Hi")];
    messages.push(await transport.stream(model, { messages }).result());
    messages.push({ role: "system", content: "MARK-CHANGE", timestamp: 2 }, user("More"));
    expect(await transport.stream(model, { messages }).result()).toMatchObject({ stopReason: "stop" });
    expect(server.requests.map(({ body }) => requestText(body).includes("MARK-CHANGE"))).toEqual([false, true]);
    expect(drifts()).toEqual(["history"]);
  });

  test("is noticed by the service's count if the CLI gives none", SLOW, async () => {
    const cli = await changed({
      refuseRequests: ["get_context_usage"],
      ignoreFlags: ["--resume", "--resume-session-at"],
    });
    const messages = await conversation(cli);
    cli.server.reply(reply(text("Blind.")), reply(text("Whole.")));
    expect(await cli.ask(messages)).toMatchObject({ stopReason: "stop", content: [{ text: "Whole." }] });
    expect(cli.server.requests).toHaveLength(3);
    expectWhole(cli.server.requests[2]);
    expect(cli.drifts()).toEqual(["count", "history"]);
  });

  test.for([
    ["is asked again unseen if the mirror comes first, as with a real model", 60_000, ["stop"]],
    ["fails in a way that pi retries if the reply comes first", 0, ["error", "stop"]],
  ])("in a spare %s", SLOW, async ([, delayMs, endings]) => {
    const lateMirror = (frame) => {
      globalThis.held ??= [];
      if (frame.type === "transcript_mirror") return globalThis.held.push(frame) && [];
      return frame.type === "result" ? [...globalThis.held.splice(0), frame] : frame;
    };
    const toCli = (frame) => (frame.type === "assistant" ? [] : frame);
    const cli = await changed({ toCli, ...(delayMs === 0 && { fromCli: lateMirror }) });
    cli.server.reply(reply(text("MARK-REPLY")));
    cli.server.script = ({ body }) =>
      requestText(body).includes("MARK-REPLY") ? reply(text("Whole.")) : reply(text("Blind."), { delayMs });
    const messages = [user("Hi")];
    messages.push(await cli.ask(messages, { sessionId: "s" }), user("More"));
    const replies = [];
    for (const _ of endings) replies.push(await cli.ask(messages, { sessionId: "s" }));
    expect(replies.map(({ stopReason }) => stopReason)).toEqual(endings);
    for (const failed of replies.slice(0, -1)) expect(failed.errorMessage).toMatch(/^Connection lost: .*lost turns/);
    expect(replies.at(-1).content).toEqual([{ type: "text", text: "Whole." }]);
    expect(cli.warmth()).toEqual([false, true, false]);
    expect(cli.drifts()).toEqual(["spare loses"]);
  });

  test("is noticed if a spare's empty turn clears it", SLOW, async () => {
    const toCli = (frame) =>
      frame.shouldQuery === false ? { type: "user", message: { role: "user", content: "/clear" } } : frame;
    const cli = await changed({ toCli }, { plan: false });
    const messages = await conversation(cli);
    cli.server.reply(reply(text("Whole.")));
    await cli.transport.prewarm(modelOf(), { ...EMPTY, messages: messages.slice(0, -1) }, { sessionId: "s" });
    await until(() => cli.drifts().length > 0, "the spare to be checked");
    expect(await cli.ask(messages, { sessionId: "s" })).toMatchObject({ content: [{ text: "Whole." }] });
    expectWhole(cli.server.requests[1]);
    expect(cli.drifts()).toEqual(["history"]);
  });

  test("is an error that pi does not retry if labelled text loses it too", SLOW, async () => {
    const toCli = (frame) => (frame.type === "user" ? { ...frame, message: { role: "user", content: "Cut" } } : frame);
    const { server, ask } = await changed({ toCli });
    server.script = () => reply(text("Blind."));
    const failed = await ask([user("word ".repeat(5000))]);
    expect(failed).toMatchObject({
      content: [],
      errorCode: "cli_unusable",
      errorMessage: expect.stringMatching(WAY_OUT),
    });
  });

  test("is tried as real turns again after an update", SLOW, async () => {
    const { box, server, connect, events } = await rig();
    server.script = () => reply(text("Fine."));
    const broken = changedCli(box, { version: "2.1.400", ignoreFlags: ["--resume", "--resume-session-at"] });
    const { ask } = connect({ command: broken });
    const messages = [user("Hi")];
    messages.push(await ask(messages), user("More"));
    await ask(messages);
    box.write(broken, box.read(changedCli(box, { version: "2.1.401" })));
    await ask(messages);
    await ask(messages);
    const turns = server.requests.map(({ body }) => body.messages.filter(({ role }) => role === "assistant").length);
    expect(turns).toEqual([0, 0, 0, 1]);
    expect(events.filter(({ type }) => type === "notice")).toHaveLength(1);
  });
});

test("advice for a version picks the form before the first prompt, and turns spares off", SLOW, async () => {
  const adviceFor = (version) => (version === "2.1.400" ? { history: "text", spares: false } : undefined);
  const { server, box, ask, transport, notices } = await changed({}, { options: { adviceFor } });
  server.reply(reply(text("Fine.")));
  expect(await ask([user("Hi")], { sessionId: "s" })).toMatchObject({ stopReason: "stop" });
  expect(server.requests.map(({ body }) => requestText(body))).toEqual([expect.stringContaining("USER:\nHi")]);
  await until(() => clis(box).length === 0, "every CLI to end");
  expect((await transport.inspect()).history).toBe("text");
  expect(notices()).toEqual([]);
});

test("labelled text keeps the cache on a current CLI and model", SLOW, async () => {
  const { server, ask } = await rig({ options: { adviceFor: () => ({ history: "text" }) } });
  server.script = () => reply(text("Fine."));
  const options = { model: modelOf("claude-opus-5-5") };
  const messages = [user("word ".repeat(5000))];
  messages.push(await ask(messages, options), user("More"));
  expect((await ask(messages, options)).usage.cacheRead).toBeGreaterThan(messages[1].usage.cacheWrite * 0.99);
  expect(messages[1].usage.cacheWrite).toBeGreaterThan(6000);
});

describe("a spare that asks the model is ended, and is the last", () => {
  test.for([
    ["in its empty turn", { toCli: ({ shouldQuery: _, ...frame }) => frame }],
    [
      "later",
      {
        toCli: (frame) =>
          frame.shouldQuery === false
            ? [frame, { ...frame, shouldQuery: undefined, message: { role: "user", content: "Wake up" } }]
            : frame,
      },
    ],
  ])("%s", SLOW, async ([, change]) => {
    const { server, box, ask, drifts, notices, warmth } = await changed(change);
    server.script = ({ body }) =>
      reply(
        text(
          `After ${requestText(body)
            .match(/Prompt \d/g)
            .at(-1)}`,
        ),
      );
    const messages = [];
    for (const prompt of ["Prompt 1", "Prompt 2", "Prompt 3"]) {
      messages.push(user(prompt));
      messages.push(await ask(messages, { sessionId: "s" }));
      expect(messages.at(-1).content).toEqual([{ type: "text", text: `After ${prompt}` }]);
      await until(() => drifts().length > 0 && clis(box).length === 0, "every CLI to end");
    }
    // The spare is killed as it announces its request, which is nearly always in time.
    expect([3, 4]).toContain(server.requests.length);
    expect(warmth()).toEqual([false, false, false]);
    expect(drifts()).toEqual(["spare asks"]);
    expect(notices()).toEqual([expect.stringMatching(WAY_OUT)]);
  });
});

test.for([
  ["count", { toCli: (frame) => (frame.request?.subtype === "get_context_usage" ? [] : frame) }],
  ["spare hangs", { toCli: (frame) => (frame.shouldQuery === false ? [] : frame) }],
])("a step that the CLI leaves unanswered is left out from then on: %s", SLOW, async ([mechanism, change]) => {
  const { server, ask, drifts } = await changed(change, { settings: { idleTimeoutSeconds: 10 } });
  server.script = () => reply(text("Fine."));
  const messages = [user("Hi")];
  messages.push(await ask(messages, { sessionId: "s" }), user("More"));
  await until(() => drifts().length > 0, "the wait to run out");
  expect(await ask(messages, { sessionId: "s" })).toMatchObject({ stopReason: "stop" });
  expect([server.requests.length, drifts()]).toEqual([2, [mechanism]]);
});

test("a stream that breaks off is not taken for a second request", SLOW, async () => {
  const { server, ask, events } = await rig();
  for (const type of ["end", "error", "cut"]) {
    server.reply(reply(text("Half of it"), { fault: { type, after: 3 } }));
    expect(await ask([user("Hi")])).toMatchObject({ stopReason: "error" });
  }
  expect([server.requests.length, events.filter(({ type }) => type === "drift")]).toEqual([3, []]);
});

describe("a second request is told once", () => {
  test("after a reply that was cut off", SLOW, async () => {
    const { server, ask, drifts, notices } = await changed({ ignoreEnv: ["CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE"] });
    server.script = () => reply(text("Cut"), { stopReason: "max_tokens", delayMs: 300 });
    for (const _ of [1, 2])
      expect(await ask([user("Hi")])).toMatchObject({ stopReason: "length", content: [{ text: "Cut" }] });
    expect([3, 4]).toContain(server.requests.length);
    expect(drifts()).toEqual(["second request"]);
    expect(notices()).toEqual([expect.stringMatching(WAY_OUT)]);
  });

  test.for([
    ["after an error", "CLAUDE_CODE_MAX_RETRIES", apiFailure(529, "overloaded_error", "Overloaded")],
    [
      "after a broken stream",
      "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK",
      reply(text("Half"), { fault: { type: "end", after: 1 } }),
    ],
  ])("%s", SLOW, async ([, name, failure]) => {
    const { server, ask, drifts } = await changed({ ignoreEnv: [name] });
    server.reply(failure, reply(text("Second.")));
    await ask([user("Hi")]);
    expect(server.requests).toHaveLength(2);
    expect(drifts()).toEqual(["retries"]);
  });
});

test.for([
  ["plan report", { fromCli: (frame) => (frame.type === "rate_limit_event" ? [] : frame) }],
  [
    "plan report",
    { fromCli: (frame) => (frame.rate_limit_info ? { ...frame, rate_limit_info: { status: "allowed" } } : frame) },
  ],
  [
    "plan report",
    {
      fromCli: (frame) =>
        frame.rate_limit_info
          ? { ...frame, rate_limit_info: { ...frame.rate_limit_info, rateLimitType: "overage" } }
          : frame,
    },
  ],
  ["mirror", { ignoreFlags: ["--session-mirror"] }],
  ["variables", { refuseRequests: ["apply_flag_settings"] }],
  [
    "other model",
    { fromCli: (frame) => (frame.modelUsage ? { ...frame, modelUsage: { ...frame.modelUsage, haiku: {} } } : frame) },
  ],
])("a whole reply stands, and the user is told once: %s", SLOW, async ([mechanism, change]) => {
  const { server, ask, drifts, notices } = await changed(change);
  server.script = () => reply(text("Fine."));
  for (const _ of [1, 2]) expect(await ask([user("Hi")])).toMatchObject({ stopReason: "stop" });
  expect(server.requests).toHaveLength(2);
  expect(drifts()).toEqual([mechanism]);
  expect(notices()).toEqual([expect.stringMatching(WAY_OUT)]);
});

test.for([{ plan: true }, { plan: false }])("a later CLI that obeys raises no alarm: %o", SLOW, async (place) => {
  const cli = await changed({}, place);
  const messages = await conversation(cli);
  cli.server.reply(
    reply(thinking("More."), toolCall("read", { path: "b" })),
    reply(text("Cut"), { stopReason: "max_tokens" }),
  );
  const options = { sessionId: "s", reasoning: "low" };
  const call = await cli.ask(messages, options);
  expect(await cli.ask([...messages, call, ...resultsFor(call)], options)).toMatchObject({ stopReason: "length" });
  expect(cli.warmth()).toEqual([false, false, true]);
  expect(cli.notices()).toEqual([]);
});

test("content that the CLI might tidy away raises no alarm, in a transcript or on stdin", SLOW, async () => {
  const { server, ask, events, warmth } = await rig({ server: { contextWindow: 1_000_000 } });
  const odd = [
    "[Request interrupted by user]",
    "No response requested.",
    "<command-name>/clear</command-name>",
    "<system-reminder>\nHello\n</system-reminder>",
    "API Error: 500",
    "(no content)",
    "a\u200b\u202e\u{e0041}\u0000\u2028\u001b[31m\r\n漢😀 ",
  ];
  const large = { ...IMAGE, data: png({ width: 3000, height: 2500, length: 1_000_000 }) };
  server.reply(reply(thinking("Look."), text("Looking."), toolCall("read", { path: "a", n: 1e21 }, "call_0")));
  server.script = () => reply(text("Fine."));
  const options = { sessionId: "s", reasoning: "low" };
  const call = await ask([user("Hi")], { reasoning: "low" });
  const said = (words) => ({
    ...call,
    claudeNotes: undefined,
    stopReason: "stop",
    content: [{ type: "text", text: words }],
  });
  // Some providers give every call the same id.
  const messages = [
    ...odd.flatMap((words) => [said(words), user(words)]),
    call,
    ...resultsFor(call, []),
    call,
    ...resultsFor(call),
  ];
  server.reply(reply(toolCall("read", { path: "b" })));
  const last = await ask(messages, options);
  const results = resultsFor(last, [{ type: "text", text: `${odd}`.repeat(2000) }, large]);
  messages.push(last, ...results);
  for (const _ of ["warm", "cold"])
    expect(await ask(messages, options)).toMatchObject({ content: [{ text: "Fine." }] });
  expect(warmth()).toEqual([false, false, true, false]);
  expect(events.filter(({ type }) => type === "drift")).toEqual([]);
});

describe("a CLI that is too new is not called too old", () => {
  test("if it refuses a flag of real turns, it gets labelled text", SLOW, async () => {
    const { server, ask, notices } = await changed({ refuseFlags: ["--session-mirror"] });
    server.reply(reply(text("Fine.")));
    expect(await ask([user("Hi")])).toMatchObject({ stopReason: "stop" });
    expect(notices()).toEqual([expect.stringMatching(WAY_OUT)]);
    expect(notices()[0]).toContain("does not take the flag --session-mirror");
  });

  test.for([
    ["the flag --tools", { refuseFlags: ["--tools"] }],
    ["the control request get_settings", { refuseRequests: ["get_settings"] }],
    ["the control request initialize", { refuseRequests: ["initialize"] }],
  ])("if it refuses %s, the error names that", SLOW, async ([refused, change]) => {
    const { server, ask } = await changed(change);
    const { errorCode, errorMessage } = await ask([user("Hi")]);
    expect([errorCode, errorMessage]).toEqual(["cli_unusable", expect.stringMatching(WAY_OUT)]);
    expect(errorMessage).toContain(refused);
    expect(server.requests).toEqual([]);
  });
});
