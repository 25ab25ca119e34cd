import { expect, test } from "vitest";
import { createOAuthTransport } from "../src/index.ts";
import { connect, oldAi, plainServer } from "./helpers.ts";

async function listing(answer, options) {
  const gateway = await plainServer(answer);
  const { transport } = await connect(oldAi, { settings: { baseUrl: gateway.url }, ...options });
  return { list: transport.listModels, requests: gateway.requests };
}

test("lists every page, with the token", async () => {
  const { server, transport } = await connect(oldAi);
  const alias = { id: "team-fast", display_name: "Fast", max_input_tokens: 200_000, max_tokens: 8000 };
  server.listing = { models: [alias, { id: "a&b=c" }, { id: "claude-sonnet-4-6" }], pageSize: 1 };
  expect(await transport.listModels()).toEqual([
    { id: "team-fast", name: "Fast", contextWindow: 200_000, maxTokens: 8000 },
    { id: "a&b=c" },
    { id: "claude-sonnet-4-6" },
  ]);
  expect(server.otherRequests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill("Bearer made-up"));
});

test("leaves out entries that no request could name, and fields that make no sense", async () => {
  const data = [
    null,
    { id: 7 },
    { id: "" },
    { id: "anthropic/*" },
    { id: "a\u001b[2J" },
    { id: "ok", max_tokens: -1 },
    { id: "ok" },
  ];
  const { list } = await listing(() => [200, { data }]);
  expect(await list()).toEqual([{ id: "ok" }]);
});

async function listed(fields) {
  const { list } = await listing(() => [200, { data: [{ id: "m", ...fields }] }]);
  return (await list())[0];
}

test.each([
  { context_window: 32_000 },
  { contextWindow: 32_000 },
  { context_length: 32_000 },
  { max_context_length: 32_000 },
  { max_model_len: 32_000 },
  { inputTokenLimit: 32_000 },
  { model_info: { max_input_tokens: 32_000 } },
  { metadata: { context_length: 32_000 } },
  { limit: { context: 32_000 } },
  { capabilities: { limits: { max_context_window_tokens: 32_000 } } },
  { meta: { n_ctx_train: 32_000 } },
  ...["32000", " 32,000 ", "32K", "0.032m", "32000.0"].map((context_window) => ({ context_window })),
])("the window is the stated one in %j", async (fields) => {
  expect(await listed(fields)).toEqual({ id: "m", contextWindow: 32_000 });
});

test.each([
  ["an input limit under the total", { max_prompt_tokens: 32_000, max_context_window_tokens: 48_000 }],
  ["a total under the input limit", { max_input_tokens: 200_000, context_window: 32_000 }],
  ["the serving provider's", { context_length: 128_000, top_provider: { context_length: 32_000 } }],
  ["the smallest provider's", { providers: [{ context_length: 64_000 }, null, { context_length: 32_000 }] }],
  ["the loaded length", { max_context_length: 128_000, loaded_context_length: 32_000 }],
  ["the loaded instance's", { max_context_length: 8000, loaded_instances: [{ config: { context_length: 32_000 } }] }],
  ["a loaded length over the trained one", { meta: { n_ctx: 32_000, n_ctx_train: 8000 } }],
  ["the one that makes sense", { max_input_tokens: 0, loaded_context_length: null, context_length: 32_000 }],
  ["not that of a tier of prices", { context_length: 32_000, pricing: { max_input_tokens: 8000 } }],
])("of several windows, the one that counts is %s", async (_which, fields) => {
  expect(await listed(fields)).toEqual({ id: "m", contextWindow: 32_000 });
});

test.each([
  { max_tokens: "4096" },
  { max_completion_tokens: 4096 },
  { outputTokenLimit: 4096 },
  { limit: { output: 4096 } },
  { top_provider: { max_completion_tokens: 4096 } },
  { capabilities: { limits: { max_output_tokens: 4096 } } },
  { max_tokens: 2000, max_output_tokens: 4096 },
  { max_tokens: 4096, max_output_tokens: 0 },
])("the output limit is the stated one in %j", async (fields) => {
  expect(await listed(fields)).toEqual({ id: "m", maxTokens: 4096 });
});

