import { validateRequest } from "@pi-claude/model-server";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { calibrate, estimate, fit, initialBudget } from "../src/index.ts";
import {
  assistant,
  blocksOf,
  effort,
  extendsRequest,
  image,
  request,
  system,
  text,
  thought,
  untilAccepted,
  user,
  withCacheMarker,
} from "./conversation.ts";

const words = (most) =>
  fc
    .tuple(fc.constantFrom("a", "語", "😀", 'q"\n'), fc.oneof(fc.nat(30), fc.nat(most)))
    .map(([unit, bytes]) => `w${unit.repeat(bytes / Buffer.byteLength(unit))}`);
const rarely = (rare, usual) => fc.oneof({ arbitrary: rare, weight: 1 }, { arbitrary: usual, weight: 6 });
const bulk = rarely(words(60_000), words(4000));

const event = fc.record({
  // What the model did; with no calls it ended its turn, and without a reply it was aborted.
  replied: rarely(fc.constant(false), fc.constant(true)),
  thinks: fc.boolean(),
  says: fc.option(bulk),
  calls: fc.array(fc.record({ input: bulk, result: bulk, images: rarely(fc.nat(3), fc.constant(0)) }), {
    maxLength: 3,
  }),
  prompt: words(4000),
  promptImage: rarely(fc.constant(true), fc.constant(false)),
  steers: rarely(fc.constant(true), fc.constant(false)),
  update: rarely(words(100), fc.constant(undefined)),
});

const scenario = fc.record({
  events: fc.array(event, { minLength: 1, maxLength: 25, size: "max" }),
  model: fc.constantFrom("claude-sonnet-4-5", "claude-opus-5-5"),
  bias: fc.double({ min: 1, max: 2, noNaN: true }),
  contextWindow: fc.integer({ min: 30_000, max: 60_000 }),
  overheadTokens: fc.nat(500),
});

/** The requests of a conversation, one after each event. */
function* requests({ events, model }) {
  const modern = model === "claude-opus-5-5";
  const history = [{ role: "user", content: "begin" }];
  let pending = [];
  for (const [n, { replied, thinks, says, calls, prompt, promptImage, steers, update }] of events.entries()) {
    if (replied) {
      const uses = calls.map(({ input }, at) => ({
        type: "tool_use",
        id: `t${n}_${at}`,
        name: "run",
        input: { input },
      }));
      const blocks = [...(thinks ? [thought(`s${n}`)] : []), ...(says ? [says] : []), ...uses];
      history.push(
        ...pending,
        ...(modern ? [effort("high")] : []),
        assistant(...(blocks.length > 0 ? blocks : ["ok"])),
      );
      pending = [];
      const results = calls.map(({ result, images }, at) => ({
        type: "tool_result",
        tool_use_id: `t${n}_${at}`,
        content: images > 0 ? [text(result), ...Array.from({ length: images }, () => image())] : result,
      }));
      if (results.length > 0) history.push(user(...results));
    }
    if (!replied || calls.length === 0 || steers) history.push(user(prompt, ...(promptImage ? [image()] : [])));
    if (modern && update) pending.push(system(`${n} ${update}`));
    const messages = [...withCacheMarker([...history, ...pending]), ...(modern ? [effort("high")] : [])];
    const thinking = modern ? { type: "adaptive" } : { type: "enabled", budget_tokens: 16_000 };
    yield { body: freeze(request(messages, { model, max_tokens: 32_000, system: "Help.", thinking })), replied };
  }
}

