import { expect, test } from "vitest";
import { isInTier } from "../src/tiers.ts";

const PLACES = ["cli on pi-1.11", "oauth on pi-1.11", "cli on pi-0.73", "oauth on pi-0.73", "cli on pi-1.11-bun"];
const OWN = "anthropic on pi-1.11";
const [CLI, OAUTH, OLD_CLI, OLD_OAUTH, BUN] = PLACES;
const placesIn = (tier, tags) => [...PLACES, OWN].filter((place) => isInTier(tier, `${place} does a thing`, tags));

test.for([
  [[], [CLI, OAUTH]],
  [["slow"], []],
  [["slow", "old"], []],
  [["slow-on-cli"], [OAUTH]],
  [["old"], [CLI, OAUTH, OLD_CLI, OLD_OAUTH]],
  [["old-on-oauth"], [CLI, OAUTH, OLD_OAUTH]],
  [["bun"], [CLI, OAUTH, BUN]],
  [["own"], [CLI, OAUTH, OWN]],
])("with the tags %j, the quick tier and the rest share out the places", ([tags, quick]) => {
  expect(placesIn("quick", tags)).toEqual(quick);
  expect([...quick, ...placesIn("rest", tags)].sort()).toEqual([...PLACES, OWN].sort());
  expect(placesIn("all", tags)).toEqual([...PLACES, OWN]);
});

test("an unknown tier is an error, not an empty run", () => {
  expect(() => isInTier("fast", "a test", [])).toThrow("must be quick, rest or all");
});
