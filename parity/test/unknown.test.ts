import { apiFailure, rawBlock, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { PREVIOUS_HOST } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  EVERYWHERE,
  eventsOf,
  fixture,
  NEW_HOST,
  ON_OAUTH,
  ON_OWN_PROVIDER,
  onlyOn,
  openScene,
  say,
  sharedScene,
  slowOnCli,
  textOf,
} from "../harness/index.ts";

const QUICK_RETRIES = { settings: { retry: { baseDelayMs: 1 } } };
const WITH_JUDGE = [...EVERYWHERE, ...onlyOn(ON_OWN_PROVIDER, NEW_HOST)];
const endings = (turn) => turn.replies.map(({ stopReason }) => stopReason);
const strictNames = ({ body }) => body.tools.flatMap(({ name, strict }) => (strict ? name : []));
const mismatch = () => reply(text("The answer is"), { stopReason: "schema_enforcement_failed" });

describe.each(WITH_JUDGE)("$name", (place) => {
  const { ask } = sharedScene(place, QUICK_RETRIES);

  test("half a sentence that ends in schema_enforcement_failed is asked for again", slowOnCli(place), async () => {
    const turn = await ask("Hello", mismatch(), say("Whole."));
    expect(endings(turn)).toEqual(["error", "stop"]);
    expect(textOf(turn.replies[1])).toBe("Whole.");
    expect(requestText(turn.requests[1])).not.toContain("The answer is");
  });

  test.for([
    ["text", text("The answer is")],
    ["a tool call", toolCall("bash", { command: "true" })],
  ])("an unknown stop reason after %s is an error that names it", slowOnCli(place), async ([, block]) => {
    const turn = await ask("Hello", reply(block, { stopReason: "out_of_ideas" }));
    expect(turn.replies).toMatchObject([
      { stopReason: "error", errorMessage: expect.stringContaining("out_of_ideas") },
    ]);
    expect(eventsOf(turn.events, "tool_execution_start")).toEqual([]);
  });

  test("pause_turn ends a reply, in one request", slowOnCli(place), async () => {
    expect(endings(await ask("Hello", reply(text("So far."), { stopReason: "pause_turn" })))).toEqual(["stop"]);
  });
});

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, QUICK_RETRIES);

  test("an unknown block in a reply is an error that names it, and no tool runs", async () => {
    const blocks = [text("Look:"), rawBlock({ type: "hologram" }), toolCall("bash", { command: "true" })];
    const turn = await scene.ask("Hello", reply(...blocks));
    expect(turn.replies).toMatchObject([
      { errorCode: "protocol", errorMessage: expect.stringContaining('"hologram"') },
    ]);
    expect(eventsOf(turn.events, "tool_execution_start")).toEqual([]);
  });

  test("an unknown block in a message reaches the model as text, with a notice", slowOnCli(place), async () => {
    const content = [
      { type: "resource_link", uri: "file:///notes.txt" },
      { type: "audio", data: "A".repeat(5000) },
    ];
    await scene.openSession([{ role: "user", content, timestamp: 1 }]);
    const { requests } = await scene.ask("Hello", say("Hi"));
    expect(requestText(requests[0])).toMatch(/"uri":"file:\/\/\/notes.txt".*type "audio" was left out/s);
    expect(scene.pi.notices.join("\n")).toMatch(/"resource_link".*its JSON.*"audio".*only a note/s);
  });
});

describe.each(onlyOn([...EVERYWHERE, ...ON_OWN_PROVIDER], NEW_HOST))("$name", (place) => {
  test("a reply has the service's stop reason, model and count of thinking tokens", slowOnCli(place), async () => {
    const scene = await openScene(place);
    const lastUsage = { output_tokens_details: { thinking_tokens: 7 } };
    scene.server.reply(reply(text("Hi"), { model: "claude-sonnet-4-6-20260101", lastUsage }));
    const { stdout } = await scene.run(["--mode", "json", "Hello"]);
    const { message } = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .findLast(({ type }) => type === "message_end");
    expect(message).toMatchObject({
      rawStopReason: "end_turn",
      responseModel: "claude-sonnet-4-6-20260101",
      usage: { reasoning: 7 },
    });
    scene.expectCount();
  });
});

describe.each(onlyOn(ON_OAUTH, PREVIOUS_HOST))("$name", (place) => {
  const { ask } = sharedScene(place, QUICK_RETRIES);

  test("a reply that cannot match strict tools is asked for again without, which this pi does not do itself", async () => {
    const { requests } = await ask("Hello", mismatch(), say("Whole."));
    expect(requests.map((sent) => strictNames(sent).length)).toEqual([4, 0]);
  });
});

describe.each(onlyOn([...ON_OAUTH, ...ON_OWN_PROVIDER], NEW_HOST))("$name", (place) => {
  const { ask } = sharedScene(place, QUICK_RETRIES);

  test("pi's four tools go strict, until a reply cannot match them", async () => {
    const turn = await ask("Hello", mismatch(), say("Whole."));
    const later = await ask("Again", say("Yes."));
    expect([...turn.requests, ...later.requests].map(strictNames)).toEqual([["read", "bash", "edit", "write"], [], []]);
  });

  test("after a refusal of strict tools the request goes again without, and so do later ones", async () => {
    const refusal = apiFailure(400, "invalid_request_error", "Too many strict tools (21). The limit is 20.");
    const turn = await ask("Hello", refusal, say("Hi"));
    const later = await ask("Again", say("Yes."));
    expect(endings(turn)).toEqual(["stop"]);
    expect([...turn.requests, ...later.requests].map((sent) => strictNames(sent).length)).toEqual([4, 0, 0]);
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", (place) => {
  test("a conversation's tools are exactly those of pi's own provider", { tags: "slow" }, async () => {
    async function toolsOn(where) {
      const scene = await openScene(where, { env: { PI_CACHE_RETENTION: "long" } });
      scene.server.reply(say("Hi"));
      await scene.run(["-p", "Hello"]);
      return JSON.stringify(scene.server.requests[0].body.tools);
    }
    expect(await toolsOn(place)).toBe(await toolsOn(ON_OWN_PROVIDER[0]));
  });
});

describe.each(onlyOn(EVERYWHERE, NEW_HOST))("$name without pi-ai's compat entry point", (place) => {
  test("lists models, runs a tool loop and the live check", slowOnCli(place), async () => {
    const scene = await openScene(place);
    await scene.start({ extensions: [fixture("without-compat.ts")] });
    const { models } = await scene.pi.send({ type: "get_available_models" });
    expect(models).toContainEqual(expect.objectContaining({ provider: "claude", id: "claude-haiku-4-5-20251001" }));
    const turn = await scene.ask("Run", reply(toolCall("bash", { command: "echo ran" })), say("Done."));
    expect(endings(turn)).toEqual(["toolUse", "stop"]);

    scene.server.reply(reply(toolCall("report_number", { number: 63 })), say("Yes."));
    expect(await scene.claude("doctor --live")).toContain("The model called the tool.");
    scene.expectCount();
  });
});
