import { describe, expect, test } from "vitest";
import { Conversation } from "../../src/request/budget/conversation.ts";

/** A conversation whose first request was refused for its size, which pi has been shown. */
function handedOver() {
  const conversation = new Conversation();
  conversation.requested(1);
  conversation.handedOver({ keepsNewestTurn: true, now: 1 });
  return conversation;
}

describe("a refusal for size goes to pi", () => {
  test("once for a request, and again after a whole request was answered", () => {
    const conversation = handedOver();
    conversation.compacted();
    conversation.requested(1);
    expect(conversation.mayHandOver).toBe(false);
    conversation.answered({ wasCut: false });
    expect(conversation.mayHandOver).toBe(true);
  });

  test("only once, though the compaction gives a message of the turn a later timestamp", () => {
    const conversation = new Conversation();
    conversation.requested(1);
    conversation.handedOver({ keepsNewestTurn: true, now: 5 });
    conversation.compacted();
    conversation.requested(3);
    expect(conversation.mayHandOver).toBe(false);
  });

  test("after a cut, only from the user's next message on", () => {
    const conversation = new Conversation();
    conversation.requested(1);
    conversation.answered({ wasCut: true });
    const may = [1, 2].map((spokeAt) => {
      conversation.requested(spokeAt);
      return conversation.mayHandOver;
    });
    expect(may).toEqual([false, true]);
  });

  test("not after two failed summaries, until a compaction works", () => {
    const conversation = handedOver();
    conversation.requested(2);
    expect(conversation.mayHandOver).toBe(true);
    conversation.handedOver({ keepsNewestTurn: false, now: 2 });
    conversation.requested(3);
    expect(conversation.mayHandOver).toBe(false);
    conversation.compacted();
    expect(conversation.mayHandOver).toBe(true);
  });

  test("and only the compaction that follows it has to keep the newest turn", () => {
    const conversation = handedOver();
    expect(conversation.keepsNewestTurn).toBe(true);
    conversation.compacted();
    expect(conversation.keepsNewestTurn).toBe(false);
  });
});

describe("after a compaction, the guard", () => {
  function isDueAt(sizes, compactAt) {
    const conversation = new Conversation();
    conversation.compacted();
    return sizes.map((tokens) => {
      conversation.measured({ model: "any", tokens, estimate: tokens }, compactAt);
      return conversation.takeDue();
    });
  }

  test("is due again at compactAt if the conversation shrank", () => {
    expect(isDueAt([160_000, 166_999, 167_000], 167_000)).toEqual([false, false, true]);
  });

  test("leaves one that did not shrink alone until pi can reach more of it", () => {
    expect(isDueAt([170_000, 170_050, 190_000], 167_000)).toEqual([false, false, true]);
  });

  test("tries after every run if compactAt is below what pi usually keeps", () => {
    expect(isDueAt([9000, 9050], 8000)).toEqual([true, true]);
  });
});
