import {
  apiFailure,
  firstDifference,
  reply,
  requestText,
  startModelServer,
  text,
  thinking,
  toolCall,
} from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { createSandbox, HOST, OLD_HOST, runPi, startPi, until } from "../src/index.ts";

const OWN_PROVIDER = { provider: "anthropic", extensions: [] };

const EXTENSION = `export default function (pi) {
  pi.registerCommand("ask", {
    handler: async (_args, ctx) => ctx.ui.notify("Answer: " + (await ctx.ui.confirm("Sure?", "Really?"))),
  });
}`;

const count = (events, type) => events.filter((event) => event.type === type).length;

describe(HOST.name, () => {
  test("runPi goes through a tool loop", { tags: "slow" }, async () => {
    await using server = await startModelServer();
    await using box = await createSandbox({ server, files: { "docs/a.txt": "marker" } });
    server.reply(reply(thinking("Look."), toolCall("read", { path: "docs/a.txt" })), reply(text("One\u2028line")));
    const model = HOST === OLD_HOST ? "claude-sonnet-4-6" : "claude-fable-5-2";
    const { code, events } = await runPi(box, HOST, ["--mode", "json", "-p", "Read it"], { ...OWN_PROVIDER, model });
    expect(code).toBe(0);
    expect(events.findLast(({ type }) => type === "message_end").message.content[0].text).toBe("One\u2028line");
    const [first, second] = server.requests;
    expect(requestText(second)).toContain("marker");
    expect(firstDifference(first, second)).toBeUndefined();
    expect(second.usage.cache_read_input_tokens).toBe(first.usage.cache_creation_input_tokens);
    expect(second.droppedThinking).toBe(0);
  });

  test("prompt waits through dialogs, retries, compactions and aborts", async () => {
    await using server = await startModelServer();
    const settings = { compaction: { keepRecentTokens: 1 } };
    await using box = await createSandbox({ server, settings });
    await using pi = await startPi(box, HOST, {
      provider: "anthropic",
      extensions: [box.write("ask.ts", EXTENSION)],
      onDialog: () => ({ confirmed: true }),
    });
    const lastText = async () => (await pi.messages()).at(-1).content[0].text;

    expect(count(await pi.prompt("/ask"), "agent_start")).toBe(0);
    expect(pi.notices).toEqual(["Answer: true"]);

    const broken = reply(text("Half"), { fault: { type: "error", after: 2 } });
    server.reply(broken, broken, reply(text("Third time")));
    expect(count(await pi.prompt("Retry"), "auto_retry_start")).toBe(2);
    expect(await lastText()).toBe("Third time");

    server.script = ({ body }) => reply(text(body.tools ? "Recovered" : "Summary"), { delayMs: 30 });
    server.reply(apiFailure(400, "invalid_request_error", "prompt is too long: 2000000 tokens > 1000000 maximum"));
    expect(count(await pi.prompt("Overflow"), "compaction_end")).toBe(1);
    expect(await lastText()).toBe("Recovered");

    server.reply(reply(text("Nearly full"), { usage: { input_tokens: 990_000 } }));
    expect(count(await pi.prompt("Threshold"), "compaction_end")).toBe(1);

    server.reply(reply(text("Never ends"), { fault: { type: "stall", after: "content_block_delta" } }));
    const from = pi.events.length;
    const run = pi.prompt("Stall");
    await pi.waitFor((event) => event.assistantMessageEvent?.type === "text_delta", from);
    await pi.send({ type: "abort" });
    expect((await run).findLast(({ type }) => type === "message_end").message.stopReason).toBe("aborted");
    await until(() => server.requests.at(-1).closedEarly, "the connection to close");

    expect(server.requests.filter(({ refusal }) => refusal)).toEqual([]);
    expect(await pi.close()).toBe(0);
    await expect.poll(() => box.processes()).toEqual([]);
  });
});

test("a pi that cannot start is reported with its stderr", { tags: "slow" }, async () => {
  await using server = await startModelServer();
  await using box = await createSandbox({ server });
  const failing = startPi(box, HOST, { ...OWN_PROVIDER, provider: "no-such-provider" });
  await expect(failing).rejects.toThrow(/pi ended with code 1.*stderr:.*no-such-provider/s);
});
