import { describe, expect, test } from "vitest";
import { calibrate, fit, initialBudget, LESSON_MS, learnFromRefusal } from "../src/index.ts";
import {
  assistant,
  blocksOf,
  chat,
  extendsRequest,
  filler,
  image,
  MODEL,
  request,
  step,
  times,
  untilAccepted,
  user,
  withCacheMarker,
} from "./conversation.ts";

const answered = (fitted, tokens = fitted.estimate) =>
  calibrate(fitted.state, fitted.estimate, { input_tokens: tokens });
const goOn = ({ messages, ...fields }, words = "more") => request([...messages, assistant("ok"), user(words)], fields);
const ofSize = (tokens, fields) => request([...chat(tokens / 2000, 2000), user("next")], fields);

function refused(body, words, options = MODEL, state = initialBudget()) {
  const first = fit(body, state, options);
  return fit(body, learnFromRefusal(first.state, first.estimate, words), options);
}

describe("a request is sent whole", () => {
  test.each(["claude-sonnet-4-6", "claude-opus-5-5"])("when only the starting bias is against it, on %s", (model) => {
    const body = ofSize(220_000, { model });
    const fitted = fit(body, initialBudget(), MODEL);
    expect([fitted.request.messages === body.messages, fitted.reason]).toEqual([true, undefined]);
  });

  test("when dense text is followed by text that may be sparse", () => {
    const dense = ofSize(40_000);
    const next = goOn(dense, filler(130_000));
    expect(fit(next, answered(fit(dense, initialBudget(), MODEL), 80_000), MODEL).reason).toBeUndefined();
  });

  test("when the service's count was of a history that has been replaced", () => {
    const state = answered(fit(ofSize(100_000), initialBudget(), MODEL), 199_000);
    expect(fit(request([user("summary"), ...chat(60, 2000), user("next")]), state, MODEL).reason).toBeUndefined();
  });

  test("when the caller wants to try, whatever the estimate", () => {
    const body = ofSize(400_000);
    expect(fit(body, initialBudget(), { ...MODEL, tryWhole: true }).request.messages).toBe(body.messages);
  });

  test("when its screenshots were counted at far less than their estimate", () => {
    const shots = (count) =>
      request([user("go"), ...times(count, (n) => step(`t${n}`, [image()]))], { model: "claude-opus-5-5" });
    const state = answered(fit(shots(60), initialBudget(), { ...MODEL, contextWindow: 1e6 }), 60 * 1320);
    expect(fit(shots(61), state, { ...MODEL, blockAt: 150_000 }).reason).toBeUndefined();
  });

  test("with room for a long reply, if it may be ordinary text", () => {
    const body = ofSize(150_000, { model: "claude-opus-5-5", max_tokens: 64_000 });
    expect(fit(body, initialBudget(), MODEL).request.max_tokens).toBe(32_000);
  });
});

