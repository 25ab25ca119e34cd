import { redactedThinking, reply, requestText, text, thinking, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import {
  awaitFile,
  blocksOf,
  EVERYWHERE,
  eventsOf,
  expectAppendOnly,
  isUpdate,
  KEEP_LITTLE,
  LONG_PROMPT,
  OLD_HOST,
  ON_OWN_PROVIDER,
  occurrences,
  openScene,
  PNG,
  pause,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  textOf,
} from "../harness/index.ts";

/** The marks in the last request of a turn, in order. */
function marks({ requests }): string {
  const sent = requestText(requests.at(-1));
  return sent.match(/(?<=MARK-)\w+/g).join(" ");
}

describe.each(EVERYWHERE)("$name", (place) => {
  const files = { "secret.txt": "FILE-CONTENT" };
  const scene = sharedScene(place, { files, settings: KEEP_LITTLE });

  test("streams thinking, text and arguments as they arrive, each byte once", async () => {
    const [paused, resume] = pause("content_block_delta");
    const [thought, words] = ["Let me think this over. ".repeat(3), "Caf\u00e9 \u2028 \u{1f600} ha ha ha. ".repeat(4)];
    const input = { path: "out.txt", content: "line\n".repeat(20) };
    const { events, replies } = await scene.during(
      () => scene.begin("Hello", isUpdate("thinking_delta")).then(resume),
      reply(thinking(thought), text(words), toolCall("write", input), paused),
      reply(),
    );
    const deltas = (type) => events.filter(isUpdate(type)).map((event) => event.assistantMessageEvent.delta);
    expect(deltas("thinking_delta").join("")).toBe(thought);
    expect(deltas("text_delta").join("")).toBe(words);
    expect(JSON.parse(deltas("toolcall_delta").join(""))).toEqual(input);
    expect(deltas("toolcall_delta").length).toBeGreaterThan(3);
    expect(replies).toMatchObject([
      { provider: "claude", content: [{ thinking: thought }, { text: words }, { name: "write", arguments: input }] },
      { stopReason: "stop", content: [] },
    ]);
  });

  test(
    "reports the size of the last request as the context, and adds up the cost at list prices",
    slowOnCli(place),
    async () => {
      const usage = {
        input_tokens: 1000,
        output_tokens: 100,
        cache_read_input_tokens: 25_000,
        cache_creation_input_tokens: 2000,
        cache_creation: { ephemeral_5m_input_tokens: 2000, ephemeral_1h_input_tokens: 0 },
      };
      const step = reply(toolCall("bash", { command: "true" }), { usage });
      const { replies } = await scene.ask("Work", step, reply(text("Done"), { usage }));
      const cost = (1000 * 3 + 100 * 15 + 25_000 * 0.3 + 2000 * 3.75) / 1e6;
      const each = { input: 1000, output: 100, cacheRead: 25_000, cacheWrite: 2000, totalTokens: 28_100 };
      for (const { usage } of replies)
        expect(usage).toMatchObject({ ...each, cost: { total: expect.closeTo(cost, 8) } });
      const stats = await scene.pi.send({ type: "get_session_stats" });
      expect(stats).toMatchObject({ contextUsage: { tokens: 28_100 }, cost: expect.closeTo(2 * cost, 8) });
    },
  );

  test("another extension can change the request", slowOnCli(place), async () => {
    await scene.probe("swap", ["BEFORE-HOOK", "AFTER-HOOK"]);
    const { requests } = await scene.ask("Say BEFORE-HOOK", say("Hi"));
    expect(requestText(requests[0])).toContain("Say AFTER-HOOK");
    expect(requestText(requests[0])).not.toContain("BEFORE-HOOK");
  });

  test("another extension sees the request, the response and, on pi 1.10, the stream", async () => {
    await scene.ask("Hello", say("Hi"));
    const { payloads, statuses, streamEvents } = await scene.probe("seen");
    expect(payloads).toMatchObject([{ model: "claude-sonnet-4-6", messages: [{ role: "user" }] }]);
    expect(statuses).toEqual([200]);
    const block = ["content_block_start", "content_block_delta", "content_block_stop"];
    const stream = ["message_start", ...block, "message_delta", "message_stop"];
    expect(streamEvents).toEqual(place.host === OLD_HOST ? [] : stream);
  });

  test("sends a prompt that starts with /cost or names an @file as plain text", async () => {
    const prompt = "/cost of @secret.txt and !`cat secret.txt`";
    const first = await scene.ask(prompt, say("Plain"));
    const second = await scene.ask("/clear", say("Still plain"));
    expect(textOf(first.replies[0])).toBe("Plain");
    const sent = blocksOf(second.requests[0], "text").map((block) => block.text.trimEnd());
    expect(sent).toEqual(expect.arrayContaining([prompt, "Plain", "/clear"]));
    expect(JSON.stringify(scene.server.requests)).not.toContain("FILE-CONTENT");
  });

  test("sends images, signed thinking without text and redacted thinking back unchanged", async () => {
    const image = { type: "image", data: PNG, mimeType: "image/png" };
    await scene.probe("addTools", [{ name: "camera", content: [{ type: "text", text: "A photo" }, image] }]);
    const { requests, replies } = await scene.during(
      () => scene.pi.prompt("Look", [image]),
      reply(thinking(""), redactedThinking(), thinking("Hmm."), toolCall("camera", {})),
      say("Seen"),
    );
    const later = await scene.ask("Again", say("Yes"));
    const [empty, redacted, signed] = replies[0].content.map((block) => block.thinkingSignature);
    const source = { type: "base64", media_type: "image/png", data: PNG };
    for (const request of [requests[1], later.requests[0]]) {
      expect(request.body.messages[1].content).toMatchObject([
        { type: "thinking", thinking: "", signature: empty },
        { type: "redacted_thinking", data: redacted },
        { type: "thinking", thinking: "Hmm.", signature: signed },
        { type: "tool_use" },
      ]);
      expect(blocksOf(request, "image")).toMatchObject([{ source }]);
      expect(blocksOf(request, "tool_result")).toMatchObject([{ content: [{ text: "A photo" }, { source }] }]);
    }
    expectAppendOnly(scene.server.requests);
  });

  test("messages typed during a slow tool arrive once each, in order", slowOnCli(place), async () => {
    const { requests } = await scene.during(
      async () => {
        await scene.begin("Work", ({ type }) => type === "tool_execution_start");
        await scene.pi.send({ type: "steer", message: "STEER-1" });
        await scene.pi.send({ type: "steer", message: "STEER-2" });
        await scene.pi.send({ type: "follow_up", message: "FOLLOW-3" });
        scene.box.write("steered", "");
      },
      reply(toolCall("bash", { command: `${awaitFile("steered")}; echo RESULT-0` })),
      ...["One", "Two", "Three"].map(say),
    );
    const marks = ["RESULT-0", "RESULT-0", "STEER-1", "STEER-2", "FOLLOW-3"];
    const sent = requests.slice(1).map((request) => requestText(request).match(/(RESULT|STEER|FOLLOW)-\d/g));
    expect(sent).toEqual([marks.slice(0, 3), marks.slice(0, 4), marks]);
    expect(resultsOf(requests[3])).toEqual(["RESULT-0"]);
    expectAppendOnly(requests);
  });

  test("sends a system prompt of one word as it is", slowOnCli(place), async () => {
    await scene.probe("systemPrompt", "Pirate");
    const { requests } = await scene.ask("Hello", say("Arr"));
    expect(requests[0].body.system.at(-1).text).toBe("Pirate");
    expect(requestText(requests[0])).not.toContain("coding assistant");
  });

  test("after a branch, the request has only that branch", slowOnCli(place), async () => {
    await scene.ask("MARK-q1", say("MARK-a1"));
    await scene.ask("MARK-q2", say("MARK-a2"));
    await scene.probe("branch", "MARK-a1");
    expect(marks(await scene.ask("MARK-q3", say("MARK-a3")))).toBe("q1 a1 q3");
  });

  test("messages that another extension prunes are left out of the request", slowOnCli(place), async () => {
    await scene.ask("MARK-q1", say("MARK-a1"));
    await scene.ask("MARK-q2", say("MARK-a2"));
    await scene.probe("prune", "1");
    expect(marks(await scene.ask("MARK-q3", say("MARK-a3")))).toBe("q2 a2 q3");
  });

  test("a compaction sends the old turns uncached, and its summary replaces them", async () => {
    await scene.ask("MARK-q1", say("MARK-a1"));
    await scene.ask(`MARK-q2 ${LONG_PROMPT}`, say("MARK-a2"));
    const summary = await scene.during(() => scene.pi.send({ type: "compact" }), say("MARK-summary"));
    expect(marks(summary)).toBe("q1 a1");
    expect(JSON.stringify(summary.requests[0].body)).not.toContain("cache_control");
    expect(marks(await scene.ask("MARK-q3", say("MARK-a3")))).toBe("summary q2 a2 q3");
  });

  test("a conversation goes to another provider and back with each turn once", slowOnCli(place), async () => {
    const use = (provider) => scene.pi.send({ type: "set_model", provider, modelId: "claude-sonnet-4-6" });
    const step = (name) => reply(thinking(`THOUGHT-${name}`), toolCall("bash", { command: `echo ${name}` }));
    await scene.ask("First", step("ours"), say("OUR-ANSWER"));
    await use("anthropic");
    const theirs = await scene.ask("Second", step("theirs"), say("THEIR-ANSWER")).finally(() => use("claude"));
    expect(resultsOf(theirs.requests[1])).toEqual(["ours", "theirs"]);
    const { requests, events } = await scene.ask("Third", say("Back"));
    expect(resultsOf(requests[0])).toEqual(["ours", "theirs"]);
    expect(blocksOf(requests[0], "thinking")).toMatchObject([{ thinking: "THOUGHT-ours" }]);
    for (const once of ["OUR-ANSWER", "THEIR-ANSWER"]) {
      expect(occurrences(requestText(requests[0]), once)).toBe(1);
    }
    expect(eventsOf(events, "tool_execution_start")).toEqual([]);
  });
});

describe.each([...EVERYWHERE, ...ON_OWN_PROVIDER])("$name", (place) => {
  test("pi -p reads, edits and runs a command, prints the answer and exits", {
    tags: place.transport === "anthropic" ? "slow" : [],
  }, async () => {
    const { server, box, run } = await openScene(place, { files: { "sum.sh": "echo $((2 - 3))\n" } });
    server.reply(
      reply(text("Reading."), toolCall("read", { path: "sum.sh" })),
      reply(toolCall("edit", { path: "sum.sh", edits: [{ oldText: "2 - 3", newText: "2 + 3" }] })),
      reply(toolCall("bash", { command: "sh sum.sh | tee -a runs" })),
      say("Fixed."),
    );
    expect(await run(["-p", "Fix the sum"])).toMatchObject({ code: 0, stdout: "Fixed.\n", stderr: "" });
    expect(server.requests).toHaveLength(4);
    expect(resultsOf(server.requests[3])).toEqual(["echo $((2 - 3))", expect.stringContaining("sum.sh"), "5"]);
    expect(box.read("runs")).toBe("5\n");
    expectAppendOnly(server.requests);
    await expect.poll(() => box.processes()).toEqual([]);
  });
});
