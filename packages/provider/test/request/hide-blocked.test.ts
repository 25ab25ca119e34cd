import { expect, test } from "vitest";
import { hideBlocked } from "../../src/request/hide.ts";

test("a blocked prompt stays out of a summary when the reply that marks it is kept", () => {
  const handlers = {};
  hideBlocked({ on: (event, handler) => Object.assign(handlers, { [event]: handler }) });
  const earlier = [{ role: "user" }, { role: "assistant", stopReason: "stop" }];
  const preparation = {
    messagesToSummarize: [...earlier],
    turnPrefixMessages: [{ role: "user", content: "Blocked" }],
    firstKeptEntryId: "kept",
  };
  const message = { role: "assistant", stopReason: "error", errorCode: "prompt_blocked" };
  handlers.session_before_compact({ preparation, branchEntries: [{ id: "kept", type: "message", message }] });
  expect([preparation.messagesToSummarize, preparation.turnPrefixMessages]).toEqual([earlier, []]);
});
