import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ALL_CARRY_OVER, MODEL_SETTINGS, SETTINGS } from "../../src/config/settings.ts";
import { load } from "./load.ts";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const object = (properties) => ({ type: "object", properties, additionalProperties: false });
const under = (prefix, settings = SETTINGS) =>
  Object.fromEntries(
    [...settings]
      .filter(([key]) => key.startsWith(prefix) && !key.includes(".", prefix.length))
      .map(([key, { description, schema }]) => [key.slice(prefix.length), { description, ...schema }]),
  );

const schema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "pi-claude settings (claude.json)",
  ...object({
    $schema: { type: "string" },
    ...under(""),
    cli: object(under("cli.")),
    oauth: object(under("oauth.")),
    budget: object(under("budget.")),
    carryOver: {
      anyOf: [{ description: ALL_CARRY_OVER.description, ...ALL_CARRY_OVER.schema }, object(under("carryOver."))],
    },
    mcp: object(under("mcp.")),
    models: { type: "object", additionalProperties: object(under("", MODEL_SETTINGS)) },
  }),
};

test("the published schema says what the reader checks", () => {
  expect(JSON.parse(read("../../claude.schema.json"))).toEqual(schema);
});

test("the manual lists every key, and its example loads cleanly", () => {
  const manual = read("../../../../docs/configuration.md");
  for (const key of SETTINGS.keys()) expect(manual).toContain(`\`${key}\``);
  for (const key of MODEL_SETTINGS.keys()) expect(manual).toContain(`\`models.<id>.${key}\``);
  const { config, notices, blocked } = load({ user: /```jsonc\n(.*?)```/s.exec(manual)[1] });
  expect([config.budget.compactAt, notices, blocked]).toEqual([120_000, [], undefined]);
});