function freeze(value) {
  if (typeof value === "object" && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

/** Requests and states are frozen, so a write to either throws. */
async function forEachFit(seed, check) {
  let cuts = 0;
  const property = fc.property(scenario, (input) => {
    const { contextWindow, overheadTokens } = input;
    const options = { contextWindow, maxOutput: 8000, overheadTokens, blockAt: contextWindow - 11_000 };
    let previous = null;
    for (const { body, replied } of requests(input)) {
      const state = freeze(previous?.state ?? { bias: input.bias });
      const result = fit(body, state, options);
      if (result.state.cut !== state.cut) cuts++;
      check({ body, replied, state, options, result, previous });
      previous = result;
    }
  });
  await fc.assert(property, { seed, numRuns: 40, endOnFailure: true });
  expect(cuts).toBeGreaterThan(30);
}

test("the result is a valid request that fits", async () => {
  await forEachFit(1, ({ state, options, result }) => {
    const { messages, max_tokens } = result.request;
    expect(validateRequest(result.request)).toBeUndefined();
    expect(messages[0].role).toBe("user");
    expect(messages.some(({ role }, at) => role === "system" && messages[at + 1]?.role === "user")).toBe(false);
    expect(result.estimate).toBe(estimate(result.request, options));
    expect(result.estimate * state.bias).toBeLessThan(options.blockAt);
    if (result.reason) expect(result.estimate * state.bias + max_tokens).toBeLessThanOrEqual(options.contextWindow);
  });
}, 30_000);

test("fitting twice changes nothing more", async () => {
  await forEachFit(2, ({ body, state, options, result }) => {
    expect(fit(body, result.state, options)).toEqual(result);
    expect(fit(result.request, { bias: state.bias }, options).request).toBe(result.request);
  });
}, 30_000);

test("requests are append-only while the cut stays, and carry no thinking when it moves", async () => {
  await forEachFit(3, ({ replied, state, result, previous }) => {
    if (result.state.cut !== state.cut) expect(blocksOf(result.request, "thinking")).toEqual([]);
    else if (previous && replied) expect(extendsRequest(result.request, previous.request)).toBe(true);
  });
}, 30_000);

test("the user's newest words, every prompt update and the cache marker are sent", async () => {
  await forEachFit(4, ({ body, result }) => {
    const from = (role, { messages }) =>
      blocksOf({ messages: messages.filter((message) => message.role === role) }, "text");
    expect(from("user", result.request)).toContainEqual(from("user", body).at(-1));
    expect(from("system", result.request)).toEqual(from("system", body));
    // A long prompt gets a marker of its own, unless it has the request's.
    const long = result.reason && body.messages[result.state.cut?.cacheAt];
    const added = long && !JSON.stringify(long).includes('"cache_control"') ? 1 : 0;
    expect(JSON.stringify(result.request).split('"cache_control"')).toHaveLength(2 + added);
  });
}, 30_000);

test("what a server would accept is sent whole, and the rest is accepted after a cut", async () => {
  const seen = { whole: 0, cut: 0 };
  const density = fc.double({ min: 2.1, max: 4.5, noNaN: true });
  const property = fc.property(scenario, density, (input, bytesPerToken) => {
    const limits = { contextWindow: input.contextWindow, bytesPerToken };
    const options = { contextWindow: input.contextWindow, maxOutput: 8000 };
    let state = initialBudget();
    for (const { body } of requests(input)) {
      const result = untilAccepted(body, state, options, limits);
      const isAcceptable = !validateRequest(body, limits);
      if (isAcceptable) expect(result.request.messages).toBe(body.messages);
      seen[isAcceptable ? "whole" : "cut"]++;
      // The server states its count only in a refusal.
      const [, tokens] = /(\d+) tokens/.exec(validateRequest(result.request, { ...limits, contextWindow: 1 }).message);
      state = calibrate(result.state, result.estimate, { input_tokens: Number(tokens) });
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 40, endOnFailure: true });
  expect(Math.min(seen.whole, seen.cut)).toBeGreaterThan(50);
}, 30_000);

test("a short newest turn is never given up, however low the bias", async () => {
  let cuts = 0;
  const property = fc.property(scenario, fc.double({ min: 0.6, max: 1, noNaN: true }), (input, bias) => {
    for (const { body } of requests(input)) {
      const result = fit(body, { bias }, { contextWindow: input.contextWindow, maxOutput: 8000 });
      expect(validateRequest(result.request)).toBeUndefined();
      if (result.reason) cuts++;
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 40, endOnFailure: true });
  expect(cuts).toBeGreaterThan(30);
}, 30_000);