describe("a request is cut", () => {
  test("when the most hopeful estimate is over the window", () => {
    expect(fit(ofSize(252_000), initialBudget(), MODEL).reason).toBe("window");
  });

  test("when the service's last count and the least that was added are over the window", () => {
    const body = ofSize(100_000);
    const state = answered(fit(body, initialBudget(), MODEL), 190_000);
    const reasons = [12_000, 13_000].map((added) => fit(goOn(body, filler(added)), state, MODEL).reason);
    expect(reasons).toEqual([undefined, "window"]);
  });

  test("when it is likely to be over the caller's own limit, even if the caller wants to try", () => {
    const fitted = fit(ofSize(90_000), initialBudget(), { ...MODEL, blockAt: 100_000, tryWhole: true });
    expect([fitted.reason, fitted.estimate * 1.2 < 100_000]).toEqual(["blockAt", true]);
  });

  test.each([252_000, 270_000, 294_000])("and not given up, when %i tokens meet a very low bias", (tokens) => {
    const fitted = fit(ofSize(tokens), { bias: 0.6 }, MODEL);
    expect([fitted.reason, fitted.estimate < 177_000]).toEqual(["window", true]);
  });

  test("and not given up, when a long prompt meets a very low bias", () => {
    const prompt = user(filler(150_000));
    expect(fit(request([...chat(200, 2000), prompt]), { bias: 0.6 }, MODEL).request.messages.at(-1)).toEqual(prompt);
  });

  test("and not given up, when the history was counted as denser than the highest bias", () => {
    const body = ofSize(64_000);
    const fitted = fit(goOn(body, filler(22_000)), answered(fit(body, initialBudget(), MODEL), 183_000), MODEL);
    expect([fitted.reason, fitted.omitted.messages > 0]).toEqual(["window", true]);
  });

  test("seldom in a long run", () => {
    let [body, state, previous, moves] = [request([user("task")]), initialBudget(), undefined, 0];
    for (let n = 0; n < 60; n++) {
      body = request([...body.messages, ...step(`t${n}`, filler(9000))]);
      const fitted = untilAccepted(body, state, MODEL, MODEL);
      if (previous && !extendsRequest(fitted.request, previous)) moves++;
      [state, previous] = [answered(fitted), fitted.request];
    }
    expect(moves).toBe(3);
  });
});

describe("in the run that follows the user's turn", () => {
  const afterPrompt = (tokens) => [...chat(50, 2000), user(filler(tokens)), ...step("a", filler(8000))];
  const markers = (body) => JSON.stringify(body).split('"cache_control"').length - 1;

  test.each([170_000, 176_000, 176_900, 178_000])("a prompt of %i tokens leaves room for a result", (tokens) => {
    const fitted = fit(request(afterPrompt(tokens)), { bias: 1 }, MODEL);
    expect(blocksOf(fitted.request, "tool_result")[0].content).toHaveLength(32_000);
  });

  test("the caller's own limit does not grow for a result", () => {
    expect(fit(request(afterPrompt(176_000)), { bias: 1 }, { ...MODEL, blockAt: 177_000 }).estimate).toBeLessThan(
      177_000,
    );
  });

  test.each([
    ["one more marker is allowed", [{}, {}], 4],
    ["the request has four markers", [{}, {}, {}], 4],
    ["their lifetimes differ", [{ ttl: "1h" }], 2],
  ])("a long prompt gets a cache marker only if the service takes it: %s", (_name, others, count) => {
    const system = others.map((ttl) => ({ type: "text", text: "Help.", cache_control: { type: "ephemeral", ...ttl } }));
    expect(markers(fit(request(withCacheMarker(afterPrompt(170_000)), { system }), { bias: 1 }, MODEL).request)).toBe(
      count,
    );
  });

  test("the user's image outlasts older screenshots of the run", () => {
    const prompt = user("Match this mock-up", image(777));
    const earlier = [user("Old", image()), assistant("ok")];
    const fitted = fit(
      request([...earlier, prompt, ...times(100, (n) => step(`t${n}`, [image()]))]),
      { bias: 1 },
      MODEL,
    );
    expect([fitted.request.messages[2], fitted.omitted.images]).toEqual([prompt, 27]);
  });

  test("the user's image goes too if the service then refuses an image", () => {
    const body = request([user("Match this", image(777)), ...times(100, (n) => step(`t${n}`, [image()]))]);
    expect(refused(body, "Could not process image").omitted.images).toBe(101);
  });

  test("an image that the service took stays, when an older one was refused", () => {
    const body = request([user("bad", image()), assistant("ok"), user("good", image(200))]);
    const state = answered(refused(body, "Could not process image"));
    const next = fit(request([...body.messages, ...step("a", "ok")]), state, MODEL);
    expect([next.omitted.images, next.request.messages[2]]).toEqual([1, body.messages[2]]);
  });
});

