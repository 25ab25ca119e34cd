import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { SECOND_ACCOUNT, until } from "@pi-claude/testbed";
import { afterEach, describe, expect, test } from "vitest";
import { LAB, PATIENT, writeServers } from "../fixtures/mcp-scene.ts";
import { inSeconds, isCountdown, onCredits, spent, usageOf } from "../fixtures/plan-replies.ts";
import { cliPids, ON_CLI, openScene, replies, say, sharedScene, startScene, textOf } from "../harness/index.ts";

const WAITS = { config: { cli: { prewarm: false, waitForReset: true } } };
const SLOW = { tags: ["slow"] };
const COUNT = toolCall("bash", { command: "echo ran >> runs.txt" });
const isEnd = ({ type }) => type === "agent_end";

/** Gives these replies in order. Each is made when its request comes, so that a reset lies ahead of it. */
function play(server, ...steps) {
  const times = [];
  server.script = () => steps[times.push(Date.now()) - 1]?.();
  return times;
}

function once(make) {
  let value: number;
  return () => (value ??= make());
}

describe.each(ON_CLI)("/claude wait on $name", (place) => {
  const scene = sharedScene(place);
  afterEach(() => scene.claude("lift"));

  test("sends the interrupted request again at the reset, and runs no tool twice", SLOW, async () => {
    const reset = once(() => inSeconds(3));
    const refuse = () => spent({ reset: reset() });
    const times = play(
      scene.server,
      () => reply(COUNT),
      refuse,
      () => say("Done."),
    );
    await scene.ask("Count.");
    const { replies } = await scene.during(() => scene.begin("/claude wait", isEnd));
    expect([replies.map(textOf), scene.box.read("runs.txt"), times.length]).toEqual([["Done."], "ran\n", 3]);
    expect(times[2]).toBeGreaterThanOrEqual(reset() * 1000);
    const [, interrupted, resumed] = scene.server.requests;
    expect(requestText(resumed)).toBe(requestText(interrupted));
    const footers = scene.pi.events.filter(({ statusKey }) => statusKey === "claude");
    expect([footers.some(isCountdown), isCountdown(footers.at(-1))]).toEqual([true, false]);
  });

  test("is cancelled by Esc, and can be started again", async () => {
    await scene.ask("Go.", spent());
    for (const _time of [1, 2]) {
      await scene.begin("/claude wait", isCountdown);
      const { replies } = await scene.during(() => scene.pi.send({ type: "abort" }));
      expect(replies).toMatchObject([{ stopReason: "aborted" }]);
    }
  });

  test("is cancelled by a new prompt, which is then answered", SLOW, async () => {
    await scene.ask("Go.", spent());
    await scene.begin("/claude wait", isCountdown);
    const prompt = () => scene.pi.send({ type: "prompt", message: "Something else.", streamingBehavior: "steer" });
    const { replies, requests } = await scene.during(prompt, say("Hello."));
    expect(replies).toMatchObject([{ errorMessage: expect.stringContaining("a new prompt") }, { stopReason: "stop" }]);
    expect(requestText(requests[0])).toContain("Something else.");
  });

  test("goes on at once when the stop is lifted", SLOW, async () => {
    await scene.ask("Go.", spent());
    await scene.begin("/claude wait", isCountdown);
    const { replies } = await scene.during(() => scene.begin("/claude lift", isEnd), say("Done."));
    expect(replies.map(textOf)).toEqual(["Done."]);
  });

  test("says so when there is nothing to wait for", async () => {
    expect(await scene.claude("wait")).toBe("No reset is known that pi could wait for.");
  });
});

