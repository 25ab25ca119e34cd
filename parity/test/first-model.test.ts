import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { rawFailure, reply, toolCall } from "@pi-claude/model-server";
import { changedCli, OLDEST_CLAUDE_PATH, REPO_ROOT, startTui } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { NEW_HOST, ON_CLI, onlyOn, openScene, type Scene, say } from "../harness/index.ts";

const BARE = { provider: null, model: null };
const ON_LINUX = process.platform === "linux" ? ON_CLI : [];

/** pi has no key for its own provider, and no model is chosen. */
function newUser(place, options = {}): Promise<Scene> {
  const prepare = (box) => box.write(join(box.agentDir, "models.json"), '{ "providers": {} }');
  return openScene(place, { pi: BARE, prepare, ...options });
}

function setUp({ box }: Scene, settings: object): void {
  box.write(join(box.home, ".claude/settings.json"), JSON.stringify(settings));
}

const stateOf = ({ pi }: Scene) => pi.send({ type: "get_state" });

const savedBy = ({ box }: Scene) => JSON.parse(box.read(join(box.agentDir, "settings.json")));
const modelsAsked = ({ server }: Scene) => server.requests.map(({ body }) => body.model);

/** A `claude` that hangs until `release` is called. */
function heldCli({ box }: Scene) {
  const script = `#!/bin/sh\nuntil [ -e ${box.cwd}/go ]; do sleep 0.1; done\nexec ${box.claude} "$@"\n`;
  const command = box.write("held.sh", script);
  chmodSync(command, 0o755);
  return { env: { PI_CLAUDE_COMMAND: command }, release: () => box.write("go", "") };
}

/** The model of a request, and whether it asks for the larger window. */
const askedFor = ({ body, headers }) => [body.model, /context-1m/.test(headers["anthropic-beta"])];

/** What the real `claude -p` asks for in this sandbox. */
async function judge({ box, server }: Scene, program = box.claude) {
  server.reply(say("Hello."));
  const child = box.spawn(program, ["-p", "Hello?"]);
  child.stdin.end();
  expect(await once(child, "close")).toEqual([0, null]);
  return askedFor(server.requests.at(-1));
}

