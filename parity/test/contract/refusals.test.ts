import { expect, test } from "vitest";
import { asksFor1M, creditsOff, creditsSpent, invalid, limited, WORDS } from "../../fixtures/refusals.ts";
import { bareCli, HI, stage } from "./bare-cli.ts";

test.for([
  ["a long window in words of its own", limited(WORDS.window, creditsOff()), "Usage credits required for 1M context"],
  [
    "a long window as spent credits, if the headers name them",
    limited(WORDS.window, creditsSpent()),
    "out of usage credits",
  ],
  ["spent credits as a limit that will pass", limited(WORDS.credits), `(not your usage limit) · ${WORDS.credits}`],
  ["a 400 about other apps in the service's words", invalid(WORDS.otherApp), WORDS.otherApp],
])("after one request, the CLI reports the refusal of %s", { tags: "slow" }, async ([, answer, words]) => {
  const { server, box } = await stage({ plan: true });
  server.script = () => answer;
  expect((await (await bareCli(box)).turn(HI)).result).toContain(words);
  expect(server.requests).toHaveLength(1);
});

test.for([
  ["claude-sonnet-4-6[1m]", true],
  ["claude-sonnet-4-6", false],
  ["claude-opus-4-7[1m]", false],
])("whether a small request to %s asks for the long window is %s", { tags: "slow" }, async ([model, asks]) => {
  const { server, box } = await stage({ plan: true });
  server.script = () => limited(WORDS.window);
  await (await bareCli(box, { model })).turn(HI);
  expect(server.requests.map(asksFor1M)).toEqual([asks]);
});
