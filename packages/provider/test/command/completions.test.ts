import { expect, test } from "vitest";
import { complete } from "../../src/command/command.ts";

function values(prefix: string): string[] | undefined {
  const actions = ["restart", "restart Lab"];
  const completions = (typed) => actions.filter((value) => value.startsWith(typed)).map((value) => ({ value }));
  return complete(prefix, { completions })?.map(({ value }) => value);
}

test.each([
  [
    "",
    [
      "status",
      "usage",
      "wait",
      "lift",
      "setup",
      "transport",
      "mcp",
      "hooks",
      "plugins",
      "import",
      "export",
      "logout",
      "doctor",
    ],
  ],
  [" D", ["doctor"]],
  ["doctor -", ["doctor --live"]],
  ["transport ", ["transport cli", "transport oauth"]],
  ["Transport   o", ["transport oauth"]],
  ["hooks ", ["hooks approve", "hooks revoke"]],
  ["mcp re", ["mcp restart", "mcp restart Lab"]],
  ["mcp restart L", ["mcp restart Lab"]],
])("%j is completed to whole arguments", (prefix, expected) => {
  expect(values(prefix)).toEqual(expected);
});

test.each(["usage", "transport cli", "mcp restart", "usage ", "doctor ", "x"])(
  "%j opens no list, so Enter runs it",
  (prefix) => {
    expect(values(prefix)).toBeUndefined();
  },
);
