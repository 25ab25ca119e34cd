import { reply, text, toolCall } from "@pi-claude/model-server";
import { REPO_ROOT, startTui, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { inSeconds, limitHeaders, onCredits, onPlan, usageOf } from "../fixtures/plan-replies.ts";
import { ON_CLI, ON_OAUTH, openScene, startScene } from "../harness/index.ts";

const SLOW = { tags: ["slow"] };
const WITH_SUBAGENTS = { fixtures: ["subagent.ts"], config: { cli: { prewarm: false } } };
const footer = ({ pi }) => pi.events.findLast(({ statusKey }) => statusKey === "claude")?.statusText;
const subagent = (options = {}) => toolCall("subagent", { task: "Look.", extensions: [REPO_ROOT], ...options });

/** Two subagents at once. The reply to the first is held at `after` until the second has ended. */
async function overlap(scene, options: { slow: object; quick: object; after?: string }): Promise<void> {
  const hasEnded = scene.pi.waitFor(({ type }) => type === "tool_execution_end");
  const slow = reply(text("Slow."), options.slow, { hold: { until: hasEnded, after: options.after } });
  const never = reply(text("Never."), { hold: { until: new Promise(() => {}) } });
  scene.server.reply(
    reply(subagent({ extensions: [] }), subagent()),
    slow,
    reply(text("Quick."), options.quick),
    never,
  );
  await scene.pi.send({ type: "prompt", message: "Go." });
  await until(() => scene.server.requests.length === 4, "both subagents to end");
  await scene.pi.send({ type: "abort" });
}

describe.each(ON_CLI)("a plan's figures on $name", (place) => {
  test("go by the newer of a reply and the claude program's stored answer", SLOW, async () => {
    const scene = await startScene(place);
    const { box, ask, claude } = scene;
    const stateFile = `${box.home}/.claude.json`;
    const serve = (percent) => {
      box.plan.handlers["/api/oauth/usage"] = usageOf("five_hour", percent, inSeconds(7200));
    };
    serve(30);
    expect(await claude()).toContain("Plan 5h 30%");
    // The program would fetch again after a minute. If it cannot, it keeps to its stored answer.
    box.plan.handlers["/api/oauth/usage"] = () => ({ status: 500, json: {} });
    await ask("Go.", reply(text("Done."), onPlan(0.85)));
    expect(await claude()).toContain("Plan 5h 85%");
    expect(await claude("usage")).toMatch(/^5-hour \S+ 85%/);
    await scene.reload();
    expect(await claude("doctor")).toContain("Plan 5h 85%");
    expect(footer(scene)).toBe("Claude plan: 5h 85% · 7d 20%");

    // A larger plan, and the program's stored answer has run out.
    serve(20);
    box.write(stateFile, JSON.stringify({ ...JSON.parse(box.read(stateFile)), cachedUsageUtilization: undefined }));
    expect(await claude()).toContain("Plan 5h 20%");
    await scene.reload();
    expect(footer(scene)).toBe("Claude plan: 5h 20% · 7d 20%");
  });

  test("are not set back by a request that ends late", SLOW, async () => {
    const scene = await startScene(place, WITH_SUBAGENTS);
    await overlap(scene, { slow: onPlan(0.4), quick: onPlan(0.6), after: "message_start" });
    expect(footer(scene)).toBe("Claude plan: 5h 60% · 7d 20%");
  });

  test.runIf(process.platform === "linux")("mark pi's dollars, as covered until credits pay", SLOW, async () => {
    const { box, server } = await openScene(place);
    server.reply(reply(text("One."), onPlan(0.3)), reply(text("Two."), onCredits()));
    const tui = startTui(box, place.host, { provider: "claude", extensions: [REPO_ROOT], args: ["Go."] });
    await tui.shows("Claude plan: 5h 30% · 7d 20% · $ is list price, covered by the plan");
    tui.type("Again.\r");
    await tui.shows("usage credits stopped · $ is list price");
    tui.type("/claude usage\r");
    const screen = await tui.shows("at list prices; your plan is known to cover $");
    expect(screen).not.toContain("stopped · $ is list price, covered");
  });

  test("do not say that a plan covers what an API key pays for", SLOW, async () => {
    const options = { plan: false, config: { cli: { useApiKey: true } }, env: { ANTHROPIC_API_KEY: "sk-made-up" } };
    const { ask, claude } = await startScene(place, options);
    await ask("Go.", reply(text("Done."), onPlan(0.3)));
    expect(await claude("usage")).toMatch(/Cost \$0\.\d{3} at list prices$/);
  });
});

describe.each(ON_CLI)("a subagent's reply on usage credits on $name", (place) => {
  test.for([
    ["borrows this copy of the extension", { extensions: [] }],
    ["has its own", { whole: true }],
    ["is another pi", { apart: true }],
  ])("is told once if it %s", SLOW, async ([, kind]) => {
    const { ask } = await startScene(place, WITH_SUBAGENTS);
    const { notices, replies } = await ask("Go.", reply(subagent(kind)), reply(text("Paid for."), onCredits()));
    expect(notices).toEqual([expect.stringMatching(/^Usage credits paid for [^.]+\.$/)]);
    expect(replies.at(-1).errorMessage).toMatch(/^Your plan is spent .*\/claude wait.*cli\.allowUsageCredits/);
  });
});

describe.each(ON_OAUTH)("a gateway's figures on $name", (place) => {
  const spend = (used) => ({
    headers: limitHeaders({
      ...{ status: "allowed", "representative-claim": "overage", "overage-status": "allowed" },
      ...{ "overage-reset": inSeconds(36_000), "overage-utilization": used },
    }),
  });

  test("are not set back by a request that is answered late, and can still fall", SLOW, async () => {
    const scene = await startScene(place, WITH_SUBAGENTS);
    await overlap(scene, { slow: spend(0.4), quick: spend(0.6) });
    expect(footer(scene)).toBe("Claude gateway: spend 60%");
    scene.server.reply(reply(text("Done."), spend(0.1)));
    await scene.pi.prompt("Again.");
    expect(footer(scene)).toBe("Claude gateway: spend 10%");
    expect(await scene.claude("usage")).toMatch(/Cost \$0\.\d{3} at list prices$/);
  });
});
