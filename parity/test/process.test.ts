import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { reply, text, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  cliPids,
  EVERYWHERE,
  filesUnder,
  isUpdate,
  keptCliPids,
  ON_CLI,
  pause,
  replies,
  type Scene,
  say,
  startScene,
} from "../harness/index.ts";

const PROMPT = "PRIVATE-PROMPT";
const STALLED = reply(text("On my way"), { fault: { type: "stall", after: "content_block_delta" } });

describe.each(EVERYWHERE)("$name", (place) => {
  test("an abort, a reload and quitting in mid-reply leave no process, file or request", async () => {
    const scene = await startScene(place);
    const { pi, box, server } = scene;
    const aborted = await scene.during(
      () => scene.begin(PROMPT, isUpdate("text_delta")).then(() => pi.send({ type: "abort" })),
      STALLED,
    );
    expect(aborted.replies).toMatchObject([{ stopReason: "aborted", content: [{ text: "On my way" }] }]);
    await until(() => server.requests[0].closedEarly && cliPids(box).length <= 1, "the request to end");

    const before = cliPids(box);
    await scene.reload();
    await until(() => !cliPids(box).some((pid) => before.includes(pid)), "the old spare to end");

    server.reply(STALLED);
    await scene.begin(PROMPT, isUpdate("text_delta"));
    expect(await pi.close()).toBe(0);
    await expectNothingLeft(scene);
  });
});

describe.each(ON_CLI)("$name", (place) => {
  test("pi outlives a CLI that is killed in mid-reply, and retries", { tags: "slow" }, async () => {
    const scene = await startScene(place);
    const crash = await scene.during(
      () => scene.begin(PROMPT, isUpdate("text_delta")).then(() => process.kill(scene.served().at(-1).pid, "SIGKILL")),
      STALLED,
      say("Hi"),
    );
    expect(crash.replies).toMatchObject([{ errorMessage: expect.stringContaining("SIGKILL") }, { stopReason: "stop" }]);
  });

  test("pi outlives a killed spare, and a killed pi leaves nothing after 3 s", async () => {
    const scene = await startScene(place);
    const { pi, box, server } = scene;
    await scene.ask(PROMPT, say("Hi"));
    const spares = () => keptCliPids(box).filter((pid) => pid !== scene.served().at(-1).pid);
    process.kill(await until(() => spares()[0], "a spare"), "SIGKILL");
    server.reply(STALLED);
    await scene.begin(PROMPT, isUpdate("text_delta"));
    await until(() => spares().length === 1, "a spare beside the CLI that is replying");
    const transcripts = filesUnder(box.tmp).filter((file) => file.endsWith(".jsonl"));
    const modes = transcripts.flatMap((file) => statSync(file, { throwIfNoEntry: false })?.mode ?? []);
    expect(new Set(modes.map((mode) => mode & 0o777))).toEqual(new Set([0o600]));

    await pi.kill("SIGKILL");
    await until(() => cliPids(box).length === 0, "the CLI and the spare to end", 3000);
    await expectNothingLeft(scene);
  });

  test("a reply that arrives while pi is suspended for longer than the idle limit is kept", {
    tags: "slow",
  }, async () => {
    const scene = await startScene(place, { config: { cli: { idleTimeoutSeconds: 2 } } });
    const [paused, resume] = pause("content_block_delta");
    const { events } = await scene.during(
      async () => {
        await scene.begin(PROMPT, isUpdate("text_delta"));
        process.kill(scene.pi.pid, "SIGSTOP");
        resume();
        await sleep(3500);
        process.kill(scene.pi.pid, "SIGCONT");
      },
      reply(text("All of it."), paused),
    );
    expect(replies(events)).toMatchObject([{ stopReason: "stop", content: [{ text: "All of it." }] }]);
  });

  test.for(["append", "claude"])(
    "a reply that is cut off while pi is suspended makes no second request, with systemPrompt %s",
    { tags: "slow" },
    async (systemPrompt) => {
      const files = { "CLAUDE.md": "Keep to the house style. ".repeat(1000) };
      const scene = await startScene(place, { config: { cli: { systemPrompt, prewarm: false } }, files });
      scene.server.script = () => {
        process.kill(scene.pi.pid, "SIGSTOP");
        return reply(text("Cut"), { stopReason: "max_tokens" });
      };
      const { replies, requests } = await scene.during(async () => {
        await scene.pi.send({ type: "prompt", message: "Some words here. ".repeat(1200) });
        await scene.server.waitForRequests(1);
        await sleep(1500);
        process.kill(scene.pi.pid, "SIGCONT");
        await scene.pi.waitFor(({ type }) => type === "agent_end");
      });
      expect(replies).toMatchObject([{ stopReason: "length", content: [{ text: "Cut" }] }]);
      expect([requests.length, scene.served().length]).toEqual([1, 1]);
    },
  );

  test("with one process for all, a parent's subagents still finish, one request at a time", async () => {
    const config = { cli: { maxProcesses: 1, prewarm: false } };
    const scene = await startScene(place, { config, fixtures: ["subagent.ts"] });
    const call = toolCall("subagent", { task: "Count.", whole: true, extensions: [REPO_ROOT] });
    const script = [reply(call, { ...call, id: "toolu_second" }), say("One."), say("Two."), say("Done.")];
    const running = [];
    // A helper that the CLI has just forked has its name too, so only processes that were given a request count.
    const serving = () => cliPids(scene.box).filter((pid) => scene.served().some((served) => served.pid === pid));
    scene.server.script = () => script[running.push(serving().length) - 1];
    const { replies } = await scene.ask("Go");
    expect([replies.at(-1).content, running]).toEqual([[{ type: "text", text: "Done." }], [1, 1, 1, 1]]);
  });
});

async function expectNothingLeft({ box, server, expectCount }: Scene): Promise<void> {
  await expect.poll(() => box.processes()).toEqual([]);
  await until(() => server.requests.at(-1).closedEarly, "the connection to close");
  expect(filesUnder(box.tmp)).toEqual([]);
  const outsidePi = filesUnder(box.home).filter((file) => !file.startsWith(join(box.agentDir, "sessions")));
  expect(outsidePi.filter((file) => readFileSync(file, "utf8").includes(PROMPT))).toEqual([]);
  expectCount();
}
