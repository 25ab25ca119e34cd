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

test.each([
  ["t", "Could not reach it: 't' isn't t.", "Could not reach it: '[secret]' isn't [secret]."],
  ["hunter", String.raw`Bearer%20hunter, a\nhunter, hunters`, String.raw`Bearer%20[secret], a\n[secret], hunters`],
  ["a.b", "key=a.b, axb", "key=[secret], axb"],
  ["secret", "a secret and sk-1-made-up", "a [secret] and [secret]"],
])("the short secret %j goes only where it is a word of its own", (short, text, expected) => {
  expect(redact(text, { values: [short, "sk-1-made-up"] })).toBe(expected);
});

test("a short secret that is no word goes wherever it stands", () => {
  expect(redact("keysk-1234s", { values: ["sk-1234"] })).toBe("key[secret]s");
});
