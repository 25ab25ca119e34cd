import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Comparison } from "../differential/comparison.ts";
import { lacking } from "../differential/facts.ts";
import { SpentComparison } from "../differential/spent-comparison.ts";
import { EVERYWHERE, OLD_HOST, ON_CLI } from "../harness/index.ts";

// `npm run compare` plays hundreds of such days.
describe.each(EVERYWHERE)("$name, on a random day", ({ host, transport }) => {
  const comparison = new Comparison(host, transport);
  beforeAll(() => comparison.open());
  afterAll(() => comparison.close());

  async function expectNeverWorse(seed, turns) {
    const { problems, compared } = await comparison.play(seed, { turns });
    expect(problems).toEqual([]);
    expect(compared).toBeGreaterThan(0);
  }

  const title = "answers whenever pi's own provider does, and shows the model as much: seed %i";
  const isCli = transport === "cli";
  test.for(isCli ? [2] : [2, 8])(title, (seed) => expectNeverWorse(seed, isCli ? 2 : 10));
  if (host !== OLD_HOST)
    test.for(isCli ? [4] : [3, 4, 10, 41, 107, 125])(title, { tags: "slow" }, (seed) => expectNeverWorse(seed));
  else if (!isCli) test.for([34, 65, 87])(title, { tags: "slow" }, (seed) => expectNeverWorse(seed));
});

describe.each(ON_CLI)("$name, on a random day with a spent plan", ({ host }) => {
  // This seed has a reload and a restart in one turn, which a compaction then cuts.
  test("the model gets the same requests, and each tool runs once", { tags: "slow", timeout: 300_000 }, async () => {
    const comparison = new SpentComparison(host);
    onTestFinished(() => comparison.close());
    await comparison.open();
    expect(await comparison.play(2, { turns: 3 })).toMatchObject({ problems: [], takenUp: 3, letOff: 0 });
  });
});

test("the comparison takes a summary for the words themselves only when it is told to", () => {
  const theirs = new Set(["fact-prompt1-head", "gist-prompt0-head", "fact-reply1.0-tail"]);
  const ours = new Set(["gist-prompt1-head", "fact-prompt0-head"]);
  expect(lacking(ours, theirs, false)).toEqual(["fact-prompt1-head", "fact-reply1.0-tail"]);
  expect(lacking(ours, theirs, true)).toEqual(["fact-reply1.0-tail"]);
});
