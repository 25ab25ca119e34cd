import { once } from "node:events";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { apiFailure, reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { NEW_HOST, OLD_HOST, piArguments, REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { LAB, offered, writeServers } from "../fixtures/mcp-scene.ts";
import { inSeconds, spent } from "../fixtures/plan-replies.ts";
import { isSummary, KEEP_LITTLE, LONG_PROMPT, ON_CLI, ON_OAUTH, onlyOn, openScene, say } from "../harness/index.ts";

const PAGE = readFileSync(join(REPO_ROOT, "docs/scripts.md"), "utf8");
const BLOCKS = [...PAGE.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block]) => block);
const [OVERNIGHT, TAKE_UP, CI] = BLOCKS;

const SLOW = { tags: ["slow"] };
const COUNT = toolCall("bash", { command: "echo ran >> runs.txt" });
const REFUSED = apiFailure(400, "invalid_request_error", "Not this.");
const PROJECT = { ".mcp.json": JSON.stringify({ mcpServers: { db: LAB } }) };
const COMMIT = "git init -q && git add . && git -c user.name=A -c user.email=a@example.com commit -qm First";

/** A scene with `sh`, which runs a script that finds this host as `pi`. Its stdin stays open, as under some CI runners. */
async function openShell(place, options?) {
  const scene = await openScene(place, options);
  const { box } = scene;
  const words = [place.host.node, ...piArguments(place.host, { provider: null, model: null })];
  const [bin] = box.env.PATH.split(":");
  chmodSync(box.write(join(bin, "pi"), `#!/bin/sh\nexec '${words.join("' '")}' "$@"\n`), 0o755);
  async function sh(script: string, env = {}) {
    const child = box.spawn("sh", ["-c", script], { env });
    const [stdout, stderr, [code]] = await Promise.all([
      readAll(child.stdout),
      readAll(child.stderr),
      once(child, "close"),
    ]);
    return { code, stdout, stderr };
  }
  return { ...scene, sh };
}

/** Each reply is made when its request comes, so that a reset lies ahead of it. Gives the requests' times. */
function play(server, ...steps): number[] {
  const times = [];
  server.script = () => steps[times.push(Date.now()) - 1]?.();
  return times;
}

const codeIn = ({ stdout }): string => /approve (\w{32})/.exec(stdout)[1];

test("the page has no script but those that run here", () => {
  expect(BLOCKS).toHaveLength(3);
});

describe.each(ON_CLI)("the overnight job on $name", (place) => {
  function night(server, last, seconds = 3) {
    const plan = { reset: 0, times: [] };
    const refuse = () => {
      plan.reset = inSeconds(seconds);
      return spent({ reset: plan.reset });
    };
    plan.times = play(
      server,
      () => reply(COUNT),
      refuse,
      () => last,
    );
    return plan;
  }

  test.each([
    ["finishes the work", say("Done."), 0, "Done.\n"],
    ["fails if the work then fails", REFUSED, 1, ""],
  ])("waits for the reset, and %s", SLOW, async (_title, last, expected, report) => {
    const { sh, server, box } = await openShell(place);
    const plan = night(server, last);
    const { code, stderr } = await sh(OVERNIGHT);
    expect([code, box.read("report.md"), box.read("runs.txt"), plan.times.length], stderr).toEqual([
      expected,
      report,
      "ran\n",
      3,
    ]);
    expect(plan.times[2]).toBeGreaterThanOrEqual(plan.reset * 1000);
    expect(requestText(server.requests[2])).toBe(requestText(server.requests[1]));
  });

  test("without the wait fails, and is taken up later", SLOW, async () => {
    const { sh, server, box } = await openShell(place);
    const plan = night(server, say("Done."), 8);
    expect([(await sh(OVERNIGHT.replace("export PI_CLAUDE_WAIT=1", ""))).code, plan.times.length]).toEqual([1, 2]);
    const lacking = await sh(TAKE_UP.replace("pi ", "pi --require-mcp db "));
    expect([lacking.code, box.read("report.md"), plan.times.length]).toEqual([1, expect.stringContaining('"db"'), 2]);
    const { code, stderr } = await sh(TAKE_UP);
    expect([code, box.read("report.md"), box.read("runs.txt"), plan.times.length], stderr).toEqual([
      0,
      "Done.\n",
      "ran\n",
      3,
    ]);
    expect(plan.times[2]).toBeGreaterThanOrEqual(plan.reset * 1000);
  });

  test("a spent plan fails the doctor but not the usage, which fails without the program", SLOW, async () => {
    const { run, server } = await openScene(place);
    server.reply(spent());
    const { code, events } = await run(["--mode", "json", "-p", "Go."]);
    const { errorCode } = events.findLast(({ type }) => type === "message_end").message;
    const codes = [];
    for (const action of ["doctor", "usage"]) codes.push((await run(["-p", `/claude ${action}`])).code);
    codes.push((await run(["-p", "/claude usage"], { env: { PI_CLAUDE_COMMAND: "no-such-program" } })).code);
    expect([code, errorCode, codes, server.requests.length]).toEqual([0, "plan_spent", [1, 0, 1], 1]);
  });
});

