import { reply, thinking, toolCall } from "@pi-claude/model-server";
import { startTui, until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { EVERYWHERE, openScene, say } from "../harness/index.ts";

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
