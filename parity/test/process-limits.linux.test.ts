import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { reply, text } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { filesUnder, ON_CLI, type Scene, say, startScene } from "../harness/index.ts";

const SHORTAGE = /^Service unavailable: .*file descriptors/;

describe.each(ON_CLI)("$name", { tags: "slow" }, (place) => {
  /** A pi that has answered once, so that all it needs for a request is loaded. */
  async function working(): Promise<Scene> {
    const config = { cli: { maxProcesses: 16, prewarm: false } };
    const scene = await startScene(place, { config, fixtures: ["side-calls.ts"] });
    scene.server.script = () => say("Yes.");
    await scene.ask("Hi");
    await until(() => filesUnder(scene.box.tmp).length === 0, "the first process to be gone");
    return scene;
  }

  /** Sets only the soft limit, which can be raised again. */
  function setLimit({ pi }: Scene, limit: number): void {
    execFileSync("prlimit", [`--pid=${pi.pid}`, `--nofile=${limit}:`]);
  }

  /** The limit is on a descriptor's number, and the numbers in use have gaps. */
  function leaveDescriptors(scene: Scene, count: number): void {
    const open = new Set(readdirSync(`/proc/${scene.pi.pid}/fd`).map(Number));
    const free = Array.from({ length: open.size + count }, (_, number) => number).filter((number) => !open.has(number));
    setLimit(scene, free[count - 1] + 1);
  }

  async function sideCalls({ begin }: Scene, count: number): Promise<string[]> {
    return JSON.parse((await begin(`/side-calls ${count}`, ({ statusKey }) => statusKey === "side-calls")).statusText);
  }

  async function expectGoesOn({ ask, pi, box }: Scene): Promise<void> {
    expect((await ask("Still there?")).replies).toMatchObject([{ stopReason: "stop" }]);
    expect(await pi.close()).toBe(0);
    await until(() => box.processes().length === 0 && filesUnder(box.tmp).length === 0, "processes and files to go");
  }

  test("with 64 descriptors, side calls that find none wait, and are answered once there are more", async () => {
    const scene = await working();
    const { server, steps } = scene;
    // No process can end and give its descriptors back before the shortage has been met.
    const met = Promise.withResolvers<void>();
    server.script = () => reply(text("Yes."), { hold: { until: met.promise } });
    setLimit(scene, 64);

    const endings = sideCalls(scene, 16);
    await until(
      () => steps().some(({ step, code }) => step === "no process" && code === "out_of_resources"),
      "a call to find no descriptor",
    );
    setLimit(scene, 1024);
    met.resolve();
    expect(await endings).toEqual(Array(16).fill("stop"));
    expect(server.requests).toHaveLength(1 + 16);
    await expectGoesOn(scene);
  });

  test("while descriptors stay short, each side call names the shortage and asks no model, and pi goes on", async () => {
    const scene = await working();
    // Enough to write a file, and too few for the pipes of a process.
    leaveDescriptors(scene, 3);
    expect(await sideCalls(scene, 16)).toEqual(Array(16).fill(expect.stringMatching(SHORTAGE)));
    expect(scene.server.requests).toHaveLength(1);
    setLimit(scene, 1024);
    await expectGoesOn(scene);
  });
});