describe.each(ON_CLI)("with no model chosen in $name", (place) => {
  test("pi -p asks Claude Code's model from the first prompt, follows a change with a word, and saves no default", {
    tags: "slow",
  }, async () => {
    const scene = await newUser(place);
    const { box, server, run } = scene;
    const saved = box.read(join(box.agentDir, "settings.json"));
    box.write(join(box.agentDir, "claude-first-models.json"), '{"version":1,"models":[{"id":"claude-cut');
    server.reply(say("One."), say("Two."), say("Other."), say("Three."));
    for (const prompt of ["One?", "Two?"]) expect(await run(["-p", prompt])).toMatchObject({ code: 0, stderr: "" });
    expect(scene.served()[1].warm).toBe(true);

    // A project's own model is no news, there or elsewhere.
    box.write("other/.claude/settings.json", '{ "model": "claude-sonnet-4-6[1m]" }');
    expect(await run(["-p", "Other?"], { cwd: join(box.cwd, "other") })).toMatchObject({ code: 0, stderr: "" });
    const listed = await run(["--list-models", "claude"]);
    expect(listed.stdout + listed.stderr).toMatch(/^(?!.*\[1m\]).*claude-sonnet-4-6/s);

    setUp(scene, { model: "haiku" });
    const { stderr } = await run(["-p", "Three?"]);
    expect(stderr).toBe("The model is claude-haiku-5-5, as in your Claude Code. Last time it was claude-opus-5-6.\n");
    expect(modelsAsked(scene)).toEqual(["claude-opus-5-6", "claude-opus-5-6", "claude-sonnet-4-6", "claude-haiku-5-5"]);
    expect(box.read(join(box.agentDir, "settings.json"))).toBe(saved);
  });

  test("a session keeps its model and thinking level, a new one follows the setting, and a choice in pi comes first", {
    tags: "slow",
  }, async () => {
    const scene = await newUser(place, {
      config: { cli: { prewarm: false } },
      settings: { defaultThinkingLevel: "low" },
    });
    setUp(scene, { model: "claude-sonnet-4-6[1m]" });
    const pi = await scene.start({ args: ["--thinking", "high"] });
    const { sessionFile, ...state } = await stateOf(scene);
    expect(state).toMatchObject({ model: { id: "claude-sonnet-4-6[1m]", contextWindow: 1e6 }, thinkingLevel: "high" });
    const { models } = await pi.send({ type: "get_available_models" });
    expect(models.map(({ id }) => id)).not.toContain("default");
    const { requests } = await scene.ask("Hello?", say("Hello."));
    expect(requests.map(askedFor)).toEqual([["claude-sonnet-4-6", true]]);

    setUp(scene, { model: "haiku" });
    await pi.send({ type: "new_session" });
    expect((await stateOf(scene)).model).toMatchObject({ id: "claude-haiku-5-5", name: "Claude Haiku 5.5" });
    await pi.send({ type: "switch_session", sessionPath: sessionFile });
    expect((await stateOf(scene)).model.id).toBe("claude-sonnet-4-6[1m]");
    expect(pi.notices).toEqual([
      "The model is claude-sonnet-4-6[1m], as in your Claude Code. /model chooses another.",
      "The model is claude-haiku-5-5, as in your Claude Code. Last time it was claude-sonnet-4-6[1m].",
    ]);

    // This program would leave a file if anything started it.
    const command = scene.box.write("claude.sh", `#!/bin/sh\ntouch ${scene.box.cwd}/started\n`);
    chmodSync(command, 0o755);
    const env = { PI_CLAUDE_COMMAND: command };
    await scene.restart({ env, args: ["--models", "claude/claude-sonnet-5-6"] });
    expect((await stateOf(scene)).model.id).toBe("claude-sonnet-5-6");
    scene.configure({ settings: { defaultProvider: "claude", defaultModel: "claude-opus-4-7" } });
    await scene.restart({ env });
    expect((await stateOf(scene)).model.id).toBe("claude-opus-4-7");
    expect(existsSync(join(scene.box.cwd, "started"))).toBe(false);
  });

  test("a choice holds, even of the model that pi had guessed", { tags: "slow" }, async () => {
    const scene = await newUser(place, { config: { cli: { prewarm: false } }, plan: { signedOut: true } });
    const earlier = { version: 1, models: [{ id: "claude-haiku-5-5" }] };
    scene.box.write(join(scene.box.agentDir, "claude-first-models.json"), JSON.stringify(earlier));
    const pi = await scene.start();
    expect((await stateOf(scene)).model.id).toBe("claude-haiku-5-5");
    await pi.send({ type: "set_model", provider: "claude", modelId: "claude-haiku-5-5" });
    scene.box.plan.signIn();
    await scene.ask("Hello?", say("Hello."));
    expect(modelsAsked(scene)).toEqual(["claude-haiku-5-5"]);
  });

  test("subagents get the same model, the level suits it, and the stand-in is neither listed nor cycled to", {
    tags: "slow",
  }, async () => {
    const settings = { enabledModels: ["claude/*"], defaultThinkingLevel: "xhigh" };
    const scene = await newUser(place, { config: { cli: { prewarm: false } }, settings, fixtures: ["subagent.ts"] });
    setUp(scene, { model: "claude-haiku-4-5" });
    const pi = await scene.start();
    const subagents = [reply(toolCall("subagent", { task: "Go.", unnamed: true })), say("Gone.")];
    await scene.ask("Hello?", ...subagents, reply(toolCall("subagent", { extensions: [REPO_ROOT] })), say("Hello."));
    expect(modelsAsked(scene)).toEqual(Array(4).fill("claude-haiku-4-5"));
    expect((await stateOf(scene)).thinkingLevel).toBe("high");
    expect(savedBy(scene).defaultThinkingLevel).toBe("xhigh");

    const { models } = await pi.send({ type: "get_available_models" });
    const cycled: string[] = [];
    for (const _ of models) cycled.push((await pi.send({ type: "cycle_model" })).model.id);
    expect(cycled).not.toContain("default");
    expect(cycled.sort()).toEqual(models.map(({ id }) => id).sort());
  });

  test("a saved stand-in is the newest Sonnet on oauth", { tags: "slow" }, async () => {
    const settings = { defaultProvider: "claude", defaultModel: "default" };
    const scene = await openScene({ ...place, transport: "oauth" }, { pi: BARE, settings });
    scene.server.reply(say("Hello."));
    expect(await scene.run(["-p", "Hello?"])).toMatchObject({ stdout: "Hello.\n", stderr: "" });
    expect(scene.server.requests).toMatchObject([
      { body: { model: expect.stringContaining("sonnet"), thinking: { type: "adaptive" } } },
    ]);
    expect(savedBy(scene)).toMatchObject(settings);
  });
});

