import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { reply, text, toolCall } from "@pi-claude/model-server";
import { ACCOUNT, CLAUDE_PATH, SECOND_ACCOUNT, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { notIncluded, onCredits } from "../fixtures/plan-replies.ts";
import { filesUnder, fixture, ON_CLI, oneLine, openScene, say, startScene, textOf } from "../harness/index.ts";

const NO_SPARE = { config: { cli: { prewarm: false } } };
const SLOW = { tags: ["slow"] };

describe.each(ON_CLI)("usage credits on $name", (place) => {
  test("pay for one run of pi -p, and not for the next", async () => {
    const { server, box, run } = await openScene(place, NO_SPARE);
    server.script = () => reply(text("Paid for."), onCredits());
    const first = await run(["-p", "One."]);
    expect([first.code, first.stdout]).toEqual([0, "Paid for.\n"]);
    expect(first.stderr).toMatch(/Usage credits paid for this reply\. .*no request is sent until/);

    const second = await run(["-p", "Two."]);
    expect([second.code, server.requests.length]).toEqual([1, 1]);
    expect(second.stderr).toMatch(/^Your plan is spent .*PI_CLAUDE_WAIT=1.*cli\.allowUsageCredits/);
    const stored = filesUnder(join(box.agentDir, "claude-plans")).map((path) => path + readFileSync(path, "utf8"));
    expect(stored).toEqual([expect.not.stringMatching(/first|example/)]);
  });

  test("are explained once in a tool loop of pi -p, with a way to wait that works there", SLOW, async () => {
    const { server, run } = await openScene(place, NO_SPARE);
    server.reply(reply(toolCall("bash", { command: "true" }), onCredits()));
    const { code, stderr } = await run(["-p", "One."]);
    expect([code, ...stderr.trim().split("\n")]).toEqual([
      1,
      "Usage credits paid for this reply.",
      expect.stringMatching(/^Your plan is spent .* run pi --continue -p "\/claude wait"\. PI_CLAUDE_WAIT=1 .*allowU/),
    ]);
    expect(oneLine((await run(["-p", "/claude"])).stdout)).toContain(
      "credits stopped PI_CLAUDE_WAIT=1 makes a run wait",
    );
  });

  test("come with no advice when pi waits by itself", SLOW, async () => {
    const scene = await startScene(place, { ...NO_SPARE, env: { PI_CLAUDE_WAIT: "1" } });
    scene.server.reply(reply(toolCall("bash", { command: "true" }), onCredits()));
    await scene.begin("One.", ({ statusText }) => statusText?.includes("going on at"));
    expect(scene.pi.notices).toEqual(["Usage credits paid for this reply.", expect.stringContaining("Waiting for")]);
  });

  test("stop a pi that was already running, on that account only", SLOW, async () => {
    const scene = await startScene(place, NO_SPARE);
    await scene.during(() => scene.run(["-p", "One."]), reply(text("Paid for."), onCredits()));
    expect((await scene.ask("Two.")).replies).toMatchObject([{ errorCode: "usage_credits" }]);
    expect(oneLine((await scene.run(["-p", "/claude doctor"])).stdout)).toMatch(
      /FIX Plan spent until .*credits stopped/,
    );

    scene.box.plan.signIn({ account: SECOND_ACCOUNT });
    expect((await scene.ask("Three.", say("Hello."))).replies.map(textOf)).toEqual(["Hello."]);
    scene.box.plan.signIn();
    expect((await scene.ask("Four.")).replies).toMatchObject([{ errorCode: "usage_credits" }]);
  });

  test("for one model stop that model only, and the message names it and the setting", SLOW, async () => {
    const scene = await startScene(place, { config: { cli: { prewarm: false, waitForReset: true } } });
    await scene.ask("One.", reply(text("Paid for."), notIncluded()));
    const [{ errorMessage }] = (await scene.ask("Two.")).replies;
    expect(errorMessage).toMatch(
      /^Usage credits pay for claude-sonnet-4-6, .*\/model.*billed by usage, set cli\.allowU/,
    );
    expect(scene.pi.notices).toEqual([
      "Usage credits paid for this reply. Your plan does not include claude-sonnet-4-6, so no request is sent to it.",
    ]);
    expect(await scene.claude("wait")).toContain("No reset would help.");

    await scene.pi.send({ type: "set_model", provider: "claude", modelId: "claude-haiku-4-5" });
    expect((await scene.ask("Three.", say("Hello."))).replies.map(textOf)).toEqual(["Hello."]);
    expect(await scene.claude()).toContain(
      "Who pays your plan (Claude Max) Plan claude-sonnet-4-6 needs usage credits",
    );
  });

  test.for([
    ["a spent plan", onCredits],
    ["a seat that is billed by usage", notIncluded],
  ])("go on for %s with cli.allowUsageCredits, and print mode is told once", SLOW, async ([, signal]) => {
    const { server, run } = await openScene(place, { config: { cli: { prewarm: false, allowUsageCredits: true } } });
    server.script = () => reply(text("Paid for."), signal());
    const { code, stdout, stderr } = await run(["-p", "One.", "Two."]);
    expect([code, stdout, server.requests.length]).toEqual([0, "Paid for.\n", 2]);
    expect(stderr.match(/sage credits pay .*as cli\.allowUsageCredits allows/g)).toHaveLength(1);
  });
});

describe.each(ON_CLI)("two organisations with one address on $name", (place) => {
  function signInTo(box, organizationName: string, account = ACCOUNT) {
    box.plan.signIn({ account: { ...account, email: ACCOUNT.email } });
    const path = `${box.home}/.claude.json`;
    const state = JSON.parse(box.read(path));
    box.write(path, JSON.stringify({ ...state, oauthAccount: { ...state.oauthAccount, organizationName } }));
  }

  test("a spare from before the sign-in does not put one's stop on the other", SLOW, async () => {
    const { server, box, ask, run } = await startScene(place, {
      config: { cli: { command: "~/noting-claude", prewarm: true } },
      env: { PI_CLAUDE_COMMAND: undefined },
      prepare(box) {
        signInTo(box, "Personal");
        const words = ["node", fixture("note-handshakes.ts"), box.write("handshakes", ""), CLAUDE_PATH, "$@"];
        const script = `#!/bin/sh\nexec "${words.join('" "')}"\n`;
        chmodSync(box.write(join(box.home, "noting-claude"), script), 0o755);
      },
    });
    const introduced = () => box.read("handshakes").match(/.+/g) ?? [];
    const isWork = (request) => box.plan.accountOf(request)?.accountUuid === SECOND_ACCOUNT.accountUuid;
    server.script = (request) => (isWork(request) ? reply(text("Paid."), onCredits()) : say("Hello."));
    await ask("One.");
    await until(() => introduced().length === 2, "the next spare to have read the first sign-in");
    expect(introduced()).toEqual(["Personal", "Personal"]);
    signInTo(box, "Work", SECOND_ACCOUNT);
    await ask("Two.");
    await ask("Three.");
    signInTo(box, "Personal");
    const { stdout, stderr } = await run(["-p", "Four."]);
    expect([server.requests.filter(isWork).length, stdout || stderr]).toEqual([1, "Hello.\n"]);
  });
});