describe.each(ON_OAUTH)("the CI job on $name", (place) => {
  test("passes with the server and an answer, and fails without either", SLOW, async () => {
    const { sh, run, server, box } = await openShell(place, { files: PROJECT });
    // The job chooses the transport itself.
    box.configure({});
    const listed = await run(["-p", "/claude mcp"], { env: { PI_CLAUDE_TRANSPORT: "oauth" } });
    const job = () => sh(CI, { MCP_CODE: codeIn(listed), PI_CLAUDE_COMMAND: "no-such-program" });
    expect(listed.code).toBe(1);

    server.reply(apiFailure(500, "api_error", "Try again."), reply(toolCall("mcp__db__count", {})), say("Sound."));
    expect(await job()).toMatchObject({ code: 0, stdout: "Sound.\n" });
    expect([server.requests.length, offered({ server }, 0)]).toEqual([3, expect.arrayContaining(["db__count"])]);

    server.reply(REFUSED);
    expect(await job()).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("Failed: refused.") });

    box.write(".mcp.json", JSON.stringify({ mcpServers: { db: { ...LAB, env: { MORE: "1" } } } }));
    expect(await job()).toMatchObject({ code: 1, stderr: expect.stringContaining("that code is for other content") });
    rmSync(join(box.cwd, ".mcp.json"));
    expect(await job()).toMatchObject({ code: 1, stderr: expect.stringContaining("has no .mcp.json") });
    expect(server.requests).toHaveLength(4);
  });
});