describe.each(ON_LINUX)("in the terminal of $name", (place) => {
  test("a prompt on the command line waits for Claude Code's model, which an organisation can set", {
    tags: "slow",
  }, async () => {
    const scene = await newUser(place, { managed: { settings: { model: "haiku" } } });
    setUp(scene, { model: "sonnet" });
    const expected = await judge(scene);
    scene.server.reply(say("Good day."));
    const tui = startTui(scene.box, place.host, { ...BARE, args: ["Hello?"] });
    expect(await tui.shows("Good day.")).toContain(`The model is ${expected[0]}, as in your Claude Code.`);
    expect(scene.server.requests.map(askedFor)).toEqual([expected, ["claude-haiku-5-5", false]]);
  });

  test("while the CLI is slow to answer, pi shows that it works, takes Esc and queues a prompt", {
    tags: "slow",
  }, async () => {
    const scene = await newUser(place, { config: { cli: { prewarm: false } } });
    setUp(scene, { model: "haiku" });
    const { env, release } = heldCli(scene);
    const tui = startTui(scene.box, place.host, { ...BARE, env, args: ["One?"] });
    await tui.shows("Working");
    tui.type("\x1b");
    await tui.shows("aborted");
    tui.type("Two?\r");
    await expect.poll(() => tui.shows("Two?")).toMatch(/Two\?.*Working/);
    tui.type("Three?\r");
    await tui.shows("Steering: Three?");
    scene.server.reply(say("Second."), say("Third."));
    release();
    await tui.shows("Third.");
    expect(modelsAsked(scene)).toEqual(["claude-haiku-5-5", "claude-haiku-5-5"]);
  });
});

