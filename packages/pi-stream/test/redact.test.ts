import { expect, test } from "vitest";
import { redact } from "../src/redact.ts";

test.each([
  ["key sk-ant-api03-abc_d!", "key [secret]!"],
  ["Bearer 0123456789abcdef=", "Bearer [secret]"],
  ["got eyJhbGciOiJub25lIn0.e30.c2ln, which", "got [secret], which"],
  ["https://me:pass@proxy.example/a@b", "https://[secret]@proxy.example/a@b"],
  ["request req_011CX7 at /srv/app", "request req_011CX7 at /srv/app"],
])("%j becomes %j", (text, expected) => {
  expect(redact(text)).toBe(expected);
});

test("takes out the values of variables that are named like secrets", () => {
  const env = {
    MY_TOKEN: " made-up-1\r",
    ANTHROPIC_CUSTOM_HEADERS: "a: b\nx-key: made-up-2",
    MAX_TOKENS: "4096",
    HOME: "/home/someone",
  };
  expect(redact("made-up-1 made-up-2 4096 /home/someone", { env })).toBe("[secret] [secret] 4096 /home/someone");
});

test("a secret that contains another goes whole", () => {
  expect(redact("abc-def abc", { values: ["abc", "", "abc-def"], mark: "$&" })).toBe("$& $&");
});
