import { expect, test } from "vitest";
import { findPostgres } from "../src/postgres.ts";

test("without PostgreSQL, the error says how to install it", () => {
  expect(() => findPostgres([import.meta.dirname])).toThrow("sudo apt-get install postgresql");
});