describe.each(ON_CLI)("cli.waitForReset on $name", (place) => {
  test("makes pi -p wait rather than spend credits, and say so on stderr", SLOW, async () => {
    const { server, box, run } = await openScene(place, WAITS);
    const reset = once(() => inSeconds(6));
    const times = play(
      server,
      () => reply(COUNT, onCredits({ reset: reset() })),
      () => say("Done."),
    );
    const { code, stdout, stderr } = await run(["-p", "Count."]);
    expect([code, stdout, box.read("runs.txt"), times.length]).toEqual([0, "Done.\n", "ran\n", 2]);
    expect(stderr).toContain("Your Claude plan is spent. Waiting for its reset (");
    expect(times[1]).toBeGreaterThanOrEqual(reset() * 1000);
  });

  test("is not needed for /claude wait in a later pi -p", SLOW, async () => {
    const { server, run } = await openScene(place);
    const times = play(
      server,
      () => spent({ reset: inSeconds(6) }),
      () => say("Done."),
    );
    expect((await run(["-p", "Go."])).stderr).toContain("/claude wait");
    const { code, stdout } = await run(["--continue", "-p", "/claude wait"]);
    expect([code, stdout, times.length]).toEqual([0, "Done.\n", 2]);
  });

  test("waits on if the account shows another limit as spent at the reset", SLOW, async () => {
    const scene = await startScene(place, WAITS);
    scene.box.plan.handlers["/api/oauth/usage"] = usageOf("seven_day", 100, inSeconds(200_000));
    const times = play(scene.server, () => spent({ reset: inSeconds(2) }));
    await scene.begin("Go.", ({ statusText }) => statusText?.includes(", in 2d"));
    expect(times).toHaveLength(1);
  });

  test("does not go on with another account", SLOW, async () => {
    const scene = await startScene(place, WAITS);
    const times = play(scene.server, () => spent({ reset: inSeconds(5) }));
    const prompted = scene.pi.prompt("Go.");
    await scene.pi.waitFor(isCountdown, 0);
    // A claude that still runs could write the first account back over the second.
    await until(() => cliPids(scene.box).length === 0, "the CLI to end");
    scene.box.plan.signIn({ account: SECOND_ACCOUNT });
    const [{ errorMessage }] = replies(await prompted);
    expect([errorMessage, times.length]).toEqual([expect.stringContaining("sign-in has changed"), 1]);
  });

  test("does not keep pi from quitting", SLOW, async () => {
    const scene = await startScene(place, WAITS);
    scene.server.reply(spent());
    await scene.begin("Go.", isCountdown);
    expect([await scene.pi.close(), scene.server.requests.length]).toEqual([0, 1]);
  });
});

describe.each(ON_CLI)("a wait that meets more than the one limit on $name", (place) => {
  const isLongCountdown = ({ statusText }) => statusText?.includes(", in 2d");

  async function waitingForSecondLimit() {
    const scene = await startScene(place, WAITS);
    scene.box.plan.handlers["/api/oauth/usage"] = usageOf("seven_day", 100, inSeconds(200_000));
    play(
      scene.server,
      () => spent({ reset: inSeconds(2) }),
      () => say("Done."),
    );
    await scene.begin("Go.", isLongCountdown);
    return scene;
  }

  test("ends when the second limit is lifted", SLOW, async () => {
    const { claude, server, pi } = await waitingForSecondLimit();
    await claude("lift");
    await pi.waitFor(isEnd);
    expect([replies(pi.events).map(textOf), server.requests.length]).toEqual([["Done."], 2]);
  });

  test("can be started again after Esc", SLOW, async () => {
    const scene = await waitingForSecondLimit();
    await scene.during(() => scene.pi.send({ type: "abort" }));
    await scene.begin("/claude wait", isLongCountdown);
    expect(scene.server.requests).toHaveLength(1);
  });

  test("goes on, and is announced once, when the service resets later than our clock says", SLOW, async () => {
    const { server, pi } = await startScene(place, { ...WAITS, settings: { retry: { enabled: false } } });
    const reset = once(() => inSeconds(3));
    const refuse = () => spent({ reset: reset() });
    play(server, refuse, refuse, () => say("Done."));
    expect([replies(await pi.prompt("Go.")).map(textOf), server.requests.length]).toEqual([["Done."], 3]);
    expect(pi.notices.filter((notice) => notice.includes("Waiting for its reset"))).toHaveLength(1);
  });
});

describe.each(ON_CLI)("/claude wait in a new pi on $name", (place) => {
  test("has the tools of an MCP server that is slow to start", SLOW, async () => {
    const { server, run, box } = await openScene(place, { config: { cli: { prewarm: false } }, env: PATIENT });
    writeServers(box, { lab: { command: "sh", args: ["-c", 'sleep 4; exec node "$0"', LAB.args[0]] } });
    play(
      server,
      () => spent({ reset: inSeconds(4) }),
      () => say("Done."),
    );
    await run(["-p", "Go."]);
    await run(["--continue", "-p", "/claude wait"]);
    expect(server.requests.map(({ body }) => JSON.stringify(body).includes("lab__count"))).toEqual([true, true]);
  });
});
