import { readFileSync } from "node:fs";
import { join } from "node:path";
import { offeredTools, reply, requestText, text, thinking, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { isSummary, OLD_HOST, ON_OAUTH, openScene, replies, textOf } from "../harness/index.ts";

const MODEL = "claude-sonnet-4-6";
const NEWER_MODEL = "claude-opus-5-5";
const TOKEN = "sk-ant-oat01-made-up";
const UUID = expect.stringMatching(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
const { version } = JSON.parse(readFileSync(join(REPO_ROOT, "packages/oauth-transport/package.json"), "utf8"));
const settings = { compaction: { keepRecentTokens: 1 } };

/** Set by `fetch`. */
const PLUMBING = /^(?:host|connection|content-length|accept-(?:language|encoding)|sec-fetch-mode)$/;
const headersOf = ({ headers }) => Object.fromEntries(Object.entries(headers).filter(([name]) => !PLUMBING.test(name)));
const outcome = (events) => replies(events).at(-1).errorMessage ?? textOf(replies(events).at(-1));
const markersOf = ({ body }) => JSON.stringify(body).match(/(?<="cache_control":)\{.*?\}/g) ?? [];

describe.each(ON_OAUTH)("$name", (place) => {
  test("every path sends our own headers and pi's prompt alone", async () => {
    const options = { server: { script: () => reply(text("ok")) }, env: { ANTHROPIC_AUTH_TOKEN: TOKEN }, settings };
    const { server, start, probe, reload } = await openScene(place, options);
    const pi = await start({ args: ["--thinking", "off"] });
    const sessionId = async () => (await pi.send({ type: "get_state" })).sessionId;

    async function expectOurs(path, act, kind = "turn") {
      const from = server.requests.length;
      await act();
      const requests = server.requests.slice(from);
      expect(requests.length, path).toBeGreaterThan(0);
      for (const request of requests) {
        const { "x-pi-claude-session-id": session, ...headers } = headersOf(request);
        expect(headers, path).toEqual({
          accept: "application/json",
          "anthropic-version": "2023-06-01",
          authorization: `Bearer ${TOKEN}`,
          "content-type": "application/json",
          "user-agent": `pi-claude/${version}`,
          "x-pi-claude-request-id": UUID,
        });
        if (kind === "turn") expect(session, path).toBe(await sessionId());
        const opening = { turn: /^You are .*inside pi,/, summary: /^You are a context/, side: /^Be brief\.$/ };
        expect(
          request.body.system.map((block) => block.text),
          path,
        ).toEqual([expect.stringMatching(opening[kind])]);
        const marker = kind === "turn" ? '{"type":"ephemeral","ttl":"1h"}' : '{"type":"ephemeral"}';
        expect(markersOf(request), path).toEqual(Array({ turn: 3, side: 2, summary: 0 }[kind]).fill(marker));
      }
    }
    const turnAfter = (path, command) =>
      expectOurs(path, async () => {
        await pi.send(command);
        await pi.prompt(path);
      });

    await expectOurs("turn", () => pi.prompt("One"));
    await expectOurs(
      "side call",
      () => probe("sideCall", { prompt: "Aside", viaRegistry: place.host !== OLD_HOST }),
      "side",
    );
    await expectOurs("reload", () => reload().then(() => pi.prompt("After the reload")));
    await expectOurs("branch summary", () => probe("branchWithSummary", "ok"), "summary");
    await expectOurs("turn on the branch", () => pi.prompt("Two"));
    const { messages } = await pi.send({ type: "get_fork_messages" });
    await turnAfter("fork", { type: "fork", entryId: messages.at(-1).entryId });
    await expectOurs("compaction", () => pi.send({ type: "compact" }), "summary");
    await turnAfter("new session", { type: "new_session" });
    if (place.host !== OLD_HOST) {
      await probe("addRouter", MODEL);
      await turnAfter("virtual model", { type: "set_model", provider: "router", modelId: "auto" });
      await expectOurs("its compaction", () => pi.send({ type: "compact" }), "summary");
    }
    const ids = server.requests.map(({ headers }) => headers["x-pi-claude-request-id"]);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("pi's own provider sends the same request with us beside it as alone", { tags: "slow" }, async () => {
    const { server, start } = await openScene(place, { server: { script: () => reply(text("ok")) } });
    const pi = await start({ args: ["--thinking", "off"] });
    await pi.prompt("Ours");
    await pi.send({ type: "new_session" });
    await pi.send({ type: "set_model", provider: "anthropic", modelId: MODEL });
    await pi.prompt("Elsewhere");
    const beside = server.requests.at(-1);
    const plain = await start({ extensions: [], provider: "anthropic", args: ["--thinking", "off"] });
    await plain.prompt("Elsewhere");
    const alone = server.requests.at(-1);
    expect(alone).not.toBe(beside);
    expect([headersOf(beside), beside.body]).toEqual([headersOf(alone), alone.body]);
  });

  test("tools whose names collide stay callable while the tools change", { tags: "slow" }, async () => {
    const { server, start, probe } = await openScene(place);
    // On pi 1.10 this model is told of each change inside the conversation.
    const pi = await start({ model: NEWER_MODEL });
    server.script = ({ body }) => {
      const last = body.messages.findLast(({ role }) => role === "user");
      if (last.content.some?.(({ type }) => type === "tool_result")) return reply(text("ok"));
      return reply(...offeredTools(body).map(({ name }) => toolCall(name, {}, { verbatim: true })));
    };
    const added = new Set();
    for (const names of [
      ["task", "a.b"],
      ["task", "a.b", "Task", "a_b", "a b"],
      ["Task", "a_b"],
      ["task", "a.b"],
    ]) {
      await probe(
        "addTools",
        names.filter((name) => !added.has(name) && added.add(name)).map((name) => ({ name })),
      );
      await probe("activate", names);
      const events = await pi.prompt("Call them all");
      const ran = events.flatMap(({ type, result }) => (type === "tool_execution_end" ? textOf(result) : []));
      expect(ran.sort()).toEqual(names.map((name) => JSON.stringify([name, {}])).sort());
    }
    expect(server.requests.map(({ refusal }) => refusal)).toEqual(Array(8).fill(undefined));
  });

  test.each([MODEL, NEWER_MODEL])(
    "one conversation moves between the transports, thinking on %s",
    { tags: "slow" },
    async (model) => {
      const { server, start } = await openScene(place, { settings, files: { "a.txt": "Contents" } });
      const pi = await start({ model, args: ["--thinking", "medium"] });
      let count = 0;
      server.script = (request) => {
        if (isSummary(request)) return reply(text("The gist."));
        return reply(
          thinking(`Thought ${++count}`),
          count % 2 ? toolCall("read", { path: "a.txt" }) : text(`Said ${count}`),
        );
      };
      for (const [at, transport] of ["oauth", "cli", "oauth"].entries()) {
        await pi.prompt(`/claude transport ${transport}`);
        expect(outcome(await pi.prompt(`Prompt ${at}`))).toBe(`Said ${2 * at + 2}`);
      }
      const { requests } = server;
      const direct = requests.map(({ headers }) => headers["user-agent"].startsWith("pi-claude/"));
      expect(direct).toEqual([true, true, false, false, true, true]);
      for (const [at, request] of requests.entries()) {
        expect([request.refusal, request.body.thinking.type]).toEqual([undefined, "adaptive"]);
        expect(requestText(request).match(/Contents/g) ?? []).toHaveLength(Math.ceil(at / 2));
        // A step's own thinking always comes back. Earlier thinking does where it is not bound to its prefix.
        if (at % 2) expect(requestText(request)).toContain(`Thought ${at}`);
        if (model === MODEL) expect(requestText(request).match(/Thought/g) ?? []).toHaveLength(at);
      }
      expect(JSON.stringify(requests[5].body)).not.toContain("claudeNotes");

      await pi.send({ type: "compact" });
      expect(outcome(await pi.prompt("After the compaction"))).toBe("Said 8");
      expect(requests.filter(({ refusal }) => refusal)).toEqual([]);
    },
  );
});
