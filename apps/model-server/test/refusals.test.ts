import { expect, test } from "vitest";
import { png, redactedThinking, reply, startModelServer, text, thinking, validateRequest } from "../src/index.ts";
import {
  ask,
  assistant,
  deferred,
  HOUR,
  image,
  MARK,
  mention,
  note,
  post,
  request,
  tool,
  user,
  words,
} from "./helpers.ts";

const hi = user(words("Hi"));
const call = (id) => ({ type: "tool_use", id, name: "read", input: {} });
const result = (id, extra = {}) => ({ type: "tool_result", tool_use_id: id, content: "ok", ...extra });
const turns = (...messages) => ({ messages: [hi, ...messages] });
const images = (count) => ({ messages: [user(...Array(count).fill(image()))] });
const addition = (name) => ({ type: "tool_addition", tool: { type: "tool_definition", definition: tool(name) } });
const picture = (...source) => ({ messages: [user(image(...source))] });
const hex = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex").toString("base64");
const jpeg = (width) => hex(`ffd8 ffe0 0004 0000 ffc0 0011 08 0001 ${width}`);
const webp = (rest) => hex(`52494646 00000000 57454250 ${rest}`);
const on = (model, fields) => ({ model: `claude-${model}`, ...fields });
const effort = (level) => ({ output_config: { effort: level } });
const BUDGET = { thinking: { type: "enabled", budget_tokens: 1024 } };
const ADAPTIVE = { thinking: { type: "adaptive" } };
const forced = (tool_choice) => ({ tools: [tool("a")], tool_choice });
const object = (properties, extra = {}) => ({ type: "object", properties, ...extra });
const closed = (properties, extra = {}) => object(properties, { additionalProperties: false, ...extra });
const strictTool = (name, schema) => ({ ...tool(name, schema), strict: true });
const loose = (property, extra = {}) => ({ tools: [tool("a", object({ p: property }, extra))] });
const strict = (property, extra = {}) => ({ tools: [strictTool("a", closed({ p: property }, extra))] });
const strictTools = (count, property) => ({
  tools: Array.from({ length: count }, (_, index) => strictTool(`t${index}`, closed({ p: property }))),
});
const adding = (definition) => note({ type: "tool_addition", tool: { type: "tool_definition", definition } });
const STRING = { type: "string" };
const OPTIONAL = { anyOf: [STRING, { type: "null" }] };
const TUPLE = { type: "array", items: [STRING] };
const remark = note(words("Note"));
const answer = assistant(words("Yes"));
const OFF = { thinking: { type: "disabled" } };