describe.each(ON_OAUTH)("a script on $name", (place) => {
  test("is told of an unapproved server, and has an approved one in a new worktree", SLOW, async () => {
    const { sh, run, server } = await openShell(place, { files: PROJECT });
    server.reply(say("Without."), say("With."));
    expect(await run(["-p", "Go."])).toMatchObject({ code: 0, stderr: expect.stringContaining("Not approved") });
    // In a script, pi does without `-p` too.
    const required = await run(["--require-mcp", "db", "--continue", "Go."]);
    expect(required).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("is not approved") });

    const code = codeIn(await run(["-p", "/claude mcp"]));
    expect(
      (await sh(`${COMMIT} && pi -p "/claude mcp approve ${code}" </dev/null && git worktree add -q ../w`)).code,
    ).toBe(0);
    expect(await run(["--require-mcp=db", "-p", "Go."], { cwd: "../w" })).toMatchObject({ code: 0, stderr: "" });
    expect([server.requests.length, offered({ server }, 0), offered({ server })]).toEqual([
      2,
      [],
      expect.arrayContaining(["db__count"]),
    ]);
  });

  test("waits for a required server, and sends nothing while one is lacking", SLOW, async () => {
    const { run, server, box } = await openScene(place, { env: { MCP_CONNECT_TIMEOUT_MS: "1" } });
    writeServers(box, { lab: LAB, broken: { command: "false" }, off: { ...LAB, disabled: true } });
    const flags = ["--require-mcp", "lab, broken", "--require-mcp=off", "--require-mcp", "typo,"];
    const { code, stderr } = await run([...flags, "--mode", "json", "-p", "Go."]);
    const lacking = [...stderr.matchAll(/the server "(\w*)" does not run/g)].map(([, name]) => name);
    expect([code, lacking, server.requests.length]).toEqual([1, ["broken", "off", "typo", ""], 0]);
    expect((await run(["-p", "/claude mcp restart broken"], { env: { MCP_CONNECT_TIMEOUT_MS: "40000" } })).code).toBe(
      1,
    );

    writeServers(box, { lab: LAB });
    expect((await run(["--require-mcp", "typo", "-p", "/claude mcp"])).code).toBe(1);
    server.reply(say("Done."));
    expect(await run(["--require-mcp", "lab", "-p", "Go."])).toMatchObject({ code: 0, stdout: "Done.\n" });
    expect([server.requests.length, offered({ server })]).toEqual([1, expect.arrayContaining(["lab__count"])]);
  });

  test("gets no error from a compaction that outlasts the answer", SLOW, async () => {
    const settings = { compaction: { ...KEEP_LITTLE.compaction, reserveTokens: 999_000 } };
    const { run, server } = await openScene(place, { settings, config: { carryOver: { hooks: true } } });
    server.script = () => say("Done.");
    expect(await run(["-p", LONG_PROMPT])).toMatchObject({ code: 0, stdout: "Done.\n", stderr: "" });
  });

  test("fails if the conversation overflows and cannot be compacted", SLOW, async () => {
    const { run, server } = await openScene(place, { settings: KEEP_LITTLE });
    server.reply(say(LONG_PROMPT));
    await run(["-p", LONG_PROMPT]);
    server.script = (request) =>
      isSummary(request) ? REFUSED : apiFailure(400, "invalid_request_error", "prompt is too long");
    const { code, stdout, stderr } = await run(["--continue", "-p", LONG_PROMPT]);
    expect([code, stdout, stderr]).toEqual([1, "", expect.stringContaining("too long")]);
    if (place.host !== OLD_HOST) expect(stderr).toMatch(/There is no answer.*Not this/s);
  });

  test.each([
    ["-p", [], [1, place.host === OLD_HOST ? 0 : 1, 1, 1, 1, 143]],
    ["JSON mode", ["--mode", "json"], [0, 0, 1, 1, 1, 143]],
  ])("gets the page's exit codes in %s", SLOW, async (_mode, flags, expected) => {
    const { run, server, box } = await openScene(place, { config: { carryOver: { hooks: true, commands: true } } });
    const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "! grep -q SECRET || exit 2" }] }] };
    box.write(join(box.home, ".claude/settings.json"), JSON.stringify({ hooks }));
    box.write(join(box.home, ".claude/commands/make.md"), "!`touch made`");
    const cut = reply(text("Half"), { stopReason: "max_tokens", usage: { output_tokens: 128_000 } });
    server.reply(REFUSED, cut, reply(toolCall("bash", { command: "kill -TERM $PPID; sleep 60" })));
    const codes = [];
    for (const prompt of ["Fail.", "Write.", "A SECRET", "/make", "/claude nothing", "Stop."]) {
      codes.push((await run([...flags, "-p", prompt])).code);
    }
    expect([codes, server.requests.length]).toEqual([expected, 3]);
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("a script on $name", (place) => {
  test("can require a server that pi's own client runs", SLOW, async () => {
    const { run, server, box } = await openScene(place, { config: { mcp: { exposure: "deferred" } } });
    writeServers(box, { "my-lab": LAB, broken: { command: "false" } });
    server.reply(say("Done."));
    const codes = [];
    for (const name of ["broken", "my-lab"]) codes.push((await run(["--require-mcp", name, "-p", "Go."])).code);
    expect([codes, server.requests.length]).toEqual([[1, 0], 1]);
  });

  test("leaves a project's commands out until pi trusts its folder", SLOW, async () => {
    const files = { ".claude/commands/review.md": "Review !`echo THIS`" };
    const { sh, run, server, box } = await openShell(place, { files, config: { carryOver: { commands: true } } });
    await sh(`${COMMIT} && git worktree add -q ../w`);
    async function sent(cwd: string, ...flags: string[]): Promise<string> {
      server.reply(say("Done."));
      expect((await run([...flags, "-p", "/review"], { cwd })).code).toBe(0);
      return /Review \w+|\/review/.exec(JSON.stringify(server.requests.at(-1).body.messages))[0];
    }
    box.write(join(box.agentDir, "trust.json"), JSON.stringify({ [box.cwd]: true }));
    const prompts = [await sent("."), await sent("../w"), await sent("../w", "--approve")];
    expect([prompts, server.requests.length]).toEqual([["Review THIS", "/review", "Review THIS"], 3]);
  });
});
