import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { CliModels } from "../../src/backends/cli/models.ts";
import { GatewayModels } from "../../src/backends/oauth/models.ts";
import { isUnknown, modelList } from "../../src/models/model-list.ts";

const inCatalog = (id, more) => ({
  id,
  name: id,
  contextWindow: 200_000,
  maxTokens: 64_000,
  cost: { input: 1 },
  ...more,
});
const catalog = [
  inCatalog("claude-3-5-haiku-latest"),
  inCatalog("claude-fable-5"),
  inCatalog("claude-saga-7", { contextWindow: 1_000_000, maxTokens: 128_000, reasoning: true }),
  inCatalog("claude-haiku-4-5", { compat: { fromCatalog: true } }),
  inCatalog("claude-sonnet-4-6", { contextWindow: 1_000_000, promptCache: {} }),
];
const catalogIds = catalog.map(({ id }) => id);
const folder = mkdtempSync(join(tmpdir(), "agent-"));
afterAll(() => rmSync(folder, { recursive: true }));

function cliOffer({ known = [], defaultId } = {}) {
  return Object.assign(new CliModels(folder), { known, defaults: { "/work": defaultId } }).offer(catalogIds, "/work");
}
function gatewayOffer(listed) {
  const models = new GatewayModels(folder);
  models.learn("https://gateway.example", listed);
  return models.offer(catalogIds, "https://gateway.example");
}
const onCli = (learned, more) => modelList({ catalog, offer: cliOffer(learned), overrides: {}, ...more });
const onOauth = (listed, more) => modelList({ catalog, offer: gatewayOffer(listed), overrides: {}, ...more });
const find = (models, id) => models.find((model) => model.id === id);
const listing = (id, more) => ({
  id,
  efforts: ["low", "max"],
  alwaysThinks: true,
  inputPrice: 0,
  outputPrice: 0,
  ...more,
});

test("the first model is the account's default, or else the newest Sonnet, or else the newest Opus", () => {
  expect(onCli({ defaultId: "claude-opus-5-6" })[0].id).toBe("claude-opus-5-6");
  expect(onCli({ defaultId: "claude-unheard-of" })[0].id).toBe("claude-sonnet-5-6");
  expect(onOauth([])[0].id).toBe("claude-sonnet-4-6");
  const ids = ["claude-fable-5", "claude-opus-4-8", "claude-opus-4-10"];
  expect(onOauth(ids.map((id) => ({ id })))[0].id).toBe("claude-opus-4-10");
});

test("the CLI's window replaces the catalog's, and pi is not asked to keep the cache warm", () => {
  const model = find(onCli(), "claude-sonnet-4-6");
  expect(model.contextWindow).toBe(200_000);
  expect(model).not.toHaveProperty("promptCache");
});

test("a family that only pi's catalog knows has the catalog's traits, also under another id", () => {
  const overrides = { team: { like: "claude-saga-7" } };
  for (const models of [onCli({}, { overrides }), onOauth([], { overrides })])
    for (const id of ["claude-saga-7", "team"])
      expect(find(models, id)).toMatchObject({ contextWindow: 1_000_000, maxTokens: 128_000, reasoning: true });
});

test("only a model that nothing describes counts as unknown", () => {
  const offer = cliOffer({ known: [listing("claude-ballad-6")] });
  const ids = ["claude-saga-7", "claude-ballad-6", "claude-opus-9", "team-fast"];
  expect(ids.filter((id) => isUnknown(id, { catalog, offer }))).toEqual(["team-fast"]);
});

test("a model that a plan lists without a price has its list price and its output cap", () => {
  const model = find(onCli({ known: [listing("claude-opus-5-6")] }), "claude-opus-5-6");
  expect(model).toMatchObject({
    name: "Claude Opus 5.6",
    maxTokens: 128_000,
    cost: { input: 4, output: 20, cacheRead: 0.2 },
  });
});

test("the CLI's listing describes a model of a family that is new", () => {
  const known = [listing("claude-ballad-6", { inputPrice: 7, outputPrice: 30 })];
  expect(find(onCli({ known }), "claude-ballad-6")).toMatchObject({
    reasoning: true,
    thinkingLevelMap: { max: "max", off: null },
    cost: { input: 7, output: 30 },
  });
});

test("a gateway's list replaces the catalog, and each id gets the traits of the model that it names", () => {
  const models = onOauth([{ id: "us.anthropic.claude-haiku-4-5-20251001-v1:0" }, { id: "team-fast" }]);
  expect(models).toMatchObject([
    { contextWindow: 200_000, maxTokens: 64_000, cost: { input: 1 }, compat: { fromCatalog: true } },
    { id: "team-fast", reasoning: false, contextWindow: 200_000, maxTokens: 32_000, cost: { input: 0 } },
  ]);
});

test("a gateway can state lower limits than the model's, and the user's come last", () => {
  const listed = [{ id: "claude-sonnet-4-6", contextWindow: 200_000, maxTokens: 8000 }];
  const overrides = { "claude-sonnet-4-6": { maxTokens: 9000 } };
  expect(onOauth(listed, { overrides })).toMatchObject([{ contextWindow: 200_000, maxTokens: 9000 }]);
});

test("stated limits replace the guess for an unknown model, and never raise a known model's", () => {
  const stated = { contextWindow: 1_000_000, maxTokens: 100_000 };
  expect(onOauth(["team", "claude-haiku-4-5"].map((id) => ({ id, ...stated })))).toMatchObject([
    stated,
    { contextWindow: 200_000, maxTokens: 64_000 },
  ]);
});

test.each([
  [{ contextWindow: 32_768 }, {}, 16_384],
  [{ contextWindow: 32_000, maxTokens: 32_000 }, {}, 16_000],
  [{ contextWindow: 200_000, maxTokens: 200_000 }, {}, 32_000],
  [{ maxTokens: 200_000 }, {}, 32_000],
  [{ contextWindow: 32_000, maxTokens: 20_000 }, {}, 20_000],
  [{ contextWindow: 32_000 }, { contextWindow: 100_000 }, 32_000],
  [{ contextWindow: 32_000 }, { maxTokens: 30_000 }, 30_000],
])("the output limit leaves room for a prompt: stated %j, set %j", (stated, team, maxTokens) => {
  expect(onOauth([{ id: "team", ...stated }], { overrides: { team } })).toMatchObject([{ maxTokens }]);
});

test("like adds an id on both transports, and other overrides add none", () => {
  const overrides = { "team-fast": { like: "claude-haiku-4-5" }, typo: { maxTokens: 5 } };
  for (const models of [onCli({}, { overrides }), onOauth([], { overrides })]) {
    expect(find(models, "team-fast")).toMatchObject({ maxTokens: 64_000, compat: { like: "claude-haiku-4-5" } });
    expect(find(models, "typo")).toBeUndefined();
  }
});
