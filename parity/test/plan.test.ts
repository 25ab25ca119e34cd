import { join } from "node:path";
import { apiFailure, reply, text, toolCall } from "@pi-claude/model-server";
import { SECOND_ACCOUNT } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { inSeconds, limitHeaders, onCredits, onPlan, spent, usageOf } from "../fixtures/plan-replies.ts";
import { ON_CLI, ON_OAUTH, oneLine, openScene, say, sharedScene, textOf } from "../harness/index.ts";

const footers = ({ events }) => events.filter(({ statusKey }) => statusKey === "claude").map((each) => each.statusText);

describe.each(ON_CLI)("a plan on $name", (place) => {
  const scene = sharedScene(place, {
    // An expired login, left from transport "oauth", must not come between the CLI and the plan.
    prepare(box) {
      const expired = { type: "oauth", access: "old-access", refresh: "old-refresh", expires: 1 };
      box.write(join(box.agentDir, "auth.json"), JSON.stringify({ claude: expired }));
    },
  });
  const footer = (pattern) => scene.pi.waitFor(({ statusText = "" }) => pattern.test(statusText));
  const select = (provider) => scene.pi.send({ type: "set_model", provider, modelId: "claude-sonnet-4-6" });

  test("shows its limits in the footer and in /claude usage, and warns once", async () => {
    const steps = [0.3, 0.85].map((used) => reply(toolCall("bash", { command: "true" }), onPlan(used)));
    await scene.ask("Go.", ...steps, reply(text("Done."), onPlan(0.95, "allowed_warning")));
    await footer(/95%/);
    expect(footers(scene.pi)).toEqual([30, 85, 95].map((used) => `Claude plan: 5h ${used}% · 7d 20%`));
    const warning = /^Claude plan: 5-hour limit at 85%\. It resets .*, in [12]h/;
    expect(scene.pi.notices).toEqual([expect.stringMatching(warning)]);
    expect(await scene.claude("usage")).toMatch(/^5-hour █{19}░ 95% resets .* Weekly █{4}░{16} 20% resets .*, in 3d/);
    expect(await scene.claude()).toMatch(/Cost \$0\.\d{3} at list prices, covered by your plan$/);
  });

  test("leaves the footer, and is not named as the payer, while another provider is selected", {
    tags: "slow",
  }, async () => {
    await scene.ask("Go.", reply(text("Done."), onPlan(0.4)));
    await footer(/40%/);
    expect(await scene.claude()).toContain("Who pays your plan (Claude Max)");
    await select("anthropic");
    expect(await scene.claude()).toContain(
      `Who pays pi's own sign-in for provider "anthropic", whose model is selected`,
    );
    expect(await scene.claude("doctor")).toContain('note Model A model of provider "anthropic" is selected');
    await select("claude");
    await scene.pi.settled();
    expect(footers(scene.pi).slice(-2)).toEqual([undefined, "Claude plan: 5h 40% · 7d 20%"]);
  });

  test("when spent, is not retried, offers /claude wait, and shows in status and doctor", {
    tags: "slow",
  }, async () => {
    const { replies } = await scene.ask("More.", spent());
    expect(replies).toMatchObject([{ errorMessage: expect.stringMatching(/limit.*resets.*run \/claude wait\.$/) }]);
    expect(replies[0].errorMessage).not.toContain("/model");
    expect(footers(scene.pi).at(-1)).toMatch(/^Claude plan: 5h spent until .*\d:\d\d/);
    expect(await scene.claude()).toMatch(/Who pays nobody: the plan is spent Plan spent until .*\/claude wait/);
    expect(await scene.claude("doctor")).toMatch(/FIX Plan spent until .* 1 problem to fix/);
  });

  test("is no longer shown as spent once it pays again", { tags: "slow" }, async () => {
    await scene.ask("More.", spent());
    await scene.ask("Again.", reply(text("Done."), onPlan(0.1)));
    await footer(/5h 10%/);
    expect(await scene.claude()).toContain("Who pays your plan (Claude Max) Plan 5h 10% · 7d 20%");
  });

  test("suggests /model when only one model's week is spent", { tags: "slow" }, async () => {
    const { replies } = await scene.ask("More.", spent({ limit: "seven_day_sonnet" }));
    expect(replies[0].errorMessage).toMatch(/\/claude wait.*choose another with \/model/);
    expect(await scene.claude()).toMatch(/Plan sonnet spent until .* \/claude wait .* \/model chooses another model/);
    await scene.claude("lift");
  });

  test("keeps a reply that credits paid for, runs its tool, and then stops until /claude lift", async () => {
    const write = toolCall("write", { path: "kept.txt", content: "kept" });
    const { replies, notices } = await scene.ask("Again.", reply(text("Paid for."), write, onCredits()));
    const [paid, refused, ...rest] = replies;
    expect([textOf(paid), scene.box.read("kept.txt"), rest]).toEqual(["Paid for.", "kept", []]);
    expect(refused.errorMessage).toMatch(/\/claude wait.*cli\.allowUsageCredits.*\/claude lift\.$/);
    expect(notices).toEqual(["Usage credits paid for this reply."]);
    expect(footers(scene.pi).at(-1)).toMatch(/^Claude plan: spent until .*, usage credits stopped$/);
    expect(await scene.claude()).toContain("Who pays nobody: usage credits would, so requests are stopped");

    expect(await scene.claude("lift")).toMatch(/^Lifted: spent until/);
    expect((await scene.ask("Once more.", say("Back."))).replies.map(textOf)).toEqual(["Back."]);
  });

  test("shows as spent when another program has spent it", { tags: "slow" }, async () => {
    scene.box.plan.handlers["/api/oauth/usage"] = usageOf("seven_day", 100, inSeconds(90_000));
    expect(await scene.claude()).toMatch(/Plan 7d spent until/);
    expect(await scene.claude("doctor")).toMatch(/FIX Plan 7d spent until .*\/claude wait/);
  });
});

