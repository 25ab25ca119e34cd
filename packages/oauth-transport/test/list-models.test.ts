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
