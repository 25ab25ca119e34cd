import { writeFileSync } from "node:fs";
import { reply, requestText, toolCall } from "@pi-claude/model-server";
import { CLAUDE_PATH, OLDEST_CLAUDE_PATH } from "@pi-claude/testbed";
import { expect, test } from "vitest";
import { IMAGE, modelOf, PIXEL, resultsFor, rig, user } from "./helpers.ts";
import { answer, appends, notices, thoughts } from "./observe.ts";

const SCRIPT = `case "$(tee -a "$HOME/seen")" in
  *SECRET*) echo No secrets, please. >&2; exit 2;;
  *HALT*) echo '{"continue":false,"stopReason":"Halted by policy."}';;
  *TICKET*) echo ADDED-CONTEXT;;
esac`;
const HOOKED = { settings: { hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: SCRIPT }] }] } } };
const BLOCKED = { errorCode: "prompt_blocked", errorMessage: expect.stringMatching(/reason: No secrets, please\.$/) };
const withImage = (words) => user([{ type: "text", text: words }, IMAGE]);

test.for([
  ["a new process", user("A SECRET"), undefined],
  ["a spare", user("A SECRET"), "s"],
  ["a prompt with an image", withImage("A SECRET"), "s"],
])("a managed hook blocks on %s, and the text is not sent later", async ([_name, prompt, sessionId]) => {
  const { server, ask } = await rig({ managed: HOOKED });
  server.script = answer;
  const messages = [user("One")];
  messages.push(await ask(messages, { sessionId }), prompt);
  const blocked = await ask(messages, { sessionId });
  await ask([...messages, blocked, user("Three")]);

  expect(blocked).toMatchObject(BLOCKED);
  expect(server.requests.map(requestText).join()).not.toContain("SECRET");
  expect(appends(server.requests)).toEqual([true]);
});

test.for([undefined, "s"])(
  "steering is blocked and the results stay (session %s)",
  { tags: "slow" },
  async (sessionId) => {
    const { server, ask } = await rig({ managed: HOOKED });
    server.reply(reply(toolCall("read", { path: "a" })), answer());
    const messages = [user("One")];
    const first = await ask(messages, { sessionId });
    messages.push(first, ...resultsFor(first), user("A SECRET"), user("And more"));
    const blocked = await ask(messages, { sessionId });
    await ask([...messages, blocked, user("Three")]);

    expect(blocked).toMatchObject(BLOCKED);
    expect(requestText(server.requests[1])).toMatch(/contents\s+Three$/);
    expect(server.requests).toHaveLength(2);
  },
);

test("a hook that stops the turn blocks it too", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ managed: HOOKED });
  const { errorCode, errorMessage } = await ask([user("HALT")]);
  expect([errorCode, errorMessage]).toEqual(["prompt_blocked", expect.stringContaining("Halted by policy.")]);
  expect(server.requests).toEqual([]);
});

test("a prompt that passes is seen once, gets the hook's context, and keeps the cache", { tags: "slow" }, async () => {
  const { server, box, ask, warmth } = await rig({ managed: HOOKED });
  server.script = answer;
  const options = { model: modelOf("claude-opus-5-5"), reasoning: "low", sessionId: "s" };
  const messages = [];
  for (const prompt of [user("TICKET 1"), user("TICKET 2"), withImage("TICKET 3"), user("Last")]) {
    messages.push(prompt);
    messages.push(await ask(messages, options));
  }
  const last = server.requests.at(-1);
  expect(box.read(`${box.home}/seen`).match(/TICKET \d/g)).toEqual(["TICKET 1", "TICKET 2", "TICKET 3"]);
  expect(requestText(last).match(/TICKET|ADDED-CONTEXT/g)).toEqual(Array(3).fill(["TICKET", "ADDED-CONTEXT"]).flat());
  expect(JSON.stringify(last.body)).toContain(PIXEL);
  expect([appends(server.requests), thoughts(last)]).toEqual([[true, true, true], 3]);
  expect(warmth()).toEqual([false, true, false, false, true]);
});

test("the oldest CLI reports a block as well", { tags: "slow" }, async () => {
  const { server, box, connect } = await rig({ managed: HOOKED, plan: false });
  const wrapper = `${box.tmp}/old-claude`;
  writeFileSync(wrapper, box.read(box.claude).replace(CLAUDE_PATH, OLDEST_CLAUDE_PATH), { mode: 0o755 });
  expect(await connect({ command: wrapper }).ask([user("A SECRET")])).toMatchObject({ errorCode: "prompt_blocked" });
  expect(server.requests).toEqual([]);
});

test("a managed value applies, and is named without its content", { tags: "slow" }, async () => {
  const env = { CLAUDE_CODE_MAX_OUTPUT_TOKENS: "777", DISABLE_COMPACT: "1", OTHER: "x" };
  const { server, ask, events } = await rig({
    managed: { settings: { env, language: "Latin" }, mcp: { mcpServers: {} } },
  });
  server.script = answer;
  await ask([user("Hi")]);
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([777]);
  expect(notices(events)).toEqual([
    expect.stringMatching(/^Your organisation's settings for Claude Code set CLAUDE_CODE_MAX_OUTPUT_TOKENS, /),
    expect.stringContaining("set language, "),
  ]);
});

test("an alias is no way round a managed list of models", { tags: "slow" }, async () => {
  const { server, ask } = await rig({ managed: { settings: { availableModels: ["haiku"] } } });
  const model = modelOf("claude-haiku-4-5", { id: "team-big", compat: { like: "claude-haiku-4-5" } });
  expect((await ask([user("Hi")], { model })).errorMessage).toMatch(/in place of team-big.*availableModels/);
  expect(server.requests).toEqual([]);
});

test("an organisation's locked effort applies, and the user is told", async () => {
  const { server, ask, events } = await rig({ managed: { settings: { lockedEffortLevel: "low" } } });
  server.script = answer;
  await ask([user("Hi")], { reasoning: "high" });
  expect(server.requests.map(({ body }) => body.output_config.effort)).toEqual(["low"]);
  expect(notices(events)).toEqual([expect.stringMatching(/^lockedEffortLevel .* sets the effort to low/)]);
});
