import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Comparison } from "../differential/comparison.ts";
import { lacking } from "../differential/facts.ts";
import { EVERYWHERE, OLD_HOST } from "../harness/index.ts";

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

test("the comparison takes a summary for the words themselves only when it is told to", () => {
  const theirs = new Set(["fact-prompt1-head", "gist-prompt0-head", "fact-reply1.0-tail"]);
  const ours = new Set(["gist-prompt1-head", "fact-prompt0-head"]);
  expect(lacking(ours, theirs, false)).toEqual(["fact-prompt1-head", "fact-reply1.0-tail"]);
  expect(lacking(ours, theirs, true)).toEqual(["fact-reply1.0-tail"]);
});
