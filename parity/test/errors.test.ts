import { existsSync } from "node:fs";
import { join } from "node:path";
import { apiFailure, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  EVERYWHERE,
  eventsOf,
  isUpdate,
  KEEP_LITTLE,
  LONG_PROMPT,
  OLD_HOST,
  ON_CLI,
  ON_OAUTH,
  openScene,
  replies,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  textOf,
} from "../harness/index.ts";

const endings = (turn) => turn.replies.map(({ stopReason }) => stopReason);
const codes = (turn) => turn.replies.map(({ errorCode, stopReason }) => errorCode ?? stopReason);
/** All that the user is shown of a turn's errors. */
const shown = (turn) => [...turn.notices, ...turn.replies.map(({ errorMessage }) => errorMessage)].join("\n");

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, {
    plan: false,
    settings: { ...KEEP_LITTLE, retry: { maxRetries: 5, baseDelayMs: 1 } },
    fixtures: ["five-minutes.ts"],
  });
  const { ask, during } = scene;
  // The CLI itself repeats a request that met a 400 which it does not know, each time with fewer beta features.
  const badRequest = (throughCli) =>
    Array(place.transport === "cli" ? throughCli : 1).fill(
      apiFailure(400, "invalid_request_error", "The field is limited to 5000 characters"),
    );

  test("a 400 is one error in the service's words, which the model never sees", slowOnCli(place), async () => {
    const turn = await ask("Hello", ...badRequest(4));
    expect(turn.replies).toMatchObject([{ stopReason: "error", errorCode: "refused", content: [] }]);
    expect(shown(turn)).toContain("limited to 5000 characters");
    const next = await ask("Again", say("Hi"));
    expect(requestText(next.requests[0])).not.toContain("5000");
  });

  test("a 400 to /compact is shown, and leaves the history as it was", slowOnCli(place), async () => {
    await ask("Hello", say("Hi"));
    await ask(LONG_PROMPT, say("Hi"));
    const before = await scene.pi.messages();
    const turn = await during(() => scene.pi.send({ type: "compact" }).catch(String), ...badRequest(3));
    expect(turn.result).toMatch(/refused compact/);
    expect(shown(turn)).toContain("limited to 5000 characters");
    expect(await scene.pi.messages()).toEqual(before);
  });

  test("a whole tool call ends in toolUse after one request", async () => {
    const turn = await ask("Run", reply(toolCall("bash", { command: "echo ran >> log; cat log" })), say("Done"));
    expect(endings(turn)).toEqual(["toolUse", "stop"]);
    expect(resultsOf(turn.requests[1])).toEqual(["ran"]);
  });

  test("a reply that goes silent is dropped at the idle limit, and pi asks again", slowOnCli(place), async () => {
    const turn = await during(
      async () => {
        await scene.begin("Hello", isUpdate("text_start"));
        await scene.pi.send({ type: "prompt", message: "/five-minutes" });
      },
      reply(text("Never"), { fault: { type: "stall", after: "content_block_start" } }),
      say("Hi"),
    );
    expect(codes(turn)).toEqual(["stalled", "stop"]);
    expect(turn.replies[0].errorMessage).toMatch(/^Timed out: .* sent nothing \w+ 300 s/);
    await until(() => turn.requests[0].closedEarly, "the silent connection to close");
    if (place.transport !== "cli") return;
    const { pid } = scene.served().at(-2);
    await until(() => scene.box.processes().every((other) => other.pid !== pid), "the silent CLI to end");
  });

  test("a reply at the output limit keeps its text", async () => {
    // pi 1.10 takes a shorter one for a sign of a full window, and compacts.
    const usage = { output_tokens: 128_000 };
    const turn = await ask("Write", reply(text("As far as I got"), { stopReason: "max_tokens", usage }));
    expect(turn.replies).toMatchObject([{ stopReason: "length", content: [{ text: "As far as I got" }] }]);
  });

  test("the model's refusal is one error", slowOnCli(place), async () => {
    const turn = await ask("More", reply(text("I"), { stopReason: "refusal" }));
    expect(turn.replies).toMatchObject([{ stopReason: "error", errorMessage: expect.stringContaining("refus") }]);
  });

  test("each broken stream is one request and one error that pi retries", slowOnCli(place), async () => {
    const faults = [
      { type: "cut", after: 0 },
      { type: "cut", after: "content_block_delta" },
      { type: "end", after: "message_start" },
      { type: "end", after: "content_block_stop" },
      { type: "error", after: "content_block_delta" },
    ];
    const turn = await ask("Hello", ...faults.map((fault) => reply(text("BROKEN"), { fault })), say("Whole"));
    expect(endings(turn)).toEqual([...faults.map(() => "error"), "stop"]);
    expect(requestText(turn.requests.at(-1))).not.toContain("BROKEN");
  });

  test("half a tool call never runs, and pi asks again", async () => {
    const input = { path: "half.txt", content: "A line.\n".repeat(20) };
    const turn = await ask(
      "Write",
      reply(toolCall("write", input), { fault: { type: "cut", after: 6 } }),
      reply(toolCall("write", input), { fault: { type: "end", after: 6 } }),
      reply(toolCall("write", JSON.stringify(input).slice(0, 60))),
      reply(text("I will write it."), { stopReason: "tool_use" }),
      say("I gave up"),
    );
    expect(endings(turn)).toEqual(["error", "error", "error", "error", "stop"]);
    expect(eventsOf(turn.events, "tool_execution_start")).toEqual([]);
    expect(existsSync(join(scene.box.cwd, "half.txt"))).toBe(false);
  });

  test("pi retries a 429, 529 or 500, whatever it says", slowOnCli(place), async () => {
    const turn = await ask(
      "Hello",
      apiFailure(429, "rate_limit_error", "Too many tokens a minute; see billing"),
      apiFailure(429, "rate_limit_error", "Quota exceeded", { "retry-after": "1" }),
      apiFailure(529, "overloaded_error", "Busy"),
      apiFailure(500, "api_error", "Oops"),
      say("Hi"),
    );
    expect(codes(turn)).toEqual(["rate_limited", "rate_limited", "overloaded", "server_error", "stop"]);
    expect(eventsOf(turn.events, "compaction_start")).toEqual([]);
  });

  test("pi stops at a 401, whatever it says, and the user learns how to sign in", slowOnCli(place), async () => {
    const turn = await ask("Hello", apiFailure(401, "authentication_error", "Session timed out"));
    expect(codes(turn)).toEqual(["signed_out"]);
    expect(shown(turn)).toMatch(/claude auth login|ANTHROPIC_AUTH_TOKEN/);
  });

  test("pi stops at a 403, whatever it says, and the user sees its exact words", slowOnCli(place), async () => {
    const turn = await ask("Hello", apiFailure(403, "permission_error", "Model 5000 is unavailable"));
    expect(codes(turn)).toEqual(["refused"]);
    expect(shown(turn)).toContain("Model 5000 is unavailable");
  });

  test.each(["prompt is too long: 201000 tokens > 200000 maximum", "capability_rejected: prompt_too_long"])(
    "with the budget off, pi compacts and goes on after %j",
    slowOnCli(place),
    async (words) => {
      scene.configure({ config: { budget: { enabled: false } } });
      await scene.reload();
      await ask("Hello", say("Hi"));
      // pi 1.10 cuts inside the failed turn, and summarises its start apart.
      const summaries = Array(place.host !== OLD_HOST ? 2 : 1).fill(say("SUMMARY"));
      const overflow = apiFailure(400, "invalid_request_error", words);
      const turn = await ask(LONG_PROMPT, overflow, ...summaries, say("It fits"));
      expect(eventsOf(turn.events, "compaction_start")).toMatchObject([{ reason: "overflow" }]);
      expect(requestText(turn.requests.at(-1))).toContain("SUMMARY");
      expect(textOf(turn.replies.at(-1))).toBe("It fits");
    },
  );
});

