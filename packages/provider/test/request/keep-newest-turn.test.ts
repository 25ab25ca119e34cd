import { expect, test } from "vitest";
import { keepNewestTurn } from "../../src/request/budget/newest-turn.ts";

/** pi is about to summarise all these messages, and to keep only the refusal that follows them. */
function prepared(...roles) {
  const messages = roles.map((role) => ({ role }));
  const branchEntries = [...messages, { role: "assistant" }].map((message, id) =>
    message.role === "branchSummary" ? { type: "branch_summary", id } : { type: "message", id, message },
  );
  const preparation = {
    firstKeptEntryId: roles.length,
    messagesToSummarize: messages.slice(0, -1),
    turnPrefixMessages: messages.slice(-1),
  };
  keepNewestTurn({ preparation, branchEntries });
  const summarised = [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages];
  return { keptFrom: preparation.firstKeptEntryId, summarised: summarised.length };
}

test.each([
  ["a prompt", ["user"]],
  ["a branch summary and a prompt", ["branchSummary", "user"]],
  ["shell output and a prompt", ["bashExecution", "user"]],
])("keeps %s that the model has not read, and summarises all before", (_, turn) => {
  expect(prepared("user", "assistant", ...turn)).toEqual({ keptFrom: 2, summarised: 2 });
});

test.each([
  ["in the middle of a run", ["user", "assistant", "user", "assistant", "toolResult"]],
  ["if there is nothing older to summarise", ["user"]],
])("leaves pi's choice as it is %s", (_, roles) => {
  expect(prepared(...roles)).toEqual({ keptFrom: roles.length, summarised: roles.length });
});
