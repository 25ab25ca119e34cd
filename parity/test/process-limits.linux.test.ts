import { execFileSync } from "node:child_process";
import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { filesUnder, ON_CLI, say, startScene } from "../harness/index.ts";

describe.each(ON_CLI)("$name", { tags: "slow" }, (place) => {
  test("with 64 descriptors, each of 16 side calls is answered or names the shortage, and pi goes on", async () => {
    const config = { cli: { maxProcesses: 16, prewarm: false } };
    const scene = await startScene(place, { config, fixtures: ["side-calls.ts"], pi: { timeoutMs: 120_000 } });
    const { pi, server, box } = scene;
    server.script = () => say("Yes.");
    await scene.ask("Hi");
    execFileSync("prlimit", [`--pid=${pi.pid}`, "--nofile=64:64"]);

    const { statusText } = await scene.begin("/side-calls 16", ({ statusKey }) => statusKey === "side-calls");
    const failures = JSON.parse(statusText).filter((ending) => ending !== "stop");
    expect(failures.filter((ending) => !/^Service unavailable: .*file descriptors/.test(ending))).toEqual([]);
    expect(scene.steps().filter(({ step }) => step === "no process").length).toBeGreaterThan(0);
    expect(server.requests).toHaveLength(1 + 16 - failures.length);

    expect((await scene.ask("Still there?")).replies).toMatchObject([{ stopReason: "stop" }]);
    expect(await pi.close()).toBe(0);
    await until(() => box.processes().length === 0 && filesUnder(box.tmp).length === 0, "processes and files to go");
  }, 180_000);
});
