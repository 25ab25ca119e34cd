import { firstDifference, reply, requestText, thinking, toolCall } from "@pi-claude/model-server";
import { zonesRoundMidnight } from "@pi-claude/testbed";
import { describe, expect, test } from "vitest";
import { IMAGE, modelOf, READ, resultsFor, rig, user } from "./helpers.ts";
import { answer, comparable, thoughts } from "./observe.ts";

const step = () => reply(thinking("Hm."), toolCall("read", { path: "a" }));
const differences = (requests) => requests.slice(1).map((request, at) => firstDifference(requests[at], request));

describe.each(["claude-sonnet-4-6", "claude-fable-5-2"])("%s", (id) => {
  const options = { model: modelOf(id), reasoning: "medium", sessionId: "s" };

  test("each request starts with the one before, and a spare sends what a new process would", async () => {
    const { server, ask, connect, warmth } = await rig();
    server.reply(step(), answer(), answer(), answer(), answer());
    const messages = [user([IMAGE, { type: "text", text: "Go" }])];
    const first = await ask(messages, options);
    messages.push(first, ...resultsFor(first), user("Steer"));
    messages.push(await ask(messages, options), user("More"));
    await ask(messages, { ...options, maxTokens: 9000 });
    await connect({ prewarm: false }).ask(messages, { ...options, maxTokens: 9000 });

    expect(warmth()).toEqual([false, true, true, false]);
    expect(differences(server.requests)).toEqual([undefined, undefined, undefined]);
    expect(comparable(server.requests[3])).toEqual(comparable(server.requests[2]));
    expect(thoughts(server.requests[2])).toBe(2);
  });

  test("a new prompt, tool or date takes effect, in one request each", { tags: "slow" }, async () => {
    const { server, connect } = await rig({ settings: { prewarm: false } });
    server.script = answer;
    const [today, tomorrow] = zonesRoundMidnight().map((TZ) => connect({}, { TZ }).ask);
    const changed = { ...options, systemPrompt: "Be long.", tools: [READ, { ...READ, name: "ls" }] };
    const messages = [user("One")];
    messages.push(await today(messages, options), user("Two"));
    messages.push(await today(messages, changed), user("Three"));
    await tomorrow(messages, changed);

    const [, second, third] = server.requests;
    expect(server.requests.map(({ refusal }) => refusal)).toEqual([undefined, undefined, undefined]);
    expect(second.body.system.at(-1).text).toBe("Be long.");
    expect(second.body.tools).toHaveLength(2);
    expect(new Set(requestText(third).match(/\d{4}-\d\d-\d\d/g)).size).toBe(2);
    expect(firstDifference(second, third)).toBeUndefined();
  });
});

test("a change of effort keeps the prefix on a model that is told of it in the conversation", {
  tags: "slow",
}, async () => {
  const { server, ask } = await rig({ settings: { prewarm: false } });
  server.script = answer;
  const messages = [];
  for (const reasoning of ["low", "high", "high"]) {
    messages.push(user(`At ${reasoning}`));
    messages.push(await ask(messages, { model: modelOf("claude-fable-5-2"), reasoning }));
  }
  expect(differences(server.requests)).toEqual([undefined, undefined]);
  expect(thoughts(server.requests[2])).toBe(2);
});
