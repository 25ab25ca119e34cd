import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reply, text } from "@pi-claude/model-server";
import { CLAUDE_PATH } from "@pi-claude/testbed";
import { ClaudeError, describeFailure } from "@pi-claude/wire-protocol";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { AccountStops, createCliTransport, explainStop } from "../src/index.ts";
import { admitRequest } from "../src/plan/credits-guard.ts";
import { modelOf, oldAi, rig, user } from "./helpers.ts";

const [OPUS, OLDER_OPUS, SONNET] = ["claude-opus-5-5", "claude-opus-4-6", "claude-sonnet-4-6"];
const MODELS = [OPUS, OLDER_OPUS, SONNET];
const ADA = { email: "ada@example.com", organization: "Acme" };
const HOUR_S = 3600;
const ALLOWED = { status: "allowed", isUsingOverage: false };
const CREDITS = { status: "rejected", rateLimitType: "five_hour", isUsingOverage: true, resetsAt: HOUR_S };
const NOT_INCLUDED = { status: "allowed", rateLimitType: "overage", overageInUse: true };

describe("the credits guard", () => {
  let folder: string;
  let events: object[];
  beforeEach(() => {
    vi.useFakeTimers({ now: 0, toFake: ["Date"] });
    folder = mkdtempSync(join(tmpdir(), "plans-"));
    events = [];
  });
  afterEach(() => {
    vi.useRealTimers();
    rmSync(folder, { recursive: true });
  });

  /** Each call stands for another process, which shares only the folder. */
  const admit = (model = OPUS, { account = ADA, plan = { folder }, ...settings } = {}) =>
    admitRequest({ plan, settings, env: {}, emit: (event) => events.push(event) }, { account }, model);
  const stopped = (options?) =>
    MODELS.filter((model) => {
      try {
        return !admit(model, options);
      } catch (error) {
        return error.code === "usage_credits";
      }
    });
  const stopFile = () => join(folder, ...readdirSync(folder, { recursive: true }).filter((name) => /json$/.test(name)));

  test.for([
    ["a plan that pays", ALLOWED, []],
    ["a spent plan without credits, whose refusals cost nothing", { ...CREDITS, isUsingOverage: false }, []],
    ["a spent plan on credits", CREDITS, MODELS],
    ["a spent plan with both signals", { ...CREDITS, overageInUse: true }, MODELS],
    ["a family's week on credits", { ...CREDITS, rateLimitType: "seven_day_opus" }, [OPUS, OLDER_OPUS]],
    ["another model's week on credits", { ...CREDITS, rateLimitType: "seven_day_overage_included" }, [OPUS]],
    ["a model that the plan does not include", NOT_INCLUDED, [OPUS]],
  ])("after %s, stops the right models", ([, info, models]) => {
    admit()(info);
    expect(stopped()).toEqual(models);
  });

  test.for([
    ["its reset", CREDITS, 1],
    [
      "a later reset of the spent week",
      { ...CREDITS, unifiedWindows: { seven_day: { utilization: 1, resetsAt: 9 * HOUR_S } } },
      9,
    ],
    ["five hours, for that limit without a reset time", { ...CREDITS, resetsAt: undefined }, 5],
    ["a week, for any other without one", { status: "rejected", isUsingOverage: true }, 168],
    ["the credits' reset, for a model that is not included", { ...NOT_INCLUDED, resetsAt: 2 * HOUR_S }, 2],
  ])("a stop ends at %s", ([, info, hours]) => {
    admit()(info);
    vi.setSystemTime(hours * HOUR_S * 1000 - 1);
    expect(stopped()).toContain(OPUS);
    vi.setSystemTime(hours * HOUR_S * 1000);
    expect(stopped()).toEqual([]);
  });

  test("a model that is not included, with no reset time, is stopped until the stop is lifted", () => {
    admit()(NOT_INCLUDED);
    vi.setSystemTime(1e12);
    expect(stopped()).toEqual([OPUS]);
    new AccountStops({ folder }, ADA).lift();
    expect(stopped()).toEqual([]);
  });

  test("a stop holds for its account, in any config folder, and for no other", () => {
    admit()(CREDITS);
    expect(stopped({ account: { ...ADA, email: "Ada@Example.com" }, configDir: "/other" })).toEqual(MODELS);
    for (const other of [{ email: "bob@example.com" }, { organization: "Own" }, { apiKeySource: "apiKeyHelper" }]) {
      expect(stopped({ account: { ...ADA, ...other } })).toEqual([]);
    }
  });

  test("accounts without an email address are told apart by their config folder", () => {
    const account = { tokenSource: "CLAUDE_CODE_OAUTH_TOKEN" };
    admit(OPUS, { account })(CREDITS);
    expect([stopped({ account }), stopped({ account, configDir: "/other" })]).toEqual([MODELS, []]);
  });

  test("a gateway's report is no stop", () => {
    const account = { apiProvider: "gateway" };
    admit(OPUS, { account })(NOT_INCLUDED);
    expect(stopped({ account })).toEqual([]);
  });

  test("requests that were under way together lose none of each other's stops", () => {
    const [first, second, slow] = [admit(OPUS), admit(SONNET), admit(OPUS)];
    first(NOT_INCLUDED);
    second(NOT_INCLUDED);
    slow(ALLOWED);
    expect(stopped()).toEqual([OPUS, SONNET]);
  });

  test("a report that comes late neither shortens a newer stop nor becomes the latest", () => {
    const plan = { folder };
    const slow = admit(OPUS, { plan });
    vi.setSystemTime(10);
    const weekly = { ...CREDITS, rateLimitType: "seven_day", resetsAt: 9 * HOUR_S };
    admit(OPUS, { plan })(weekly);
    slow(CREDITS, { answeredAt: 5 });
    vi.setSystemTime(2 * HOUR_S * 1000);
    expect([stopped(), plan.latest]).toEqual([MODELS, weekly]);
  });

  test.for([
    ["a plan", {}, {}, true],
    ["a plan's token", { subscriptionType: undefined, tokenSource: "CLAUDE_CODE_OAUTH_TOKEN" }, {}, true],
    ["usage credits", {}, CREDITS, false],
    ["credits for a model that is not included", {}, { overageInUse: true }, false],
    ["a gateway that names no limit of the plan", {}, { rateLimitType: undefined }, false],
    ["an API key", { apiKeySource: "ANTHROPIC_API_KEY" }, {}, false],
    ["a gateway's token", { tokenSource: "ANTHROPIC_AUTH_TOKEN" }, {}, false],
    ["a Console login", { subscriptionType: "Claude API" }, {}, false],
    ["a cloud", { apiProvider: "bedrock" }, {}, false],
  ])("a report says whether the plan covered a reply from %s", ([, account, info, isCovered]) => {
    const report = admit(OPUS, { account: { ...ADA, subscriptionType: "Claude Max", ...account } });
    report({ ...ALLOWED, rateLimitType: "five_hour", ...info });
    expect(events).toMatchObject([{ type: "plan", isCovered }]);
  });

  test("with credits allowed, a request passes, and a reply that the plan paid for ends the stop", () => {
    admit()(CREDITS);
    admit(OPUS, { allowUsageCredits: true })(ALLOWED);
    expect(stopped()).toEqual([]);
  });

  test("a stop is stored as version 1, for the user alone", () => {
    admit()(CREDITS);
    expect(readFileSync(stopFile(), "utf8")).toBe('{"version":1,"reason":"credits","since":0,"until":3600000}\n');
    expect(stopFile()).toBe(join(folder, "066b7de847dd83300128a217", "credits-all.json"));
    expect(statSync(stopFile()).mode & 0o077).toBe(0);
  });

  test("a stop that an editor saved again still holds", () => {
    admit()(CREDITS);
    writeFileSync(stopFile(), `\uFEFF${readFileSync(stopFile(), "utf8").replace("\n", "\r\n")}`);
    expect(stopped()).toEqual(MODELS);
  });

  test.for(["", "null", '{"version":2}'])("a file that holds %j refuses requests, and names the way out", (content) => {
    admit()(CREDITS);
    writeFileSync(stopFile(), content);
    expect(() => admit()).toThrow(/credits-all\.json is damaged.*\/claude lift/);
    expect(() => admit(OPUS, { allowUsageCredits: true })).not.toThrow();
  });

  test("a folder that cannot be listed is not taken for one without stops", () => {
    const own = join(folder, new AccountStops({ folder }, ADA).id);
    symlinkSync(own, own, "junction");
    expect(() => admit()).toThrow("cannot be read (ELOOP)");
  });

  test("a stop that cannot be written is told, and holds in this process", () => {
    writeFileSync(join(folder, "file"), "");
    const plan = { folder: join(folder, "file") };
    admit(OPUS, { plan })(CREDITS);
    expect(events).toMatchObject([{ message: expect.stringContaining("ENOTDIR") }, { type: "plan" }]);
    expect(stopped({ plan })).toEqual(MODELS);
  });

  test("without a folder, the caller can set and clear the stop through `latest`", () => {
    const plan = { latest: CREDITS };
    expect(stopped({ plan })).toEqual(MODELS);
    plan.latest = undefined;
    admit(OPUS, { plan })(NOT_INCLUDED);
    expect(stopped({ plan })).toEqual([OPUS]);
    plan.latest = undefined;
    expect(stopped({ plan })).toEqual([]);
  });

  test.for([
    { reason: "credits", until: 1 },
    { reason: "credits", model: "opus", until: 1 },
    { reason: "not_included", model: OPUS },
  ])("the refusal for %j has no word that would make pi retry", (stop) => {
    expect(describeFailure(new ClaudeError("usage_credits", explainStop(stop))).errorMessage).toBe(explainStop(stop));
  });
});

test("transports that share a `plan` object all stop when usage credits begin to pay", async () => {
  const { server, box } = await rig({ env: { ANTHROPIC_AUTH_TOKEN: undefined, CLAUDE_CODE_OAUTH_TOKEN: "made-up" } });
  const fields = { status: "rejected", "representative-claim": "five_hour", "overage-status": "allowed" };
  const headers = Object.entries(fields).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]);
  server.reply(reply(text("Paid for."), { headers: Object.fromEntries(headers) }));
  const plan = {};
  const ask = () => {
    const transport = createCliTransport({
      ai: oldAi,
      settings: { command: CLAUDE_PATH },
      env: box.env,
      cwd: box.cwd,
      plan,
    });
    onTestFinished(() => transport.close());
    return transport.stream(modelOf(), { messages: [user("Hello.")] }).result();
  };
  expect([await ask(), await ask()]).toMatchObject([{ stopReason: "stop" }, { errorCode: "usage_credits" }]);
  expect([server.requests.length, plan.latest.isUsingOverage]).toEqual([1, true]);
});
