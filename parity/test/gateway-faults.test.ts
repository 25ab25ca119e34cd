import { join } from "node:path";
import { apiFailure, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { blocksOf, EVERYWHERE, PNG, say, sharedScene, slowOnCli, startScene, textOf } from "../harness/index.ts";

const codes = (turn) => turn.replies.map(({ errorCode, stopReason }) => errorCode ?? stopReason);
const picture = (mimeType, data) => [{ name: "picture", content: [{ type: "image", mimeType, data }] }];

describe.each(EVERYWHERE)("$name", (place) => {
  // The tests of the CLI transport show the same at less cost.
  describe("behind a gateway", slowOnCli(place), () => {
    const scene = sharedScene(place, { plan: false });
    const { ask, probe } = scene;

    test("a spend cap stops pi after one request", async () => {
      const headers = { "retry-after": "49326", "x-should-retry": "false" };
      const turn = await ask("Hello", apiFailure(429, "billing_error", "spend limit reached · resets Dec 27", headers));
      expect(codes(turn)).toEqual(["plan_spent"]);
      expect([...turn.notices, turn.replies[0].errorMessage].join()).toContain("resets Dec 27");
    });

    test("a final error in mid-stream stops pi after one request, in the service's words", async () => {
      const error = { type: "invalid_request_error", message: "Output blocked by policy" };
      const turn = await ask(
        "Hello",
        reply(text("So"), { fault: { type: "error", after: "content_block_delta", error } }),
      );
      expect(turn.replies).toMatchObject([
        { errorCode: "refused", errorMessage: expect.stringContaining(error.message) },
      ]);
    });

    test("text in a block's first event is kept", async () => {
      const turn = await ask("Hello", reply(text("Do not delete it."), { inFirstEvent: 7 }));
      expect(turn.replies.map(textOf)).toEqual(["Do not delete it."]);
    });

    test("a reply ends at message_stop, with the counts that came before any zeros", async () => {
      const usage = {
        input_tokens: 28_000,
        output_tokens: 20,
        cache_read_input_tokens: 0,
        cache_creation_input_tokens: 0,
      };
      const fault = { type: "stall", after: "message_stop" };
      const turn = await ask("Hello", reply(text("Whole"), { usage, lastUsage: { input_tokens: 0 }, fault }));
      expect(turn.replies).toMatchObject([{ stopReason: "stop", usage: { totalTokens: 28_020 } }]);
    });

    test("an SVG from a tool reaches the model as a note", async () => {
      await probe("addTools", picture("image/svg+xml", btoa("<svg/>")));
      const turn = await ask("Look", reply(toolCall("picture", {})), say("Seen"));
      expect([codes(turn), blocksOf(turn.requests[1], "image")]).toEqual([["toolUse", "stop"], []]);
      expect(requestText(turn.requests[1])).toContain("image/svg+xml");
    });

    test("after a refusal that names an image the turn goes on, and later turns cost one request", async () => {
      await probe("addTools", picture("image/png", PNG));
      scene.server.reply(reply(toolCall("picture", {})));
      scene.server.script = ({ body }) =>
        JSON.stringify(body).includes('"type":"image"')
          ? apiFailure(400, "invalid_request_error", "Could not process image")
          : say("Fine");
      const [first, second] = [await ask("Look"), await ask("Go on")];
      expect([codes(first), first.requests.length]).toEqual([["toolUse", "stop"], 3]);
      expect([codes(second), second.requests.length]).toEqual([["stop"], 1]);
      expect(first.notices.join()).toMatch(/image/i);
    });

    test("the user is told when another model answered", async () => {
      const turn = await ask("Hello", reply(text("Hi"), { model: "claude-haiku-4-5-20251001" }));
      expect(turn.notices.join()).toMatch(/claude-haiku-4-5.* answered/);
    });
  });

  test("the headers and compat in models.json hold", slowOnCli(place), async () => {
    const claude = {
      headers: { "x-team": "blue" },
      compat: { supportsEagerToolInputStreaming: false },
      modelOverrides: { "claude-sonnet-4-6": { headers: { "x-model": "sonnet" } } },
    };
    const { ask } = await startScene(place, {
      plan: false,
      env: { ANTHROPIC_CUSTOM_HEADERS: "x-variable: yes", ANTHROPIC_LOG: "debug" },
      prepare: (box) =>
        box.write(join(box.agentDir, "models.json"), `// Ours\r\n${JSON.stringify({ providers: { claude } })}`),
    });
    const turn = await ask("Hello", say("Hi"));
    expect(codes(turn)).toEqual(["stop"]);
    expect(turn.requests[0].headers).toMatchObject({ "x-team": "blue", "x-model": "sonnet", "x-variable": "yes" });
    expect(JSON.stringify(turn.requests[0].body)).not.toContain("eager_input_streaming");
  });
});
