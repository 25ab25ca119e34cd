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