test.for([
  ["must be unique", { tools: [tool("a"), tool("a")] }],
  ["tools.0.name", { tools: [tool("a.b")] }],
  ["tools.1.name", { tools: [tool("a".repeat(64)), tool("a".repeat(65))] }],
  ["top level", { tools: [tool("a", { type: "object", anyOf: [] })] }],
  ["content.0.id", turns(assistant(call("a|b")), user(result("a|b")))],
  ["immediately after: b", turns(assistant(call("a"), call("b")), user(result("a")))],
  ["immediately after: a", turns(assistant(call("a")), user(words("First"), result("a")))],
  ["unexpected `tool_use_id`", turns(assistant(words("No call")), user(result("a")))],
  ["ids must be unique", turns(assistant(call("a")), user(result("a")), assistant(call("a")), user(result("a")))],
  ["`is_error`", turns(assistant(call("a")), user(result("a", { is_error: true, content: [image()] })))],
  ["must be non-empty", turns(user(words(" \n")))],
  ["must be non-empty", turns(assistant(call("a")), user(result("a", { content: [words("")] })))],
  ["non-empty content", turns(user())],
  ["lone surrogate", turns(user(words("\ud83d")))],
  ["end with a user message", turns(assistant(words("Prefill")))],
  ["budget_tokens", { thinking: { type: "enabled", budget_tokens: 4096 } }],
  ["Found 5", { system: Array(5).fill(words("a", MARK)) }],
  ["must not come after", { system: [words("a", MARK), words("b", HOUR)] }],
  ["101 images > 100", { model: "claude-haiku-4-5-20251001", ...images(101) }],
  ["601 images > 600", images(601)],
  ["prompt is too long: 200001 tokens > 200000 maximum", { model: "claude-opus-4-20250514", system: "a".repeat(8e5) }],
  ['Unexpected role "system"', turns(note(words("Note")))],
  ["content.0.name", { model: "claude-fable-5-2", ...turns(note(addition("a b"))) }],
  ['"thinking.type.enabled" is not supported', on("opus-4-7", BUDGET)],
  ['"thinking.type.enabled" is not supported', on("3-5-haiku-latest", BUDGET)],
  ['"thinking.type.disabled" is not supported', on("fable-5", OFF)],
  ["at effort level 'max'", on("opus-5", { ...OFF, ...effort("max") })],
  ['"thinking.type.adaptive" is not supported', on("haiku-4-5", { thinking: { type: "adaptive" } })],
  ["does not support the effort parameter", on("haiku-4-5", effort("low"))],
  ["effort level 'xhigh'", effort("xhigh")],
  ["effort level 'minimal'", on("opus-5-5", turns({ ...note(), ...effort("minimal") }))],
  ["max_tokens: 128000 > 64000", on("haiku-4-5", { max_tokens: 128_000 })],
  ["media_type: Input should be", picture(btoa("<svg/>"), "image/svg+xml")],
  ["Could not process image", picture(btoa("<svg/>"))],
  ["Could not process image", picture(png().slice(0, 16))],
  ["does not match the provided media type image/jpeg", picture(png(), "image/jpeg")],
  ["exceeds 10 MB", picture(png({ length: 10.5e6 }))],
  ["8000 pixels", picture(png({ height: 8001 }))],
  ["8000 pixels", picture(jpeg("1f41"), "image/jpeg")],
  ["8000 pixels", picture(hex("474946383961 411f 0100"), "image/gif")],
  ["8000 pixels", picture(webp("56503858 0a000000 00000000 401f00 000000"), "image/webp")],
  ["8000 pixels", picture(webp("5650384c 05000000 2f 401f0000"), "image/webp")],
  ["content.0.content.0.image", turns(assistant(call("a")), user(result("a", { content: [image("AAAA")] })))],
  ["defer_loading=false", { tools: [deferred("a")] }],
  ["cannot use prompt caching", { tools: [tool("a"), deferred("b", MARK)] }],
  ["Tool reference 'b' not found", on("opus-5-5", { tools: [tool("a")], ...turns(note(mention("b"))) })],
  ["thread: Extra inputs are not permitted", { thread: { type: "create" } }],
  ["messages.1: role 'system' must precede", on("opus-5-6", turns(remark, hi))],
  ["messages.1: role 'system' must precede", on("opus-5-6", turns(remark, { ...note(), ...effort("low") }, hi))],
  ["messages.0: role 'system' must follow", on("opus-5-6", { messages: [remark, hi] })],
  ["messages.2: role 'system' must follow", on("opus-5-6", turns(answer, remark, answer, hi))],
  ["context_management.keep: Extra inputs", { context_management: { keep: 1 } }],
  ["source.mimeType: Extra inputs", turns(user({ type: "image", source: { type: "url", mimeType: "image/png" } }))],
  ["betas: Extra inputs", { betas: [] }],
  ["thinking.effort: Extra inputs", { thinking: { type: "adaptive", effort: "low" } }],
  ["messages.1.timestamp: Extra inputs", turns({ ...hi, timestamp: 1 })],
  ["messages.1.output_config: Extra inputs", turns({ ...hi, ...effort("low") })],
  ["messages.1.content.0.index: Extra inputs", turns(user(words("Hi", { index: 0 })))],
  ["system.0.cache_control.for: Extra inputs", { system: [words("a", { cache_control: { for: "ever" } })] }],
  ["content.0.cache_control: Extra inputs", turns(assistant({ type: "redacted_thinking", data: "a", ...MARK }), hi)],
  [
    "content.0.content.0.id: Extra inputs",
    turns(assistant(call("a")), user(result("a", { content: [words("a", { id: 1 })] }))),
  ],
  ["Input tag 'toolCall'", turns(assistant({ type: "toolCall" }), hi)],
  ["tools.0.parameters: Extra inputs", { tools: [{ ...tool("a"), parameters: {} }] }],
  ["tools.0.input_schema: Extra inputs", { tools: [{ ...tool("web_search"), type: "web_search_20250305" }] }],
  ["content.0.label: Extra inputs", on("opus-5-6", turns(adding({ ...tool("a"), label: "A" })))],
  ["input_schema.type: Input should be 'object'", { tools: [tool("a", STRING)] }],
  ["JSON schema is invalid", loose({ type: "text" })],
  ["JSON schema is invalid", loose({ ...STRING, required: true })],
  ["JSON schema is invalid", loose(TUPLE)],
  ["content.0.input_schema: JSON schema is invalid", on("opus-5-6", turns(adding(tool("a", object([])))))],
  ["Property keys should match", { tools: [tool("a", object({ "filter[a]": STRING }))] }],
  ["does not support strict tools", on("sonnet-4-0", strict(STRING))],
  ["'additionalProperties' must be", { tools: [strictTool("a", object({}))] }],
  ["'additionalProperties' must be", strict({ type: "array", items: object({}) })],
  ["'minimum' is not supported", strict({ anyOf: [{ type: "number", minimum: 1 }] })],
  ["'oneOf' is not supported", strict({ oneOf: [STRING] })],
  ["'anyOf' cannot stand beside", strict({ ...STRING, ...OPTIONAL })],
  ["'minItems' values", strict({ type: "array", minItems: 2 })],
  ["format 'regex'", strict({ ...STRING, format: "regex" })],
  ["pattern '(?=a)'", strict({ ...STRING, pattern: "(?=a)" })],
  ["complex types", strict({ enum: [[1]] })],
  ["recursive schemas", strict({ $ref: "#" })],
  ["reference 'other.json'", strict({ $ref: "other.json" })],
  ["'nullable' is not supported, because it is not a JSON", on("sonnet-5-6", strict({ ...STRING, nullable: true }))],
  ["Too many strict tools (21)", strictTools(21, STRING)],
  ["too many parameters with union types (17)", strictTools(17, OPTIONAL)],
  ["`temperature` is deprecated", on("opus-4-7", { temperature: 0 })],
  ["`temperature` is deprecated", on("sonnet-5-6", { temperature: 0.5 })],
  ["`top_p` is deprecated", on("opus-5-6", { top_p: 0.9 })],
  ["`top_k` is deprecated", on("fable-5", { top_k: 5 })],
  ["temperature: range", { temperature: 2 }],
  ["`temperature` may only be set to 1", { ...ADAPTIVE, temperature: 0 }],
  ["`top_p` must be at least", { ...BUDGET, top_p: 0.9 }],
  ["`top_k` must be unset", { ...BUDGET, top_k: 5 }],
  ['"any" are not supported', on("opus-5-6", forced({ type: "any" }))],
  ['"any" are not supported', on("sonnet-5-6", forced({ type: "tool", name: "a" }))],
  ["when tool_choice forces", { ...BUDGET, ...forced({ type: "any" }) }],
  ["no such tool", forced({ type: "tool", name: "b" })],
])("refuses: %s", ([message, fields]) => {
  expect(validateRequest(request(fields))).toMatchObject({ status: 400, message: expect.stringContaining(message) });
});

