import { once } from "node:events";
import { join } from "node:path";
import { apiFailure, type RecordedRequest, reply, toolCall } from "@pi-claude/model-server";
import { CLOCK_EXTENSION, followClock, PREVIOUS_HOST, piArguments, REPO_ROOT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { fixture, NEW_HOST, ON_CLI, ON_OAUTH, on, onlyOn, openScene, say, startScene } from "../harness/index.ts";

const SLOW = { tags: "slow" };

/** The lifetimes of a request's cache markers, each named once. */
function lifetime({ body }: RecordedRequest): string {
  const markers = JSON.stringify(body).match(/"cache_control":\{.*?\}/g) ?? [];
  return [...new Set(markers.map((marker) => (marker.includes('"1h"') ? "1h" : "5m")))].join() || "none";
}

describe.each(ON_OAUTH)("the cache's lifetime, $name", (place) => {
  test("is an hour for a person's turns, and five minutes for subagents and side calls", async () => {
    const { ask, during, probe } = await startScene(place, { fixtures: ["subagent.ts"] });
    for (const kind of [{ whole: true }, {}, { extensions: [] }, { apart: true }]) {
      const call = toolCall("subagent", { extensions: [REPO_ROOT], task: "Look", ...kind });
      const { requests } = await ask("Go", reply(call), say("Report"), say("Done"));
      expect(requests.map(lifetime), JSON.stringify(kind)).toEqual(["1h", "5m", "1h"]);
    }
    const aside = await during(() => probe("sideCall", { prompt: "Aside", sameSession: true }), say("Yes"));
    expect(aside.requests.map(lifetime)).toEqual(["5m"]);
  });

  test("is an hour for the live check of a person's session, as for its turns", SLOW, async () => {
    const { server, claude } = await startScene(place);
    server.reply(reply(toolCall("report_number", { number: 63 })), say("Yes."));
    await claude("doctor --live");
    expect(server.requests.map(lifetime)).toEqual(["1h", "1h"]);
  });

  test("is five minutes for pi -p, JSON mode and piped input", SLOW, async () => {
    const { server, box, run, expectCount } = await openScene(place);
    server.reply(say("One"), say("Two"), say("Three"));
    await run(["-p", "Hello"]);
    await run(["--mode", "json", "Hello"]);
    const piped = box.spawn(place.host.node, piArguments(place.host, {}));
    piped.stdin.end("Hello");
    await once(piped, "exit");
    expectCount();
    expect(server.requests.map(lifetime)).toEqual(["5m", "5m", "5m"]);
  });

  test("follows the mode that continues a session, which keeps its cache and prices each write", SLOW, async () => {
    const { server, run, start, ask } = await openScene(place);
    server.reply(say("One"));
    await run(["-p", "Hello"]);
    const pi = await start({ args: ["--continue"] });
    await ask("Go on", say("Two"));
    const costs = (await pi.messages()).flatMap(({ usage }) => (usage ? usage.cost.cacheWrite / usage.cacheWrite : []));
    // Sonnet 4.6 costs $3 for a million tokens of input.
    expect(costs).toEqual([expect.closeTo(1.25 * 3e-6, 12), expect.closeTo(2 * 3e-6, 12)]);
    await pi.close();
    server.reply(say("Three"));
    await run(["--continue", "-p", "Finish"]);
    expect(server.requests.map(lifetime)).toEqual(["5m", "1h", "5m"]);
    const usages = server.requests.map(({ usage }) => usage);
    const cached = usages.map((usage) => usage.cache_read_input_tokens + usage.cache_creation_input_tokens);
    expect(usages.map((usage) => usage.cache_read_input_tokens)).toEqual([0, ...cached.slice(0, -1)]);
  });

  test.for([
    [undefined, undefined, ["5m", "1h"], "An hour in the terminal and RPC. Five minutes for scripts"],
    [undefined, "long", ["1h", "1h"], "An hour."],
    [undefined, "short", ["5m", "5m"], "Five minutes."],
    ["long", "short", ["1h", "1h"], "An hour."],
    ["short", "long", ["5m", "5m"], "Five minutes."],
    ["none", "long", ["none", "none"], "Off"],
  ] as const)(
    "with the setting %s and PI_CACHE_RETENTION %s is %j",
    SLOW,
    async ([setting, variable, expected, told]) => {
      const options = { config: { oauth: { cacheRetention: setting } }, env: { PI_CACHE_RETENTION: variable } };
      const { server, run, start, ask, claude } = await openScene(place, options);
      server.reply(say("One"));
      await run(["-p", "Hello"]);
      await start();
      await ask("Hello", say("Two"));
      expect(server.requests.map(lifetime)).toEqual(expected);
      expect(await claude("doctor")).toContain(`Prompt cache ${told}`);
    },
  );
});

/** Large enough for pi to think the cache worth warming, even between prompts. */
const LARGE = "A line of the paste, with a few more words in it.\n".repeat(12_000);
const job = (minutes: number) => reply(toolCall("slow_job", { minutes }));
const isWarming = ({ body }: RecordedRequest): boolean => body.max_tokens === 1;

function giveLifetime(box): void {
  const modelOverrides = { "claude-opus-5-5": { promptCache: { short: 300, long: 3600 } } };
  box.write(join(box.agentDir, "models.json"), JSON.stringify({ providers: { claude: { modelOverrides } } }));
}

/** pi with a driven clock. The server answers the turns with `replies`, and each warming with `warmed`. */
async function withClock(place, options = {}, warmed = { ...say("I"), stopReason: "max_tokens" }) {
  const { model = "claude-opus-5-5", env, ...rest } = options;
  const extensions = [...(place.transport === "anthropic" ? [] : [REPO_ROOT]), fixture("probe.ts"), CLOCK_EXTENSION];
  const scene = await startScene(place, { ...rest, env: { CLOCK_TOOL: "1", ...env }, pi: { model, extensions } });
  const follow = followClock(scene.box, scene.server);
  const replies = [];
  scene.server.script = (request) => {
    follow();
    return isWarming(request) ? warmed : replies.shift();
  };
  async function prompt(words, ...scripted) {
    replies.push(...scripted);
    await scene.pi.prompt(words);
  }
  const sent = () => scene.server.requests.map((one) => `${isWarming(one) ? "warming" : "turn"} ${lifetime(one)}`);
  return { scene, prompt, sent };
}

describe.each(onlyOn(ON_OAUTH, NEW_HOST, PREVIOUS_HOST))("pi's cache warming, $name", (place) => {
  const short = { config: { oauth: { cacheRetention: "short" } } };

  async function playOn(where, options) {
    const { scene, prompt, sent } = await withClock(where, options);
    await prompt(LARGE, job(58), say("Done"));
    await prompt("/pause 20");
    await prompt("Go on", say("Done"));
    const misses = scene.server.requests.filter(({ usage }) => usage.cache_read_input_tokens < 100_000).length;
    return { sent: sent(), misses };
  }

  test.for([
    ["auto", {}, "long", 1],
    ["long", { config: { oauth: { cacheRetention: "long" } } }, "long", 1],
    ["short, against the variable", { ...short, env: { PI_CACHE_RETENTION: "long" } }, "short", 16],
  ] as const)("with %s is that of pi's own provider at the same lifetime", SLOW, async ([, options, theirs, count]) => {
    const ours = await playOn(place, options);
    expect(ours).toEqual(await playOn(on("anthropic"), { env: { PI_CACHE_RETENTION: theirs } }));
    expect([ours.sent.length - 3, ours.misses]).toEqual([count, 1]);
  });

  test.for([
    ["auto", {}, "long", 0],
    ["short", short, "short", 6],
  ] as const)("with %s stops for a person who has left, as on pi's provider", SLOW, async ([, ours, theirs, count]) => {
    async function leave(where, options) {
      const { prompt, sent } = await withClock(where, options);
      await prompt(LARGE, say("Done"));
      await prompt("/pause 180");
      return sent();
    }
    const sent = await leave(place, ours);
    expect(sent).toEqual(await leave(on("anthropic"), { env: { PI_CACHE_RETENTION: theirs } }));
    expect(sent).toHaveLength(1 + count);
  });

  test("covers a gateway's alias, by the model that it is like", SLOW, async () => {
    const config = { ...short.config, models: { "team-opus": { like: "claude-opus-5-5", contextWindow: 500_000 } } };
    const server = { aliases: { "team-opus": "claude-opus-5-5" } };
    const { scene, prompt, sent } = await withClock(place, { config, server, model: "team-opus" });
    await prompt(LARGE, job(6), say("Done"));
    expect(sent()).toEqual(["turn 5m", "warming 5m", "turn 5m"]);
    expect(scene.server.requests.map(({ body }) => body.model)).toEqual(Array(3).fill("team-opus"));
  });

  test("ends at a change to cli, and begins with the first turn back on oauth", SLOW, async () => {
    const { scene, prompt } = await withClock(place, short);
    for (const transport of ["cli", "oauth"]) {
      await prompt(LARGE, say("Done"));
      await scene.claude(`transport ${transport}`);
      await prompt("/pause 20");
    }
    await prompt("Go on", job(6), say("Done"));
    expect(scene.server.requests.map(isWarming)).toEqual([false, false, false, true, false]);
  });

  test("does not send the conversation to a server that was set since the turn", SLOW, async () => {
    const { scene, prompt, sent } = await withClock(place, short);
    const { server: other } = await openScene(place);
    await prompt(LARGE, say("Done"));
    scene.configure({ config: { oauth: { ...short.config.oauth, baseUrl: other.url } } });
    await scene.reload();
    await prompt("/pause 20");
    expect([sent(), other.requests.length]).toEqual([["turn 5m"], 0]);
  });

  test("repeats the turn exactly, with Claude Code's instructions and after a reload, and is counted", async () => {
    const { scene, prompt } = await withClock(place, {
      config: { ...short.config, carryOver: { instructions: true } },
      prepare: (box) => box.write(join(box.home, ".claude/CLAUDE.md"), "Write short messages."),
    });
    await prompt(LARGE, say("Done"));
    await prompt("/pause 6");
    await scene.reload();
    await prompt("/pause 4");
    const [turn, ...warmings] = scene.server.requests.map(({ body }) => body);
    expect(JSON.stringify(turn)).toContain("Write short messages.");
    expect(warmings).toEqual(Array(2).fill({ ...turn, max_tokens: 1 }));
    const betas = scene.server.requests.map(({ headers }) => headers["anthropic-beta"]);
    expect(betas).toEqual(Array(3).fill(expect.stringContaining(betas[0])));
    expect(scene.steps().filter(({ step }) => step === "request")).toHaveLength(1);
    expect(await scene.claude()).toContain("over 1 request");
    expect(await scene.claude("usage")).toContain("Session 3 requests");
  });

  test("that is refused as too long teaches the budget nothing, and shows nothing", SLOW, async () => {
    const refusal = apiFailure(400, "invalid_request_error", "prompt is too long: 150000 tokens > 100000 maximum");
    const { scene, prompt, sent } = await withClock(place, short, refusal);
    await prompt(LARGE, job(6), say("Done"));
    expect([sent(), scene.pi.notices]).toEqual([["turn 5m", "warming 5m", "turn 5m"], []]);
    expect(await scene.claude()).not.toContain("Learned");
  });

  test.for([
    ["with no cache", place, { config: { oauth: { cacheRetention: "none" } } }],
    ["with a thinking budget", place, { ...short, model: "claude-opus-4-5" }],
    ["with pi's cacheWarming off", place, { ...short, settings: { cacheWarming: "off" } }],
    ["on cli", ON_CLI[0], {}],
    ["on cli, even with a lifetime in models.json", ON_CLI[0], { prepare: giveLifetime }],
  ] as const)("sends nothing %s", SLOW, async ([, where, options]) => {
    const { scene, prompt } = await withClock(where, options);
    await prompt(LARGE, job(58), say("Done"));
    expect(scene.server.requests.map(isWarming)).toEqual([false, false]);
  });
});