describe.each(ON_OAUTH)("$name", (place) => {
  test.each(["text", "json"])("words that would mislead pi reach stderr untouched in %s mode", async (mode) => {
    const { server, run } = await openScene(place);
    server.reply(apiFailure(403, "permission_error", "See https://gw.example/500/timeout"));
    const { stderr } = await run(["--mode", mode, "-p", "Hello"]);
    expect([stderr, server.requests.length]).toEqual([expect.stringContaining("https://gw.example/500/timeout"), 1]);
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("a missing CLI is one error that says what to do, and pi -p fails", { tags: "slow" }, async () => {
    const { server, run } = await openScene(place, { env: { PI_CLAUDE_COMMAND: "no-such-claude" } });
    const { code, stdout, stderr } = await run(["-p", "Hello"]);
    expect([code, stdout, server.requests.length]).toEqual([1, "", 0]);
    expect(stderr).toMatch(/^Cannot find the claude program .*cli\.command.*\n$/);
  });

  test("a signed-out CLI is one error that says how to sign in", async () => {
    const { server, run } = await openScene(place, { plan: { signedOut: true } });
    const { events } = await run(["--mode", "json", "-p", "Hello"]);
    const errorMessage = expect.stringMatching(/not signed in.*claude auth login/);
    expect(replies(events)).toMatchObject([{ stopReason: "error", content: [], errorMessage }]);
    expect(eventsOf(events, "auto_retry_start")).toEqual([]);
    expect(server.requests).toEqual([]);
  });
});