test.for([
  [
    "results out of order, in two messages",
    turns(assistant(call("a"), call("b")), user(result("b")), user(result("a"))),
  ],
  [
    "text after the results",
    turns(assistant(call("a"), words("And")), user(result("a", { content: "" }), words("Go"))),
  ],
  ["a large image", { model: "claude-haiku-4-5", messages: [user(image(png({ length: 2e6 })))] }],
  ["an image of 8000 pixels", picture(jpeg("1f40"), "image/jpeg")],
  ["a thinking budget on 4.6", BUDGET],
  ["the whole output cap at the top effort", on("opus-5-5", { max_tokens: 128_000, ...effort("max") })],
  ["101 images in a long window", images(101)],
  ["system messages before a reply, and last", on("opus-5-6", turns(remark, remark, answer, hi, remark))],
  ["a change of effort anywhere", on("opus-5-6", turns(answer, { ...note(), ...effort("low") }, hi))],
  ["a tuple in the draft that has it", loose(TUPLE, { $schema: "http://json-schema.org/draft-07/schema#" })],
  ["limits and foreign keywords in a tool that is not strict", on("opus-5-6", loose({ minimum: 1, nullable: true }))],
  ["a foreign keyword in a strict tool before 5.6", on("opus-5-5", strict({ ...STRING, nullable: true }))],
  ["a strict tool with a definition", strict({ $ref: "#/$defs/a" }, { $defs: { a: closed({ minimum: STRING }) } })],
  ["an escaped backslash in a strict pattern", strict({ ...STRING, pattern: "a\\\\b" })],
  ["20 strict tools", strictTools(20, STRING)],
  ["16 unions in strict tools", strictTools(16, OPTIONAL)],
  ["sampling and a forced tool on 4.6", { temperature: 0, top_k: 5, ...forced({ type: "tool", name: "a" }) }],
  ["settings that change nothing on 5.6", on("opus-5-6", { temperature: 1, top_p: 1, ...forced({ type: "auto" }) })],
  [
    "system messages on a newer model",
    {
      model: "claude-opus-5",
      ...turns(note(addition("a")), { role: "system", content: [], output_config: { effort: "low" } }),
    },
  ],
])("accepts %s", ([, fields]) => {
  expect(validateRequest(request(fields))).toBeUndefined();
});

