import { offeredTools, reply, requestText, thinking, toolCall } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { modelOf, newAi, READ, resultsFor, rig, user } from "./helpers.ts";
import { answer, appends, thoughts } from "./observe.ts";

const LS = { ...READ, name: "ls", description: "Lists a folder." };
const OPUS = { model: modelOf("claude-opus-5-5"), reasoning: "medium", sessionId: "s" };
const change = (fields) => ({ role: "system", content: "", timestamp: 1, ...fields });
const offered = ({ body }) =>
  offeredTools(body)
    .map(({ name }) => name.replace("mcp__pi__", ""))
    .sort();
const lastText = ({ body }) => requestText({ messages: body.messages.slice(-1) });

/** One prompt for each change, and gives the requests. */
async function play(changes, { options = OPUS, ...setup } = {}) {
  const { server, ask, warmth } = await rig({ ai: newAi, ...setup });
  server.script = answer;
  const messages = [];
  for (const fields of changes) {
    messages.push(...(fields ? [change(fields)] : []), user("Go on"));
    messages.push(await ask(messages, options));
  }
  return { requests: server.requests, warmth, messages };
}

test("changes of the prompt and tools go in at their place, and keep the cache and the thinking", async () => {
  const { requests, warmth } = await play([
    undefined,
    { toolsAdded: [LS], sections: { rules: "Be kind." } },
    { toolsRemoved: [READ], sections: { rules: null } },
    { toolsAdded: [READ] },
    undefined,
  ]);
  expect(appends(requests)).toEqual([true, true, true, true]);
  expect(requests.map(thoughts)).toEqual([0, 1, 2, 3, 4]);
  expect(requests.slice(0, 2).map(offered)).toEqual([["read"], ["ls", "read"]]);
  expect(lastText(requests[1])).toContain('Updated system prompt section "rules":\n\nBe kind.');
  expect(lastText(requests[2])).toMatch(/Removed system prompt section "rules".*were removed.*: mcp__pi__read/s);
  expect(lastText(requests[3])).toBe("These tools are available again: mcp__pi__read");
  expect(warmth().at(-1)).toBe(true);
});

test("a tool that is added in mid-run can be called at the next step", async () => {
  const { server, ask } = await rig({ ai: newAi });
  server.reply(reply(thinking("Hm."), toolCall("read", { path: "a" })), reply(toolCall("ls", { path: "b" })));
  const messages = [user("Go")];
  const first = await ask(messages, OPUS);
  const second = await ask([...messages, first, ...resultsFor(first), change({ toolsAdded: [LS] })], OPUS);
  expect(second.content).toMatchObject([{ name: "ls", arguments: { path: "b" } }]);
  expect(appends(server.requests)).toEqual([true]);
});

test("a new definition of a tool takes effect, at one cache miss", { tags: "slow" }, async () => {
  const changed = { ...READ, description: "Reads it all." };
  const { requests } = await play([undefined, { toolsAdded: [changed], content: "Be long." }, { toolsAdded: [LS] }]);
  expect(offeredTools(requests[1].body)).toMatchObject([{ description: "Reads it all." }]);
  expect(requests[1].body.system.at(-1).text).toBe("Be brief.\n\nBe long.");
  expect(appends(requests)).toEqual([false, true]);
});

test("a model that takes no changes in place gets the current prompt and tools", async () => {
  const fields = { toolsAdded: [LS], toolsRemoved: [READ], content: "Be long." };
  const { requests } = await play([fields], { options: { model: modelOf("claude-sonnet-4-6") } });
  expect([offered(requests[0]), requests[0].body.system.at(-1).text]).toEqual([["ls"], "Be brief.\n\nBe long."]);
});

test.for([{ CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1" }, { ENABLE_TOOL_SEARCH: "false" }])(
  "with %o, an added tool takes effect at one cache miss, and later requests are sent once",
  { tags: "slow" },
  async (env) => {
    const { requests, messages } = await play([undefined, { toolsAdded: [LS] }, undefined, undefined], { env });
    expect(offered(requests.at(-1))).toEqual(["ls", "read"]);
    expect(requests.flatMap(({ body }) => body.tools).filter((tool) => tool.defer_loading)).toEqual([]);
    // The CLI learns from one refusal that the earlier thinking no longer fits, and its note of that is kept.
    expect(requests.map(({ refusal }) => Boolean(refusal))).toEqual([false, true, false, false, false]);
    expect(messages.filter(({ thinkingRefused }) => thinkingRefused)).toHaveLength(1);
    expect(appends(requests.slice(2))).toEqual([true, true]);
  },
);

test.for(["claude-opus-4-8", "claude-opus-5", "claude-fable-5", "claude-sonnet-5-5", "claude-haiku-5-5"])(
  "%s keeps its cache through a change",
  { tags: "slow" },
  async (id) => {
    const options = { model: modelOf(id), reasoning: "medium" };
    const { requests } = await play([undefined, { toolsAdded: [LS], content: "Be long." }], { options });
    expect([offered(requests[1]), appends(requests)]).toEqual([["ls", "read"], [true]]);
  },
);

test("with the CLI's own prompt, a change of pi's is not sent, and a tool still is", { tags: "slow" }, async () => {
  const settings = { systemPrompt: "claude" };
  const { requests } = await play([undefined, { toolsAdded: [LS], content: "Be long." }], { settings });
  expect(requestText(requests[1])).not.toContain("Be long.");
  expect([offered(requests[1]), appends(requests)]).toEqual([["ls", "read"], [true]]);
});
