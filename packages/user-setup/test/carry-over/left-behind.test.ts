import { expect, test } from "vitest";
import { leftBehindRows } from "../../src/carry-over/left-behind.ts";
import { setUp } from "./place.ts";

const detailsFor = (files: object): string[] => leftBehindRows(setUp(files).place).map(({ detail }) => detail);

test("a policy on plugins that pi follows is not named as left behind", () => {
  expect(detailsFor({ "~/remote-settings.json": { allowedMarketplaces: [], disableSideloadFlags: true } })).toEqual([]);
});

test("of a project's settings, only the model is said to reach the claude program", () => {
  const project = { apiKeyHelper: "key", model: "opus" };
  expect(detailsFor({ "~/settings.json": { modelOverrides: {} }, "repo/.claude/settings.json": project })).toEqual([
    "Not carried over: apiKeyHelper.",
    "Used only on the cli transport: modelOverrides, model.",
  ]);
});

test("plugins from a claude.ai account are named while plugins are off", () => {
  expect(detailsFor({ "~/plugins/synced/a/README.md": "" })).toEqual([expect.stringMatching(/your plugins.synced/)]);
});