test("an unknown model is not found, and an alias has the limits of the model behind it", () => {
  const body = request({ model: "team-fast", max_tokens: 64_001 });
  expect(validateRequest(body)).toEqual({ status: 404, type: "not_found_error", message: "model: team-fast" });
  expect(validateRequest(body, { aliases: { "team-fast": "claude-haiku-4-5" } }).message).toContain("64001 > 64000");
});

test("counts UTF-8 bytes at the given rate against the given window", () => {
  const body = request({ messages: [user(words("あ".repeat(701)))] });
  expect(validateRequest(body, { bytesPerToken: 2.1, contextWindow: () => 1000 }).message).toContain(
    "1002 tokens > 1000",
  );
});

test("a refused request is recorded and leaves the queue alone", async () => {
  await using server = await startModelServer();
  server.reply(reply(text("Kept")));
  expect((await post(server, { system: "a".repeat(32e6) })).status).toBe(413);
  expect((await fetch(`${server.url}/v1/messages`, { method: "POST", body: "{" })).status).toBe(400);
  expect((await ask(server)).content).toEqual([words("Kept")]);
  expect((await ask(server)).error.message).toBe("no scripted reply");
  expect(server.requests.map(({ refusal }) => refusal?.status)).toEqual([413, 400, undefined, 400]);
});

test("thinking must come back as this server signed it", async () => {
  await using server = await startModelServer({ script: () => reply(thinking("Hmm"), redactedThinking()) });
  const [signed, redacted] = (await ask(server)).content;
  const replay = async (...blocks) => (await ask(server, { system: "New", ...turns(assistant(...blocks), hi) })).error;
  expect(await replay(signed, redacted)).toBeUndefined();
  expect((await replay({ ...signed, thinking: "Hm" })).message).toContain("Invalid `signature` in `thinking` block");
  expect((await replay({ ...signed, signature: "foreign" })).message).toContain("Invalid `signature`");
  expect((await replay({ ...redacted, data: "foreign" })).message).toContain("Invalid `data`");
});

test("from Fable 5.1 on, thinking is bound to its prefix unless drop_block is asked for", async () => {
  await using server = await startModelServer({ script: () => reply(thinking("Hmm"), text("Yes")) });
  const model = "claude-fable-5-1";
  const { content } = await ask(server, { model, messages: [user(words("Hi", MARK))] });
  const next = { model, ...turns(assistant(...content), hi) };
  const dropping = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
  await ask(server, next);
  await ask(server, { ...next, system: "Changed" });
  await ask(server, { ...next, system: "Changed", thinking: dropping });
  expect(server.requests.slice(1).map(({ refusal, droppedThinking }) => [refusal?.message, droppedThinking])).toEqual([
    [undefined, 0],
    [expect.stringContaining("bound to a different conversation"), 0],
    [undefined, 1],
  ]);
});

test("before the 4.5 generation, the output cap counts against the window", () => {
  const refusalOn = (model) => validateRequest(request({ model }), { contextWindow: 4096 });
  expect(refusalOn("claude-sonnet-4-20250514").message).toContain("exceed context limit: 1 + 4096 > 4096");
  expect(refusalOn("claude-haiku-4-5")).toBeUndefined();
});
