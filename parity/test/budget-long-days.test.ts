import { reply, requestText, text, toolCall } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { compactions, NO_COMPACTION, openConversation, outcomes, prose, rounds } from "../harness/budget.ts";
import { EVERYWHERE, NEW_HOST, ON_OAUTH, onlyOn, sharedScene } from "../harness/index.ts";

const SLOW = { tags: "slow" };
const ofTokens = (label, tokens) => prose(label, tokens * 4).trim();

describe.each(EVERYWHERE)("$name", (place) => {
  const scene = sharedScene(place);

  test("a session that was cut goes on after a resume, with the same cut and its cache", SLOW, async () => {
    const history = rounds(27, (label) => ofTokens(label, 5000));
    const { say, resume, turns, refusals } = await openConversation(scene, { history, compaction: NO_COMPACTION });
    await say("One");
    await resume();
    expect([outcomes(await say("Two", "Three")), refusals()]).toEqual([["ok", "ok"], []]);
    expect(turns()[1].usage.cache_read_input_tokens).toBeGreaterThan(100_000);
  });

  test("a paste that is denser than the history is kept out of the summary", SLOW, async () => {
    const { say, turns } = await openConversation(scene, { history: rounds(19, (label) => ofTokens(label, 2500)) });
    await say("One");
    scene.limits.bytesPerToken = 3.8;
    const paste = ofTokens("PASTE", 100_000);
    expect(compactions(await say(paste))).toEqual(["overflow done"]);
    await expect.poll(() => requestText(turns().at(-1)).includes(paste), { timeout: 15_000 }).toBe(true);
  });
});

describe.each(onlyOn(ON_OAUTH, NEW_HOST))("$name", (place) => {
  const scene = sharedScene(place);

  test("a long prompt stays cached through the cuts of the run that follows it", SLOW, async () => {
    let steps = 0;
    const turn = () => reply(steps++ < 8 ? toolCall("read", { path: "notes.txt" }) : text("All read."));
    const history = rounds(6, (label) => ofTokens(label, 5000));
    const { say, box, turns } = await openConversation(scene, { history, turn, compaction: NO_COMPACTION });
    box.write("notes.txt", ofTokens("Notes", 9000));
    await say(ofTokens("PASTE", 172_000));
    const cached = turns().map(({ usage }) => usage.cache_read_input_tokens > 172_000);
    // The first cut keeps some of the earlier turns, so the second moves the prompt once more.
    expect(cached).toEqual([false, true, true, false, true, true, true, true, true]);
  });
});
