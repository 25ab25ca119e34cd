import { requestText } from "@pi-claude/model-server";
import { correctionsFor } from "@pi-claude/tool-mapping";
import { expect, test, vi } from "vitest";
import { modelOf, rig, user } from "./helpers.ts";
import { answer, appends, thoughts } from "./observe.ts";

vi.mock("@pi-claude/tool-mapping", { spy: true });

const BASH = {
  name: "bash",
  description: "Runs a command.",
  parameters: { type: "object", properties: { command: { type: "string" }, timeout: { type: "number" } } },
};

const timesTold = (request) => requestText(request).split("a `cd` never carries over").length - 1;

async function converse(asks, options, messages = []) {
  for (const ask of asks) {
    messages.push(user(`Prompt ${messages.length}`));
    messages.push(await ask(messages, { tools: [BASH], reasoning: "medium", sessionId: "s", ...options }));
  }
  return messages;
}

test.for(["pi", "append", "claude"])(
  'with cli.systemPrompt "%s", the model is told once where the CLI\'s descriptions are untrue',
  { tags: "slow" },
  async (systemPrompt) => {
    const { server, ask, connect } = await rig({ settings: { tools: "claude", systemPrompt } });
    server.script = answer;
    await converse([ask, ask, connect().ask]);
    expect(server.requests.map(timesTold)).toEqual([1, 1, 1]);
    expect(appends(server.requests)).toEqual([true, true]);
  },
);

test("a conversation that was stored without the corrections gets them, and keeps its cache and its thinking", async () => {
  const { server, connect } = await rig({ settings: { tools: "claude", prewarm: false } });
  server.script = answer;
  const options = { model: modelOf("claude-opus-5-5") };
  const { ask } = connect();
  vi.mocked(correctionsFor).mockReturnValueOnce(undefined);
  await converse([ask, ask, ask], options);
  expect(server.requests.map(timesTold)).toEqual([0, 1, 1]);
  expect(appends(server.requests)).toEqual([true, true]);
  expect(server.requests.map(thoughts)).toEqual([0, 1, 2]);
});

test("Bash announces the time limits that pi's tool is given, whatever the user set for Claude Code", async () => {
  const { server, box, connect } = await rig({ settings: { tools: "claude", prewarm: false } });
  server.script = answer;
  box.write(`${box.home}/.claude/settings.json`, JSON.stringify({ env: { BASH_MAX_TIMEOUT_MS: "9000000" } }));
  await converse([connect({}, { BASH_DEFAULT_TIMEOUT_MS: "7000" }).ask]);
  const { description } = server.requests[0].body.tools.find(({ name }) => name === "Bash");
  expect(description).toContain("up to 600000ms");
  expect(description).toContain("timeout after 120000ms");
});

test("with pi's own descriptions there is nothing to correct", async () => {
  const { server, ask } = await rig({ settings: { prewarm: false } });
  server.script = answer;
  await converse([ask]);
  expect(server.requests.map(timesTold)).toEqual([0]);
});
