/**
 * Commit b7ff4ec wrote these files of `released/`, in pi 1.10 with the pinned CLI, against a scripted model server.
 * Never regenerate or edit them.
 *
 * `claude-plans`: credits paid for the first account, whose plan was spent until the year 2100, and for the second
 * account's claude-sonnet-4-6, with no end. `claude-gateway-models.json`: a gateway at `GATEWAY` listed team-fast and
 * claude-sonnet-4-6, and then answered for claude-haiku-4-5.
 */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { type Sandbox, SECOND_ACCOUNT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { ON_CLI, ON_OAUTH, openScene, say, startScene, textOf } from "../harness/index.ts";

const GATEWAY = "http://127.0.0.1:46025";

const restore = (name: string) => (box: Sandbox) =>
  cpSync(join(import.meta.dirname, "released", name), join(box.agentDir, name), { recursive: true });

describe.each(ON_CLI)("released stops with $name", (place) => {
  const options = { config: { cli: { prewarm: false } }, prepare: restore("claude-plans") };
  const stopped = (words: RegExp) => [{ errorCode: "usage_credits", errorMessage: expect.stringMatching(words) }];

  test("one for a spent plan holds until its reset", async () => {
    const { ask } = await startScene(place, { ...options, env: { TZ: "UTC" } });
    expect((await ask("Hello?")).replies).toMatchObject(stopped(/until Jan 1, 2100/));
  });

  test("one for a model holds for that model only", async () => {
    const { ask, pi } = await startScene(place, { ...options, plan: { account: SECOND_ACCOUNT } });
    expect((await ask("Hello?")).replies).toMatchObject(stopped(/pay for claude-sonnet-4-6/));
    await pi.send({ type: "set_model", provider: "claude", modelId: "claude-haiku-4-5" });
    expect((await ask("Hello?", say("Hello."))).replies.map(textOf)).toEqual(["Hello."]);
  });
});

describe.each(ON_OAUTH)("a released list of a gateway's models with $name", (place) => {
  test("gives the models that it listed and the one that it answered for", async () => {
    const { server, run } = await openScene(place, { prepare: restore("claude-gateway-models.json") });
    // The list is stored under the gateway's address. That port is not ours, so any request goes to our server instead.
    const env = { ANTHROPIC_BASE_URL: GATEWAY, HTTP_PROXY: server.url, NO_PROXY: undefined };
    const { stdout, stderr } = await run(["--list-models"], { env });
    const listed = (stdout + stderr).match(/(?<=^claude +)\S+/gm);
    expect(listed).toEqual(["claude-haiku-4-5", "claude-sonnet-4-6", "team-fast"]);
  });
});
