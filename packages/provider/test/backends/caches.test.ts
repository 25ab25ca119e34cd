import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { CliModels } from "../../src/backends/cli/models.ts";
import { GatewayModels } from "../../src/backends/oauth/models.ts";

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "agent-"));
});
afterEach(() => rmSync(folder, { recursive: true, force: true }));

const PRICED = { value: "opus", resolvedModel: "claude-opus-9-1[1m]", description: "Opus · $4/$20 per Mtok" };

test("a listed model keeps its price and its place when later lists lack them", () => {
  const lists = [[PRICED, { value: "default" }, { value: "claude-\u001b" }], [{ ...PRICED, description: "Opus" }], []];
  for (const listed of lists) new CliModels(folder).learn(listed);
  expect(new CliModels(folder).known).toMatchObject([{ id: "claude-opus-9-1", inputPrice: 4, outputPrice: 20 }]);
});

test("each account has its own default", () => {
  new CliModels(folder).learn([{ ...PRICED, value: "default" }]);
  new CliModels(folder).learn([{ value: "default", resolvedModel: "claude-sonnet-9" }], "/work");
  expect(new CliModels(folder).defaults).toEqual({ "": "claude-opus-9-1", "/work": "claude-sonnet-9" });
});

test("the list lasts for the session when it cannot be saved", () => {
  rmSync(folder, { recursive: true });
  const models = new CliModels(folder);
  models.learn([PRICED]);
  expect(models.known).toHaveLength(1);
});

test("the claude-models.json of the first release opens whole", () => {
  const released = join(import.meta.dirname, "../released");
  const { models } = JSON.parse(readFileSync(join(released, "claude-models.json"), "utf8"));
  expect(models).toHaveLength(2);
  expect(new CliModels(released).known).toEqual(models);
});

test("each gateway has its own list, without its address", () => {
  const [first, second] = [new GatewayModels(folder), new GatewayModels(folder)];
  first.learn("https://one.example/secret", [{ id: "team-fast" }]);
  second.learn("https://two.example", [{ id: "team-slow", maxTokens: 9 }]);
  const later = new GatewayModels(folder);
  expect(later.of("https://one.example/secret")).toEqual([{ id: "team-fast" }]);
  expect(later.of("https://two.example")).toEqual([{ id: "team-slow", maxTokens: 9 }]);
  expect(readFileSync(join(folder, "claude-gateway-models.json"), "utf8")).not.toContain("secret");
});

const GATEWAY = "https://gateway.example";
const EMBED = { id: "embed", cannotChat: true };

function afterListing(...lists) {
  for (const listed of lists) new GatewayModels(folder).learn(GATEWAY, listed);
  return new GatewayModels(folder);
}

test("a stored list that lacks windows and kinds is corrected by the next listing", () => {
  const models = afterListing([{ id: "team" }, { id: "embed" }], [{ id: "team", contextWindow: 32_000 }, EMBED]);
  const { ids, limitsOf } = models.offer([], GATEWAY);
  expect([ids, limitsOf("team").contextWindow]).toEqual([["team"], 32_000]);
});

test("a model that cannot chat is offered only if the user names it", () => {
  const models = afterListing([{ id: "team" }, EMBED]);
  expect(models.warningFor("embed", GATEWAY, {})).toContain('says that "embed" cannot chat');
  expect(models.offer([], GATEWAY, { embed: {} }).ids).toEqual(["team", "embed"]);
  expect(models.warningFor("embed", GATEWAY, { embed: {} })).toBeUndefined();
});

test("a list with no chat model leaves the catalog, and says so", () => {
  const models = afterListing([EMBED]);
  expect(models.offer(["claude-haiku-4-5"], GATEWAY).ids).toEqual(["claude-haiku-4-5"]);
  expect(models.warningFor("claude-haiku-4-5", GATEWAY, {})).toContain("lists no model that can chat");
});

test("a model that the CLI only repeats from its --model is kept for its sessions, without the CLI's guesses", () => {
  const guess = { supportedEffortLevels: ["low"], description: "Sonnet 5 · $2/$10 per Mtok" };
  const models = new CliModels(folder);
  models.learn([
    { ...guess, value: "claude-sonnet-5", displayName: "Sonnet 5" },
    { ...guess, value: "claude-sonnet-5-9", displayName: "Sonnet 5" },
    { ...guess, value: "claude-opus-9", displayName: "claude-opus-9" },
    { ...guess, value: "claude-saga-9", displayName: "claude-saga-9" },
  ]);
  expect(models.known.map(({ efforts, inputPrice }) => [efforts.length, inputPrice])).toEqual([
    [1, 2],
    [0, 0],
    [0, 0],
    [0, 0],
  ]);
});
