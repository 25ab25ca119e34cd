import { apiFailure, reply, requestText, text, thinking, toolCall } from "@pi-claude/model-server";
import { changedCli } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { onCredits } from "../fixtures/plan-replies.ts";
import { blocksOf, EVERYWHERE, ON_CLI, oneLine, openScene, say, sharedScene, slowOnCli } from "../harness/index.ts";

const CALL = toolCall("report_number", { number: 63 });
const THINKS = thinking("Sevens and elevens.");
const NO_CACHE = { usage: { cache_read_input_tokens: 0 } };
const SLOW = { tags: ["slow"] };

/** As a gateway that changes or drops the signature on its way to the client. */
const signedWith = (signature) => ({
  editEvents: (events) =>
    events.map((event) =>
      event.delta?.type === "signature_delta" ? { ...event, delta: { ...event.delta, signature } } : event,
    ),
});

describe.each(EVERYWHERE)("/claude doctor --live on $name", (place) => {
  const scene = sharedScene(place, { files: { "AGENTS.md": "A private instruction." } });

  /** The report, when the server gives these replies, and the number of requests. */
  async function live(...replies) {
    scene.server.script = () => replies.shift();
    const report = await scene.claude("doctor --live");
    return { report, count: scene.server.requests.length };
  }

  test("passes in two requests, says what they used and who paid, and leaves no trace", async () => {
    const { report, count } = await live(reply(THINKS, CALL), say("Yes."));
    expect(report).toMatch(/ok Live tool call .* ok Live thinking Signed .* ok Live cache A later request read [45]/);
    expect(report).toMatch(/ok Live tokens claude-sonnet-4-6, 2 requests: \S+k tokens in \(.*\), \d+ out\. Paid by/);
    expect(report).toContain(place.transport === "cli" ? "Paid by your plan" : "Paid by the account behind that token");
    expect(report).toMatch(/No problem found\.$/);
    expect(report).not.toMatch(/example\.com|sandbox-|made-up|127\.0\.0\.1/);
    expect([count, blocksOf(scene.server.requests[1], "thinking").length]).toEqual([2, 1]);
    expect(requestText(scene.server.requests[0])).not.toContain("private");
    expect((await scene.pi.messages()).filter(({ role }) => role !== "system")).toEqual([]);
  });

  test("finds a server that gives no tool call", SLOW, async () => {
    const { report, count } = await live(reply(THINKS, text("63.")), say("Yes."));
    expect(report).toMatch(/FIX Live tool call No tool call came back\..* ok Live thinking .* 1 problem to fix/);
    expect(count).toBe(2);
  });

  test("finds a server that refuses the thinking that it signed", slowOnCli(place), async () => {
    const { report, count } = await live(reply(THINKS, CALL, signedWith("YWx0ZXJlZA==")), say("Yes."));
    expect(report).toMatch(
      /FIX Live thinking Signed thinking was refused\..* ok Live cache .* 3 requests: .* 1 problem/,
    );
    expect(count).toBe(3);
  });

  test("finds a server that drops the signature", SLOW, async () => {
    const { report, count } = await live(reply(THINKS, CALL, signedWith("")), say("Yes."));
    expect([report, count]).toEqual([expect.stringContaining("FIX Live thinking Thinking came without its"), 2]);
  });

  test("finds a server that never reads the cache, and stops within three requests", SLOW, async () => {
    const { report, count } = await live(reply(THINKS, CALL), ...Array(5).fill(reply(THINKS, CALL, NO_CACHE)));
    expect(report).toMatch(/FIX Live cache No request read the cache.* 1 problem to fix/);
    expect(count).toBe(place.transport === "cli" ? 2 : 3);
  });

  test("finds a cache that holds the system prompt and not the conversation", SLOW, async () => {
    const usage = { input_tokens: 4900, cache_read_input_tokens: 60, cache_creation_input_tokens: 0 };
    const { report } = await live(reply(THINKS, CALL), ...Array(2).fill(reply(THINKS, CALL, { usage })));
    expect(report).toMatch(/FIX Live cache A later request read only 60 of \S+ tokens/);
  });

  test("checks thinking that came late, unless the program might then make a fourth request", SLOW, async () => {
    const { report, count } = await live(reply(CALL), reply(THINKS, text("Yes.")), say("Yes."));
    const [verdict, requests] = place.transport === "cli" ? ["note Live thinking Not", 2] : ["ok Live thinking", 3];
    expect([report, count]).toEqual([expect.stringContaining(verdict), requests]);
  });

  test("claims nothing about thinking that never came", SLOW, async () => {
    const { report } = await live(reply(CALL), say("Yes."));
    expect(report).toContain("note Live thinking Not checked: no thinking came back.");
  });

  test(
    "does not retry a failed request, and keeps the server's words out of the report",
    slowOnCli(place),
    async () => {
      const { report, count } = await live(apiFailure(500, "api_error", "No route for team Acme."));
      expect([report, count]).toEqual([expect.stringContaining("FIX Live request Request 1 failed (server_error"), 1]);
      expect(report).not.toMatch(/Acme|Paid by/);
      expect(scene.pi.notices.slice(0, -1).join()).toContain("No route for team Acme.");
    },
  );
});

describe.each(ON_CLI)("/claude doctor --live with a spent plan on $name", (place) => {
  test("stops after the one reply that credits paid for, and says so", SLOW, async () => {
    const { server, run } = await openScene(place);
    server.script = () => reply(THINKS, CALL, onCredits());
    const { code, stdout } = await run(["-p", "/claude doctor --live"]);
    expect(oneLine(stdout)).toMatch(/FIX Plan spent until .* 1 request: .* Paid by your usage credits\./);
    expect([code, server.requests.length]).toEqual([1, 1]);
  });

  test("makes no request when signed out", SLOW, async () => {
    const { server, run } = await openScene(place, { plan: { signedOut: true } });
    const { stdout } = await run(["-p", "/claude doctor --live"]);
    expect([oneLine(stdout), server.requests]).toEqual([expect.stringContaining("needs a working sign-in"), []]);
  });
});

describe.each(ON_CLI)("/claude doctor --live with a changed claude program on $name", (place) => {
  test("sees a cache miss, and does not vouch for thinking that never leaves", SLOW, async () => {
    const { server, box, run } = await openScene(place);
    server.reply(reply(THINKS, CALL), say("Yes."));
    const command = changedCli(box, { refuseFlags: ["--session-mirror"], setEnv: { DISABLE_PROMPT_CACHING: "1" } });
    const { stdout } = await run(["-p", "/claude doctor --live"], { env: { PI_CLAUDE_COMMAND: command } });
    expect(oneLine(stdout)).toMatch(
      /note Live thinking Not checked: the claude program is not known .* FIX Live cache/,
    );
    expect(server.requests.map((request) => blocksOf(request, "thinking").length)).toEqual([0, 0]);
  });
});