test.each([[null], [0], [-1], [1], [2 ** 31 - 1], [""], ["unlimited"], ["0x8000"], [true], [[32_000]], [{}]])(
  "%j is no limit",
  async (value) => {
    expect(await listed({ context_window: value, max_output_tokens: value })).toEqual({ id: "m" });
  },
);

test.each([
  ...["embedding", "Embeddings", "rerank", "image", "audio", "video", "moderation", "tts"].map((type) => ({ type })),
  ...["image_generation", "audio_transcription", "ocr"].map((mode) => ({ type: "model", mode })),
  { model_info: { mode: "embedding" } },
  { task: "text-to-speech" },
  { type: "embedding", modalities: { input: ["text"], output: ["text"] } },
  { capabilities: { type: "embeddings" } },
  { type: "base", capabilities: { completion_chat: false } },
  { capabilities: { embeddings: true, vision: false } },
  { capabilities: ["embedding"] },
  { supports_chat: false },
  { supported_endpoints: ["/v1/images/generations"] },
  { supportedGenerationMethods: ["embedContent", "countTextTokens"] },
  { architecture: { output_modalities: ["embeddings"] } },
  { architecture: { modality: "text+image->image" } },
  { modalities: { input: ["audio"], output: ["text"] } },
])("a model cannot chat if it says %j", async (fields) => {
  expect(await listed(fields)).toEqual({ id: "m", cannotChat: true });
});

test.each([
  { id: "text-embedding-3-small" },
  ...["model", "chat", "language", "vlm", "never-seen", null, 7].map((type) => ({ type })),
  { task: "image-text-to-text" },
  { type: "audio", capabilities: { completion_chat: true } },
  { type: "model", capabilities: { image_input: { supported: true } } },
  { capabilities: ["image", "audio"] },
  { capabilities: ["completion", "embedding"] },
  { supported_endpoints: ["/v1/embeddings", "/v1/messages"] },
  { supported_endpoints: [], output_modalities: [] },
  { architecture: { modality: "text+image->text+image", output_modalities: ["image", "text"] } },
])("a model is taken to chat if it says %j", async (fields) => {
  expect(await listed(fields)).toEqual({ id: fields.id ?? "m" });
});

test("a list may be a bare array", async () => {
  const { list } = await listing(() => [200, [{ id: "m", type: "chat", context_length: 32_000 }]]);
  expect(await list()).toEqual([{ id: "m", contextWindow: 32_000 }]);
});

test.each([[404], [405], [501], [200, "<html>", { "content-type": "text/html" }], [200, "hello"], [200, { ok: true }]])(
  "the answer %j %j means that there is no list",
  async (...answer) => {
    expect(await (await listing(() => answer)).list()).toBeUndefined();
  },
);

test.each([
  [[401], "signed_out"],
  [[503], "server_error"],
  [[302, "", { location: "/elsewhere" }], "config"],
])("the answer %j is the error %s", async (answer, code) => {
  const { list, requests } = await listing(() => answer);
  await expect(list()).rejects.toMatchObject({ code });
  expect(requests).toHaveLength(1);
});

test("a page over the size limit is refused", async () => {
  const { list } = await listing(() => [200, " ".repeat(9 * 1024 * 1024)]);
  await expect(list()).rejects.toMatchObject({ code: "too_large" });
});

test.each([
  ["repeats a page", () => "same", 2],
  ["never ends", (count) => `model-${count}`, 100],
])("paging stops on a gateway that %s", async (_name, id, pages) => {
  const { list, requests } = await listing(() => [200, { data: [{ id: id(requests.length) }], has_more: true }]);
  await list();
  expect(requests).toHaveLength(pages);
});

test("with no token nothing is sent", async () => {
  const { list, requests } = await listing(() => [200], { env: {} });
  await expect(list()).rejects.toMatchObject({ code: "signed_out" });
  expect(requests).toEqual([]);
});

test("the public API is not asked", async () => {
  expect(await createOAuthTransport({ ai: oldAi, settings: {}, env: {} }).listModels()).toBeUndefined();
});
