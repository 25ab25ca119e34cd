import { reply, requestText, thinking, toolCall } from "@pi-claude/model-server";
import { startTui, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { always, prints, setHooks } from "../fixtures/hooks.ts";
import { EVERYWHERE, ON_OAUTH, openScene, say } from "../harness/index.ts";

const [ESC, ENTER] = ["\x1b", "\r"];

describe.each(EVERYWHERE)("pi's terminal interface on $name", (place) => {
  test("Esc cancels the live check, ends its request and gives the editor back", { tags: "slow" }, async () => {
    const { box, server } = await openScene(place);
    const stalls = { ...say("Yes."), fault: { type: "stall", after: "message_start" } };
    server.reply(reply(thinking("Sevens."), toolCall("report_number", { number: 63 })), stalls, say("Still here."));
    const tui = startTui(box, place.host, { args: ["/claude doctor --live"] });
    await tui.shows("Asking the model");
    await server.waitForRequests(2);

    tui.type(ESC);
    const screen = await tui.shows("No problem found.");
    expect(screen).toMatch(/note Live request Cancelled, .* Live tokens claude-sonnet-4-6, 2 requests: .* Paid by/);
    await until(() => server.requests[1].closedEarly, "the request to end");

    tui.type(`Hello${ENTER}`);
    await tui.shows("Still here.");
    expect(server.requests).toHaveLength(3);
  });
});

describe.each(ON_OAUTH)("pi's terminal interface on $name", (place) => {
  test("asks for the one-hour cache", { tags: "slow" }, async () => {
    const { box, server } = await openScene(place);
    server.reply(say("Answered."));
    await startTui(box, place.host, { args: ["Hello"] }).shows("Answered.");
    expect(server.requests.map(({ usage }) => usage.cache_creation)).toEqual([
      { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: server.requests[0].usage.cache_creation_input_tokens },
    ]);
    expect(server.requests[0].usage.cache_creation_input_tokens).toBeGreaterThan(0);
  });

  test("names hooks that wait, asks for their approval, and then shows what they say", { tags: "slow" }, async () => {
    const hooks = { Stop: always("if grep -q Early; then echo 'Run the tests.' >&2; exit 2; fi") };
    const files = { ".claude/settings.json": JSON.stringify({ hooks }) };
    const { box, server } = await openScene(place, { config: { carryOver: { hooks: true } }, files });
    setHooks(box, { SessionStart: always(prints({ systemMessage: "Welcome." })) });
    server.reply(say("Early"), say("Tested."));
    const tui = startTui(box, place.host);
    await tui.shows("need your approval");
    await tui.shows("says: Welcome.");
    tui.type(`/claude hooks approve${ENTER}`);
    await tui.shows("Approve these hooks?");
    tui.type(ENTER);
    await tui.shows("Approval saved.");
    tui.type(`Hello${ENTER}`);
    expect(await tui.shows("Tested.")).toContain("The hook objects: Run the tests.");
    expect(server.requests).toHaveLength(2);
  });

  test.each(["SessionStart", "UserPromptSubmit"])(
    "Esc ends a slow %s hook, and gives the prompt back",
    { tags: "slow" },
    async (event) => {
      const { box, server } = await openScene(place, { config: { carryOver: { hooks: true } } });
      setHooks(box, { [event]: always("grep -q again || sleep 600") });
      const isRunning = () => box.processes().some(({ command }) => command.startsWith("sleep 600"));
      server.reply(say("Answered."));
      const tui = startTui(box, place.host, { args: ["Hello"] });
      await tui.shows("Waiting for hooks");
      await until(isRunning, "the hook");
      tui.type(ESC);
      await tui.shows("Hello");
      expect([isRunning(), server.requests]).toEqual([false, []]);
      tui.type(` again${ENTER}`);
      await tui.shows("Answered.");
      expect(requestText(server.requests[0])).toContain("Hello again");
    },
  );
});
