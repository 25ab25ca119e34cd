import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { reply, text, toolCall, webSearch } from "@pi-claude/model-server";
import { changedCli, OLDEST_CLAUDE_PATH } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { calls, LAB, PATIENT, SCRIPT, writeServers } from "../fixtures/mcp-scene.ts";
import { ON_CLI, openScene, say } from "../harness/index.ts";

describe.each(ON_CLI)("$name", (place) => {
  test("pi's own provider and ours both go on in a deleted working folder", { tags: "slow" }, async () => {
    const pis = await openScene({ ...place, transport: "anthropic" });
    const config = { webSearch: true, carryOver: { instructions: true, skills: true, commands: true } };
    const ours = await openScene(place, { env: PATIENT, config });
    writeServers(ours.box, { lab: LAB });
    for (const scene of [pis, ours]) {
      await scene.start();
      await scene.ask("One", say("First."));
      rmSync(scene.box.cwd, { recursive: true });
      expect((await scene.ask("Two", say("Second."))).replies).toMatchObject([{ stopReason: "stop" }]);
      await scene.reload();
      expect((await scene.ask("Three", say("Third."))).replies).toMatchObject([{ stopReason: "stop" }]);
    }
    const found = reply(webSearch("tides", [{ title: "Tides", url: "https://example.com/" }]), text("At noon."));
    const { requests } = await ours.ask("Search", reply(toolCall("web_search", { query: "tides" })), found, say("Ok."));
    expect(JSON.stringify(requests.at(-1).body.messages)).toContain("At noon.");
    expect(await ours.claude()).toContain("Who pays your plan");
    expect(await ours.claude("mcp")).toMatch(/lab.*Its folder does not exist/);
  });

  test("what claude stores for a folder with a separate accent is found, also once that is deleted", {
    tags: "slow",
  }, async () => {
    // macOS keeps the first spelling on disk, and takes both for one folder. The oldest CLI composes on Linux too.
    const [apart, composed] = ["cafe\u0301", "caf\u00e9"];
    const scene = await openScene(place, { env: PATIENT, files: { [`${apart}/a`]: "", [`${composed}/a`]: "" } });
    const { box, server } = scene;
    const cwd = join(box.cwd, apart);
    server.reply(say("Yes."));
    for (const args of [
      ["-p", "Remember me"],
      ["mcp", "add", "lab", "--", "node", SCRIPT],
    ]) {
      const child = box.spawn(OLDEST_CLAUDE_PATH, args, { cwd });
      child.stdin.end();
      expect(await once(child, "exit")).toEqual([0, null]);
    }
    const { projects } = JSON.parse(box.read(join(box.home, ".claude.json")));
    expect(Object.keys(projects)).toEqual([join(box.cwd, composed)]);
    expect((await scene.run(["-p", "/claude import"], { cwd })).stdout).toContain("Remember me");

    await scene.start({ cwd });
    expect(await calls(scene, ["lab__count"])).toEqual(["count 1"]);
    rmSync(cwd, { recursive: true });
    await scene.claude("mcp");
    expect(await calls(scene, ["lab__count"])).toEqual(["count 2"]);
  });

  test("status, the doctor and logout name the folder in use, as it was written", { tags: "slow" }, async () => {
    const { box, run } = await openScene(place, { env: { PI_CLAUDE_CONFIG_DIR: "~/work/" } });
    const { stdout, stderr } = await run(["-p", "/claude", "/claude logout", "/claude doctor", "Hi"]);
    const commands = [...(stdout + stderr).replace(/\s+/g, " ").matchAll(/"([^"]*claude auth \w+)"/g)].map(
      ([, line]) => line,
    );
    const inFolder = `CLAUDE_CONFIG_DIR=${box.home}/work/ claude auth`;
    expect(commands.sort()).toEqual([
      `${inFolder} login`,
      `${inFolder} login`,
      `${inFolder} logout`,
      "CLAUDE_CONFIG_DIR=<account folder>/ claude auth login",
    ]);
  });

  test("status and the doctor name a CLI that reads no stored login", { tags: "slow" }, async () => {
    const { box, run } = await openScene(place);
    const env = { PI_CLAUDE_COMMAND: changedCli(box, { addFlags: ["--bare"], version: "2.2.0" }) };
    const { stdout, stderr } = await run(["-p", "/claude", "/claude doctor"], { env });
    const said = (stdout + stderr).replace(/\s+/g, " ");
    expect(said.match(/Claude Code 2\.2\.0 knows your account.*?"claude install/g)).toHaveLength(2);
    expect(said).not.toContain("auth login");
  });
});
