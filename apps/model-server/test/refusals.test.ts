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
  ["thread", { thread: { type: "create" } }],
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