describe.each(ON_CLI)("a second account on $name", (place) => {
  test("PI_CLAUDE_CONFIG_DIR chooses it for one run, and /claude names it", { tags: ["slow"] }, async () => {
    const { box, server, run } = await openScene(place);
    const configDir = join(box.home, "work");
    box.plan.signIn({ account: SECOND_ACCOUNT, configDir });
    server.reply(say("Hello."));
    const { stdout } = await run(["-p", "Hi.", "/claude"], { env: { PI_CLAUDE_CONFIG_DIR: configDir } });
    expect(oneLine(stdout)).toContain(`Account the one in ${configDir} (PI_CLAUDE_CONFIG_DIR) Sign-in`);
    expect(stdout).toContain(SECOND_ACCOUNT.email);
    expect(server.requests.map(box.plan.accountOf)).toEqual([SECOND_ACCOUNT]);
  });
});

describe.each(ON_OAUTH)("a gateway's spend limit on $name", (place) => {
  const scene = sharedScene(place);
  const reset = inSeconds(36_000);
  const cap = (status, used) => ({ status, reset, "overage-reset": reset, "overage-utilization": used });
  const within = (status, used) => {
    const fields = { ...cap(status, used), "representative-claim": "overage", "overage-status": status };
    return reply(text("Done."), { headers: limitHeaders(fields) });
  };

  test("shows in the footer and in /claude usage, and is warned of once", async () => {
    expect(await scene.claude("usage")).toContain("Limits none reported");
    await scene.ask("One.", within("allowed", 0.5));
    for (const used of [0.81, 0.9]) await scene.ask("Next.", within("allowed_warning", used));
    await scene.pi.waitFor(({ statusText }) => statusText?.includes("90%"));
    expect(footers(scene.pi)).toEqual([50, 81, 90].map((used) => `Claude gateway: spend ${used}%`));
    const warning = /^Claude gateway: Spend limit at 81%\. It resets/;
    expect(scene.pi.notices.slice(1)).toEqual([expect.stringMatching(warning)]);
    expect(await scene.claude("usage")).toMatch(/^Spend █{18}░░ 90% resets .*, in (9|10)h/);
  });

  test("shows as spent after a refusal, until the gateway serves again", async () => {
    const headers = {
      ...limitHeaders({ ...cap("rejected", 1.22), "overage-period": "daily" }),
      "x-should-retry": "false",
    };
    await scene.ask("One.", apiFailure(429, "billing_error", "spend limit reached", headers));
    expect(await scene.claude()).toMatch(/Limits daily spend spent until/);
    await scene.ask("Two.", within("allowed", 0.1));
    expect(footers(scene.pi).at(-1)).toBe("Claude gateway: spend 10%");
  });
});
