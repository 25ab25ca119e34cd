import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { requestText } from "@pi-claude/model-server";
import { changedCli, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { ON_CLI, oneLine, openScene, say } from "../harness/index.ts";

const SLOW = { tags: ["slow"] };
const WAIT_MS = 100_000;
/** No check in use sees this loss: the CLI gives no count, and the conversation is short. */
const LOSES_A_TURN = {
  version: "2.1.900",
  refuseRequests: ["get_context_usage"],
  transcriptLine: (line) => (line.message?.content[0].type === "tool_result" ? [] : line),
};

async function sceneWith(place, change) {
  const scene = await openScene(place);
  const { box } = scene;
  const file = join(box.agentDir, "claude-self-test.json");
  return {
    scene,
    file,
    options: { env: { PI_CLAUDE_COMMAND: changedCli(box, change) } },
    runs: () => (existsSync(file) ? JSON.parse(box.read(file)).runs : []),
    told: (pi) => pi.notices.filter((notice) => notice.includes("self-test")),
    folders: () => readdirSync(box.tmp).filter((name) => name.startsWith("pi-claude-")),
  };
}

describe.each(ON_CLI)("the self-test on $name", (place) => {
  test("runs once for a new version, tells one of two pi's, and picks the form for both", SLOW, async () => {
    const { scene, file, options, runs, told } = await sceneWith(place, LOSES_A_TURN);
    scene.box.write(file, '{"version":1,"runs":[{"cli":"2.1.9');
    const first = await scene.start(options);
    await until(() => scene.box.read(file).endsWith("}"), "it to begin", WAIT_MS);
    const second = await scene.start(options);
    await until(() => told(first).length > 0, "its findings", WAIT_MS);
    expect(told(first)).toEqual([expect.stringMatching(/2\.1\.900 does not give .* labelled text.*"claude install /s)]);
    expect(runs()).toMatchObject([{ cli: "2.1.900", advice: { history: "text" } }]);
    expect(scene.server.requests).toEqual([]);

    scene.server.script = () => say("Hi.");
    await first.prompt("One");
    // The other pi may have a spare from before, so it follows from its next process on.
    await second.prompt("Two");
    await second.prompt("Three");
    const [one, , three] = scene.server.requests.map(requestText);
    expect([one, three]).toEqual([expect.stringContaining("USER:\nOne"), expect.stringContaining("USER:\nThree")]);
    expect(scene.server.requests).toHaveLength(3);
    expect(told(second)).toEqual([]);
  });

  test("leaves nothing behind when pi exits first, and the next pi runs it", SLOW, async () => {
    const { scene, file, options, runs, told, folders } = await sceneWith(place, { version: "2.1.900" });
    const pi = await scene.start(options);
    const hasThrowaway = () =>
      folders().some((name) =>
        attempt(() => readdirSync(join(scene.box.tmp, name))).some((inner) => inner.startsWith("run-")),
      );
    await until(hasThrowaway, "it to begin", WAIT_MS);
    await pi.close();
    await until(() => folders().length === 0 && scene.box.processes().length === 0, "nothing to be left");
    expect([runs(), told(pi)]).toEqual([[expect.objectContaining({ state: "dropped" })], []]);

    const droppedAt = statSync(file).mtimeMs;
    scene.server.script = () => sleep(3000).then(() => say("Hi."));
    await scene.run(["-p", "Hi"], options);
    expect(statSync(file).mtimeMs, "a short pi -p does not start it again").toBe(droppedAt);
    await scene.start(options);
    await until(() => runs()[0].state === "claimed", "the next pi to begin", 20_000);
  });

  test("keeps what a pi without an interface has found for the next pi with one", SLOW, async () => {
    const { scene, options, runs, told } = await sceneWith(place, {
      version: "2.1.900",
      ignoreEnv: ["CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH"],
    });
    scene.server.script = () => until(() => runs()[0]?.untold, "its finding", WAIT_MS).then(() => say("Hi."));
    const { stderr } = await scene.run(["-p", "--mode", "json", "Hi"], options);
    expect(stderr).toContain("cuts long descriptions");
    const pi = await scene.start(options);
    await until(() => told(pi).length > 0, "the stored finding");
    expect(told(pi)).toEqual([expect.stringContaining("cuts long descriptions")]);
    expect(runs().map(({ told, untold, state }) => [told, untold, state])).toEqual([
      [told(pi)[0], undefined, undefined],
    ]);
  });

  test("is run by the doctor, which reports a pass, a finding and a skip", SLOW, async () => {
    const { scene } = await sceneWith(place, {});
    const doctor = async (change) => {
      const env = { PI_CLAUDE_COMMAND: changedCli(scene.box, change) };
      const { code, stdout } = await scene.run(["-p", "/claude doctor"], { env });
      return `${code} ${oneLine(stdout)}`;
    };
    expect(await doctor({})).toMatch(/^0 .* ok Self-test /);
    expect(await doctor({ version: "2.1.900", ignoreEnv: ["CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH"] })).toMatch(
      /^1 .* FIX Self-test Claude Code 2\.1\.900 cuts long descriptions of tools\. Update pi-claude/,
    );
    expect(await doctor({ setEnv: { HOME: scene.box.home } })).toMatch(
      /^0 .* note Self-test Skipped\. .* changes HOME\./,
    );
    expect(scene.server.requests).toEqual([]);
  });
});

function attempt(list) {
  try {
    return list();
  } catch {
    return [];
  }
}
