import { apiFailure, reply, text } from "@pi-claude/model-server";
import { expect, test } from "vitest";
import { connect, newAi, tool, user } from "./helpers.ts";

const SCHEMA = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
const wishing = (strict, schema = SCHEMA) => ({
  ...tool(strict, schema),
  constrainedSampling: { type: "json_schema", strict },
});
const CONTEXT = { tools: [wishing("prefer"), wishing("require"), tool("plain", SCHEMA)], messages: [user("hi")] };
const strictNames = ({ body }) => body.tools.flatMap(({ name, strict }) => (strict ? name : []));
const after = (first) => ({ ...CONTEXT, messages: [user("hi"), JSON.parse(JSON.stringify(first)), user("more")] });

test("a gateway that does not know strict tools is asked again without, once for the conversation", async () => {
  const { server, ask } = await connect(newAi);
  server.reply(apiFailure(400, "invalid_request_error", "tools.0.custom.strict: Extra inputs are not permitted"));
  const first = await ask(CONTEXT);
  expect([first.stopReason, (await ask(after(first))).stopReason]).toEqual(["stop", "stop"]);
  expect(server.requests.map(strictNames)).toEqual([["prefer", "require"], ["require"], ["require"]]);
});

test("strict tools stay strict from one request to the next", async () => {
  const { server, ask } = await connect(newAi);
  await ask(after(await ask(CONTEXT)));
  expect(server.requests.map(strictNames)).toEqual(Array(2).fill(["prefer", "require"]));
});

test.each([
  [422, "strict: Extra inputs are not permitted"],
  [400, "Schema is too complex for compilation."],
  [400, "This project may not use structured_outputs."],
])(
  "after a %i that says %j, no request of the session is strict, though the next one fails too",
  async (status, said) => {
    const { server, ask } = await connect(newAi);
    server.reply(apiFailure(status, "invalid_request_error", said), apiFailure(529, "overloaded_error", "Busy"));
    expect((await ask(CONTEXT, { sessionId: "s" })).errorCode).toBe("overloaded");
    expect(await ask(CONTEXT, { sessionId: "s" })).toMatchObject({ stopReason: "stop", strictTools: false });
    await ask(CONTEXT, { sessionId: "other" });
    expect(server.requests.map((sent) => strictNames(sent).includes("prefer"))).toEqual([true, false, false, true]);
  },
);

test.each([
  ["another model", { model: "claude-opus-4-6", strictTools: true }],
  ["the cli transport", { claudeNotes: {} }],
])("a conversation that began without strict tools stays so after a reply of %s", async (_name, fields) => {
  const { server, ask } = await connect(newAi);
  const { strictTools: _, ...first } = await ask({ messages: [user("hi")] });
  await ask({ ...CONTEXT, messages: [user("hi"), first, user("two"), { ...first, ...fields }, user("three")] });
  expect(strictNames(server.requests[1])).toEqual(["require"]);
});

test("any other refusal is not asked again", async () => {
  const { server, ask } = await connect(newAi);
  server.reply(apiFailure(400, "invalid_request_error", "No."), reply(text("Unasked.")));
  expect([(await ask(CONTEXT)).errorCode, server.requests.length]).toEqual(["refused", 1]);
});

test("a schema that cannot be strict goes whole if that is only preferred, and is an error if it is required", async () => {
  const { server, ask } = await connect(newAi);
  const schema = { ...SCHEMA, minProperties: 1 };
  await ask({ ...CONTEXT, tools: [wishing("prefer", schema)] });
  const { errorMessage } = await ask({ ...CONTEXT, tools: [wishing("require", schema)] });
  expect(errorMessage).toContain('Tool "require" requires');
  expect(server.requests.map(({ body }) => [body.tools[0].strict, body.tools[0].input_schema])).toEqual([
    [undefined, schema],
  ]);
});
