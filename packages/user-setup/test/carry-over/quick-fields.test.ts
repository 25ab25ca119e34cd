import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { quickFields } from "../../src/carry-over/quick-fields.ts";
import { setUp } from "./place.ts";

const VALUES = [
  ...["", "Ships it, fast", "été 日本 🙂", "a: b", "a:b", "a #b", "a#b", "a:", "true", "False", "null", "yes", "~"],
  ...["1", "1.50", "1.0.0", "0x1f", "1e3", "007", '"a\\"b\\n"', '"a" b', '"\\x41"', "'it''s'", "'a' 'b'", "[a, b]"],
  ...[
    "[a, ]",
    "[a: b]",
    '["a, b"]',
    "[a] [b]",
    "[]",
    ...[
      "{a: b}",
      "{ a: 1.0.0, b: c d }",
      "{a: b,}",
      "{a, b}",
      "{a:b}",
      "{a: b, #c}",
      "{a: b, - c}",
      '{a: "b, c: d"}',
      "{a: |}",
      "{ }",
    ],
    "*.ts",
    "&a",
    "- a",
    "|",
    ">",
    "|-",
    ">-",
    ">+",
    "a\tb",
  ],
];
const STARTS = ["KEY: ", "KEY: ", "KEY: ", "KEY:", "  KEY: ", "    KEY: ", "  ", "  ", "   ", "  - ", "- ", "# ", ""];

test("whatever it reads, it reads as pi's YAML parser does", () => {
  const { parseFrontmatter } = setUp().place;
  let read = 0;
  for (let seed = 0; seed < 20_000; seed++) {
    const dice = createHash("sha256").update(String(seed)).digest();
    const lines = Array.from({ length: 1 + (dice[0] % 4) }, (_, at) => {
      const start = at === 0 ? STARTS[0] : STARTS[dice[at + 1] % STARTS.length];
      return start.replace("KEY", `key${at}`) + VALUES[dice[at + 10] % VALUES.length];
    });
    const yaml = `${lines.join("\n")}\n`;
    const fields = quickFields(yaml);
    if (!fields) continue;
    read++;
    expect(fields, yaml).toEqual(parseFrontmatter(`---\n${yaml}\n---`).frontmatter);
  }
  expect(read).toBeGreaterThan(2000);
});

test("it reads the usual frontmatter", () => {
  const yaml = "name: a\ndescription: >-\n  One\n  two\nallowed-tools:\n  - Read\nmetadata:\n  version: 1.0.0\n";
  expect(quickFields(yaml)).toEqual({
    name: "a",
    description: "One two",
    "allowed-tools": ["Read"],
    metadata: { version: "1.0.0" },
  });
});