describe.each(onlyOn(ON_CLI, NEW_HOST))("the first model of $name", (place) => {
  const config = { cli: { prewarm: false } };

  test("is the one that claude -p asks for, however it is set", { tags: "slow" }, async () => {
    const scene = await newUser(place, { config, server: { aliases: { "team-big": "claude-opus-5-6" } } });
    const cases = [
      { user: { model: "opusplan" } },
      { user: { model: "opus", env: { ANTHROPIC_MODEL: "haiku" } }, project: { model: "sonnet" } },
      // It replaces a retired model.
      { user: { model: "claude-opus-4-1" } },
      { user: { model: "opus[1m]", modelOverrides: { "claude-opus-5-6": "team-big" } } },
      { user: { model: "opus" }, project: { model: "haiku" }, local: { model: "claude-opus-4-6[1m]" } },
    ];
    const pi = await scene.start();
    for (const { user, project = {}, local = {} } of cases) {
      setUp(scene, user);
      scene.box.write(".claude/settings.json", JSON.stringify(project));
      scene.box.write(".claude/settings.local.json", JSON.stringify(local));
      await pi.send({ type: "new_session" });
      const { requests } = await scene.ask("Hello?", say("Hello."));
      expect(requests.map(askedFor), JSON.stringify(user)).toEqual([await judge(scene)]);
    }
    expect(pi.notices.filter((notice) => !notice.startsWith("The model is "))).toEqual([]);

    await scene.claude("transport oauth");
    await expect.poll(async () => (await stateOf(scene)).model.id).toBe("claude-opus-4-6");
    await scene.restart({ args: ["--no-approve"] });
    expect((await stateOf(scene)).model.id).toBe("claude-opus-5-6");
  });

  test("is one that the oldest CLI knows, and the doctor and the service's refusal name the way out of a newer one", {
    tags: "slow",
  }, async () => {
    const scene = await newUser(place, { config, env: { PI_CLAUDE_COMMAND: OLDEST_CLAUDE_PATH } });
    await scene.start();
    const { requests } = await scene.ask("Hello?", say("Hello."));
    expect(requests.map(askedFor)).toEqual([await judge(scene, OLDEST_CLAUDE_PATH)]);

    // This CLI lists it, under the name of Opus 4.
    scene.configure({ settings: { defaultProvider: "claude", defaultModel: "claude-opus-4-7" } });
    const report = await scene.claude("doctor");
    expect(report.match(/does not know [\w-]+, \w+ \w+/g)).toEqual(["does not know claude-opus-4-7, your saved"]);

    const message = "Claude Code 2.1.100 does not support this model; version 2.1.280 or newer is required.";
    const error = { type: "invalid_request_error", message, details: { error_code: "claude_code_version_too_old" } };
    const { replies } = await scene.ask("Hello?", rawFailure(400, { type: "error", error, request_id: "req_500" }));
    expect(replies).toMatchObject([{ errorMessage: expect.stringMatching(/2\.1\.280.*claude update.*\/model/) }]);
  });

  test("waits for a sign-in, and the doctor tells a model that the CLI knows from one that it only repeats", {
    tags: "slow",
  }, async () => {
    const scene = await newUser(place, { config, plan: { signedOut: true } });
    await scene.start();
    expect((await stateOf(scene)).model.id).toBe("default");
    scene.box.plan.signIn();
    setUp(scene, { model: "claude-sonnet-4-5" });
    const { requests } = await scene.ask("Hello?", say("Hello."));
    expect(requests.map(({ body }) => body.model)).toEqual(["claude-sonnet-4-5"]);

    scene.configure({ settings: { defaultProvider: "claude", defaultModel: "claude-fable-5-9" } });
    const warnings = (await scene.claude("doctor")).match(/FIX Model .*?,/g);
    expect(warnings).toEqual([expect.stringContaining("does not know claude-fable-5-9")]);
  });

  test("is not waited for by commands, or asked for twice, if the CLI hangs", { tags: "slow" }, async () => {
    const scene = await newUser(place, { config });
    const { env, release } = heldCli(scene);
    const pi = await scene.start({ env });
    await stateOf(scene);
    expect(pi.notices).toEqual([]);
    await expect.poll(() => pi.notices, { timeout: 30_000 }).toEqual([expect.stringContaining("did not say which")]);
    // A second question would now be answered with this.
    setUp(scene, { model: "haiku" });
    release();
    await scene.ask("Hello?", say("Hello."));
    expect(modelsAsked(scene)).toEqual(["claude-opus-5-6"]);
  });

  test("is the account's default, with a word, if the CLI does not name it", { tags: "slow" }, async () => {
    const scene = await newUser(place, { config });
    const fromCli = (frame) => {
      delete frame.response?.response?.applied;
      return frame;
    };
    scene.server.reply(say("Hello."));
    const env = { PI_CLAUDE_COMMAND: changedCli(scene.box, { fromCli }) };
    const result = await scene.run(["-p", "Hello?"], { env });
    expect(result).toMatchObject({ stdout: "Hello.\n", stderr: expect.stringContaining("did not say which model") });
    expect(modelsAsked(scene)).toEqual(["claude-opus-5-6"]);
  });
});
