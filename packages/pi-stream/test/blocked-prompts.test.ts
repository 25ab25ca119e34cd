import { expect, test } from "vitest";
import { withoutBlocked } from "../src/index.ts";

const failed = { role: "assistant", stopReason: "error", content: [] };
const KINDS = {
  answer: { role: "assistant", stopReason: "stop", content: [] },
  block: { ...failed, errorCode: "prompt_blocked" },
  unsent: { ...failed, stopReason: "aborted" },
  overloaded: { ...failed, claudeNotes: {} },
};
const left = (names) =>
  withoutBlocked(names.split(" ").map((name) => ({ name, role: name, ...KINDS[name] })))
    .map(({ name }) => name)
    .join(" ");

test.for([
  ["user answer bashExecution user custom block user", "user answer user"],
  ["user answer toolResult user block", "user answer toolResult"],
  ["compactionSummary branchSummary system user block", "compactionSummary branchSummary system"],
  ["user unsent user block", "unsent"],
  ["user overloaded user block", "user overloaded"],
  ["user block user block user answer", "user answer"],
])("of %s, the model gets %s", ([given, expected]) => {
  expect(left(given)).toBe(expected);
});