describe("a cut ends", () => {
  test("with a larger window", () => {
    const body = ofSize(300_000);
    const state = answered(fit(body, initialBudget(), MODEL));
    expect(fit(body, state, { ...MODEL, contextWindow: 1_000_000 }).request).toBe(body);
  });

  test("with a better estimate", () => {
    const [body, options] = [ofSize(90_000), { ...MODEL, blockAt: 100_000 }];
    const next = goOn(body);
    expect(fit(next, answered(fit(body, initialBudget(), options)), options).request.messages).toBe(next.messages);
  });

  test.each(["413 Payload Too Large", "Prompt is too long"])("at the user's next message, after a bare %j", (words) => {
    const body = ofSize(80_000);
    const state = answered(refused(body, words));
    const nextStep = request([...body.messages, ...step("a", "ok")]);
    expect([nextStep, goOn(body)].map((next) => fit(next, state, MODEL).reason)).toEqual(["refusal", undefined]);
  });

  test("an hour after the service stated a smaller window", () => {
    const body = ofSize(120_000);
    const state = answered(refused(body, "prompt is too long: 120001 tokens > 100000 maximum", { ...MODEL, now: 0 }));
    const reasons = [LESSON_MS - 1, LESSON_MS].map((now) => fit(goOn(body), state, { ...MODEL, now }).reason);
    expect(reasons).toEqual(["window", undefined]);
  });

  test("and comes back unchanged if the whole request is refused again, so that the cache still hits", () => {
    const body = ofSize(120_000);
    const first = refused(body, "413 Payload Too Large");
    const second = refused(goOn(body), "413 Payload Too Large", MODEL, answered(first));
    expect([second.reason, extendsRequest(second.request, first.request)]).toEqual(["refusal", true]);
  });
});

describe("a refusal", () => {
  test.each([
    "413 Payload Too Large",
    "Prompt is too long",
    "prompt is too long: 250000 tokens > 200000 maximum",
    "prompt is too long: 12001 tokens > 8000 maximum",
  ])("of a small request teaches nothing: %s", (words) => {
    const { state, estimate } = fit(ofSize(12_000), initialBudget(), MODEL);
    expect(learnFromRefusal(state, estimate, words)).toBe(state);
  });

  test("without figures is not repeated once the bias explains it", () => {
    const body = ofSize(120_000);
    const cut = refused(body, "Prompt is too long");
    expect(fit(goOn(body), answered(cut, cut.estimate * 1.9), MODEL).reason).toBe("window");
  });

  test("without figures, of more than 200k on a larger window, is taken to mean a window of 200k", () => {
    const [body, wide] = [ofSize(300_000), { ...MODEL, contextWindow: 1_000_000 }];
    const cut = refused(body, "Prompt is too long", wide);
    const next = fit(goOn(body), answered(cut), wide);
    expect([next.reason, extendsRequest(next.request, cut.request)]).toEqual(["window", true]);
  });

  test("is judged by its code, where there is one", () => {
    const { state, estimate } = fit(ofSize(80_000), initialBudget(), MODEL);
    const learns = (words, code) => learnFromRefusal(state, estimate, words, code) !== state;
    expect([learns("No room", "context_overflow"), learns("Too many tokens", "rate_limited")]).toEqual([true, false]);
  });

  test("that names an image just sent costs that image from the next message on", () => {
    const body = request([user("look", image())]);
    const retry = refused(body, "Could not process image");
    const next = fit(request([...body.messages, user("and now?")]), retry.state, MODEL);
    expect([retry.omitted.images, next.omitted.images]).toEqual([0, 1]);
  });

  test("for bytes takes no text while the images are the larger part", () => {
    const body = request([...chat(40, 2000), user("task"), ...times(10, (n) => step(`t${n}`, [image(100_000)]))]);
    expect(refused(body, "413 Payload Too Large").omitted).toMatchObject({ messages: 0, toolResults: 0, images: 7 });
  });
});
