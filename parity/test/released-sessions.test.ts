/**
 * Commit b7ff4ec wrote the sessions in `released/`, in real pi with the pinned CLI, against a scripted model server.
 * Those on `oauth` are from pi 1.11.0, `stopped-session-0.73` is from pi 0.73, and the others are from pi 1.10. The
 * system prompt was "Be brief." and the date 2026-12-28. Each `last-request.json` is the last request of its session,
 * without the CLI's own system blocks and the fields that the prompt cache ignores. Never regenerate or edit them.
 *
 * `cli-session` and `oauth-session` hold signed, blank and redacted thinking; parallel calls; results with several
 * blocks, none, only an image, an error, and an error with an image; lone surrogates; a prompt with an image; an
 * aborted reply; a reply that only thinks; tools that prefer a strict schema; and a change of tools and of AGENTS.md.
 * In the stopped sessions a managed hook blocked two prompts, and `/claude wait` went on after a spent plan.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { firstDifference, type RecordedRequest, requestText } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import {
  EVERYWHERE,
  NEW_HOST,
  OLD_HOST,
  ON_CLI,
  ON_OAUTH,
  onlyOn,
  openScene,
  type Place,
  type Scene,
  say,
  textOf,
} from "../harness/index.ts";

const PROMPT = "Be brief.";
const CLI_SYSTEM_BLOCKS = 2;

const stored = (name: string, file: string): string =>
  readFileSync(join(import.meta.dirname, "released", name, file), "utf8");

/** Starts pi on a copy of the session. Only the folder in its header changes, since pi needs one that exists. */
async function resume(place: Place, name: string, args: string[] = []): Promise<Scene> {
  const scene = await openScene(place, { config: { cli: { prewarm: false } } });
  const { box } = scene;
  const [header, ...entries] = stored(name, "session.jsonl").split("\n");
  const moved = JSON.stringify({ ...JSON.parse(header), cwd: box.cwd });
  const session = box.write(join(box.home, "session.jsonl"), [moved, ...entries].join("\n"));
  if (place.transport === "cli") box.write(join(box.agentDir, "claude-notes.key"), stored(name, "claude-notes.key"));
  await scene.start({ provider: null, model: null, args: ["--session", session, "--system-prompt", PROMPT, ...args] });
  return scene;
}

function expectToRepeatLastRequest({ transport }: Place, name: string, { body }: RecordedRequest): void {
  const last = JSON.parse(stored(name, "last-request.json"));
  const system = transport === "cli" ? body.system.slice(CLI_SYSTEM_BLOCKS) : body.system;
  expect(firstDifference(last, { ...body, system })).toBeUndefined();
  expect([body.model, body.thinking, body.output_config]).toEqual([last.model, last.thinking, last.output_config]);
}

describe.each(onlyOn(EVERYWHERE, NEW_HOST))("a released session with $name", (place) => {
  test("goes on with its cache and its thinking, in another folder and on another day", async () => {
    const name = `${place.transport}-session`;
    const { server, ask } = await resume(place, name);
    server.script = () => say("Welcome back.");
    // This server did not sign that thinking, so only the first attempt tells. It checks signatures last.
    const [first] = (await ask("I am back.")).requests;
    expectToRepeatLastRequest(place, name, first);
    expect(requestText(first)).toMatch(/Anything else\?.*No\..*I am back\./s);
    expect(first.refusal?.message).toContain("Invalid `signature`");
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("a released session on Sonnet 4.6 with $name", (place) => {
  test("keeps its cache, though its tools prefer a strict schema and were sent without one", async () => {
    const { ask, probe } = await resume(place, "oauth-sonnet-session");
    // This model cannot be told of a new folder in mid-conversation, so the folder has to stay out of the prompt.
    await probe("systemPrompt", PROMPT);
    const { requests } = await ask("I am back.", say("Welcome back."));
    expectToRepeatLastRequest(place, "oauth-sonnet-session", requests[0]);
  });
});

describe.each(ON_CLI)("a released session that was blocked and has waited, with $name", (place) => {
  test("opens whole, keeps its cache, and shows the model neither the blocked prompts nor the wait", async () => {
    const name = place.host === OLD_HOST ? "stopped-session-0.73" : "stopped-session";
    // The catalog of pi 0.73 lacks the session's model, so it has to be named.
    const model = ["--provider", "claude", "--model", "claude-opus-5-5"];
    const { pi, ask, probe } = await resume(place, name, [...model, "--tools", "read"]);
    // pi 0.73 stores no system prompt, and would put today's date and folder in a new one.
    if (place.host === OLD_HOST) await probe("systemPrompt", PROMPT);
    const marks = (await pi.messages()).flatMap(({ errorCode, customType }) => errorCode ?? customType ?? []);
    expect(marks).toEqual(["prompt_blocked", "plan_spent", "claude-wait", "prompt_blocked"]);

    const { requests, replies } = await ask("I am back.", say("Welcome back."));
    expect(JSON.stringify(requests[0].body)).not.toContain("SECRET");
    expectToRepeatLastRequest(place, name, requests[0]);
    expect(replies.map(textOf)).toEqual(["Welcome back."]);
  });
});
