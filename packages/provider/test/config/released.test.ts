import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { load } from "./load.ts";

test("a claude.json with every key of the first release loads whole", () => {
  const user = readFileSync(new URL("../released/claude.json", import.meta.url), "utf8");
  const { config, notices, blocked } = load({ user });
  expect([notices, blocked]).toEqual([[], undefined]);
  expect(config).toMatchObject(JSON.parse(user));
});
