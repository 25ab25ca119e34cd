import { apiFailure, reply, text, toolCall, webSearch } from "@pi-claude/model-server";
import { until } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import {
  EVERYWHERE,
  eventsOf,
  NEW_HOST,
  ON_OAUTH,
  onlyOn,
  resultsOf,
  say,
  sharedScene,
  slowOnCli,
  startScene,
} from "../harness/index.ts";

const CALL = reply(toolCall("web_search", { query: "tides" }));
const found = (options = {}) =>
  reply(webSearch("tides", [{ title: "Tides", url: "https://example.com/tides" }]), text("High at noon."), options);

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place, { config: { webSearch: true } });

  test("web_search costs one request, and gives the model findings, sources and cost", async () => {
    const { requests, events } = await scene.ask("When is high tide?", CALL, found(), say("At noon."));
    expect(requests[1].body.tools).toMatchObject([{ type: "web_search_20250305" }]);
    expect(resultsOf(requests[2])[0]).toMatch(
      /^1 source from 1 search by claude-sonnet-4-6 \([\d,]+ tokens, \$0\.01\d at list prices\)\.\n\nHigh at noon\.\n\nSources:\n- Tides: https:\/\/example\.com\/tides/,
    );
    expect(eventsOf(events, "tool_execution_end")).toMatchObject([
      { isError: false, result: { details: { searches: 1 } } },
    ]);
  });

  test("a source outside allowed_domains is marked, and the findings carry a warning", slowOnCli(place), async () => {
    const call = reply(toolCall("web_search", { query: "tides", allowed_domains: ["example.com"] }));
    const inside = { title: "Tides", url: "https://sea.example.com/" };
    const outside = { title: "Other", url: "https://example.com.test/" };
    const { requests } = await scene.ask(
      "Tide?",
      call,
      reply(webSearch("q", [inside, outside]), text("Noon.")),
      say("Noon."),
    );
    expect(resultsOf(requests[2])[0].split("\n").filter(Boolean).slice(1, 6)).toEqual([
      "The search did not keep to the domains given. The findings may rest on the 1 source marked below.",
      "Noon.",
      "Sources:",
      `- Tides: ${inside.url}`,
      `- [example.com.test, outside allowed_domains] Other: ${outside.url}`,
    ]);
  });

  test(
    "findings that are all in a block's first event arrive, or are said to be missing",
    slowOnCli(place),
    async () => {
      const { requests } = await scene.ask("Tide?", CALL, found({ inFirstEvent: 1000 }), say("Noon."));
      expect(resultsOf(requests[2])[0]).toContain(
        place.transport === "cli" ? "No summary of the findings" : "High at noon.",
      );
    },
  );

  test("where there is no web search, the tool says so and the turn goes on", slowOnCli(place), async () => {
    const none = apiFailure(400, "invalid_request_error", "Web search is not enabled for this organization.");
    const { requests } = await scene.ask("When is high tide?", CALL, none, say("I cannot tell."));
    expect(resultsOf(requests[2])[0]).toMatch(/^Web search is not available.*not enabled for this organization/);
  });

  test("Esc ends a search and its request", slowOnCli(place), async () => {
    const { server, pi } = scene;
    await scene.during(
      async () => {
        await pi.send({ type: "prompt", message: "When is high tide?" });
        await server.waitForRequests(2);
        await pi.send({ type: "abort" });
      },
      CALL,
      found({ fault: { type: "stall", after: "message_start" } }),
    );
    await until(() => server.requests[1].closedEarly, "the search to end");
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", (place) => {
  const offered = ({ requests }) => requests[0].body.tools.filter(({ name }) => name === "web_search");

  test("web_search is not offered by default", { tags: "slow" }, async () => {
    const scene = await startScene(place);
    expect(offered(await scene.ask("Hi", say("Yes.")))).toEqual([]);
  });

  test.each(["pause_turn", "max_tokens"])(
    "findings that end at %s are marked as incomplete",
    { tags: "slow" },
    async (stopReason) => {
      const scene = await startScene(place, { config: { webSearch: true } });
      const { requests } = await scene.ask("When is high tide?", CALL, found({ stopReason }), say("Perhaps at noon."));
      expect(resultsOf(requests[2])[0]).toMatch(/High at noon\.\n\nThe search was cut short.*\n\nSources:\n- Tides/);
    },
  );

  test("both lists of domains at once are refused without a request", { tags: "slow" }, async () => {
    const scene = await startScene(place, { config: { webSearch: true } });
    const call = toolCall("web_search", { query: "tides", allowed_domains: ["a.com"], blocked_domains: ["b.com"] });
    const { requests } = await scene.ask("Hi", reply(call), say("Sorry."));
    expect(resultsOf(requests[1])[0]).toContain("not both");
  });
});
