import { reply, startModelServer, text, thinking, toolCall, validateRequest } from "@pi-claude/model-server";
import { apiError, describeError } from "@pi-claude/wire-protocol";
import { expect, test } from "vitest";
import { calibrate, fit, initialBudget, learnFromRefusal, thresholds } from "../src/index.ts";
import { blocksOf, chat, filler, image, MODEL, request, step, times, user } from "./conversation.ts";

const WIDE = { contextWindow: 1_000_000, maxOutput: 64_000 };
const worded = (message, status = 400) => describeError(apiError(status, message));
const hasImage = ({ content }) => content[0].type === "image";

function refitted(body, errorText, options = MODEL) {
  const first = fit(body, initialBudget(), options);
  return fit(body, learnFromRefusal(first.state, first.estimate, errorText), options);
}

const BODIES = {
  chat: request([...chat(70, 2000), user("next")]),
  run: request([user("task"), ...times(70, (n) => step(`t${n}`, filler(2000)))]),
  summary: request([user(filler(140_000))], { system: "You are a context summarization assistant." }),
};
const SERVERS = [
  [2.1, 200_000, MODEL],
  [2.7, 200_000, MODEL],
  [2.1, 200_000, WIDE],
  [2.1, 100_000, MODEL],
  [4.5, 100_000, MODEL],
];

test.each(Object.keys(BODIES).flatMap((name) => SERVERS.map((server) => [name, ...server])))(
  "the retry of a %s is accepted at %d bytes a token in a window of %i",
  (name, bytesPerToken, contextWindow, options) => {
    const limits = { bytesPerToken, contextWindow };
    const { message } = validateRequest(fit(BODIES[name], initialBudget(), options).request, limits);
    // Without counts, only a standard window can be guessed at once.
    for (const words of contextWindow === 200_000 ? [message, "Prompt is too long"] : [message]) {
      expect(validateRequest(refitted(BODIES[name], worded(words), options).request, limits)).toBeUndefined();
    }
  },
);

test("a ratio beyond 2 and a smaller window outlast calibration", () => {
  const { state } = refitted(BODIES.chat, worded("prompt is too long: 420003 tokens > 150000 maximum"));
  expect(calibrate(state, 1000, { input_tokens: 2900 }).bias).toBe(2.9);
  expect(thresholds(MODEL, {}, state)).toEqual({ compactAt: 117_000, blockAt: 127_000 });
});

test("input plus output over the limit shrinks only the output", () => {
  const body = { ...BODIES.chat, max_tokens: 30_000 };
  const words = "input length and `max_tokens` exceed context limit: 175000 + 30000 > 200000, decrease input length";
  expect(refitted(body, worded(words)).request).toEqual({ ...body, max_tokens: 24_000 });
});

test("a request that only just fits keeps its thinking until the service says that there is no room", () => {
  const body = request([user(filler(198_500))], { thinking: { type: "enabled", budget_tokens: 4000 } });
  const first = fit(body, { bias: 1 }, MODEL);
  const words = "input length and `max_tokens` exceed context limit: 198500 + 3000 > 200000, decrease input length";
  const second = fit(body, learnFromRefusal(first.state, first.estimate, worded(words)), MODEL);
  expect([first.request, second.request]).toEqual([
    { ...body, max_tokens: 3000, thinking: { type: "enabled", budget_tokens: 1500 } },
    { ...body, max_tokens: 1500, thinking: { type: "disabled" } },
  ]);
});

test.each(["request_too_large", "Request exceeds the maximum size", "413 Payload Too Large"])(
  "%s halves whichever of images and text is larger",
  (words) => {
    const shots = request([user("task"), ...times(10, (n) => step(`t${n}`, [image(100_000)]))]);
    expect(refitted(shots, worded(words, 413))).toMatchObject({ omitted: { messages: 0, images: 7 } });
    expect(refitted(BODIES.chat, worded(words, 413))).toMatchObject({ estimate: 38_014, state: { bias: 1.2 } });
  },
);

const screenshots = (count) => request([user("task"), ...times(count, (n) => step(`t${n}`, [image()]))]);

test("an image that is too wide for a request of many keeps later requests within 20", () => {
  const words = "At least one of the image dimensions exceed max allowed size for many-image requests: 2000 pixels";
  const retry = refitted(screenshots(21), worded(words));
  const state = calibrate(retry.state, retry.estimate, { input_tokens: retry.estimate });
  const sent = [retry, fit(screenshots(26), state, MODEL), fit(screenshots(27), state, MODEL)];
  expect(sent.map((fitted) => blocksOf(fitted.request, "tool_result").filter(hasImage).length)).toEqual([15, 20, 15]);
});

test.each([
  "messages.2.content.0.image.source.base64: image exceeds 5 MB maximum: 6291456 bytes > 5242880 bytes",
  "At least one of the image dimensions exceed max allowed size: 8000 pixels",
  "Could not process image",
  "Image was too large. Try resizing the image or using a different approach.",
  "API Error: an image in the conversation could not be processed and was removed.",
])("the images so far become notes, and later ones are sent, after: %s", (words) => {
  const retry = refitted(screenshots(3), worded(words));
  const next = fit(screenshots(4), calibrate(retry.state, retry.estimate, { input_tokens: retry.estimate }), MODEL);
  expect(blocksOf(next.request, "tool_result").map(hasImage)).toEqual([false, false, false, true]);
  expect(retry.omitted).toMatchObject({ messages: 0, images: 3 });
});

test.each([worded("The prompt is too long for your role", 403), worded("413 tokens over the rate", 429)])(
  "nothing is learned from an error that is no refusal for size: %#",
  (words) => {
    const { state, estimate } = fit(screenshots(3), initialBudget(), MODEL);
    expect(learnFromRefusal(state, estimate, words)).toBe(state);
  },
);

test("a message that the service refused is not sent again, and the next one is", () => {
  const messages = [...chat(1, 1000), user(filler(139_000))];
  const first = fit(request(messages), initialBudget(), MODEL);
  const state = learnFromRefusal(first.state, first.estimate, "prompt is too long: 266000 tokens > 200000 maximum");
  expect(() => fit(request(messages), state, MODEL)).toThrow(/about 26\d,\d+ tokens; the limit is 200,000 tokens/);
  expect(fit(request([...messages, user("sorry")]), state, MODEL).omitted.messages).toBe(1);
});

test("a guessed window refuses nothing new, and is given up when proved wrong", () => {
  const first = fit(request([...chat(2, 15_000), user("hello there")]), initialBudget(), MODEL);
  const state = learnFromRefusal(first.state, first.estimate, "Prompt is too long");
  const next = fit(request([user(filler(50_000))]), state, MODEL);
  expect(next.request.messages).toEqual([user(filler(50_000))]);
  expect(thresholds(MODEL, {}, calibrate(next.state, next.estimate, { input_tokens: 50_000 }))).toEqual(
    thresholds(MODEL),
  );
});

test("a 60-step run on a server that binds thinking to its prefix is accepted at every step", async () => {
  const options = { contextWindow: 40_000, maxOutput: 4000, blockAt: 33_000 };
  const server = await startModelServer({ ...options, bytesPerToken: 2.1 });
  try {
    server.script = () => reply(thinking("let me look"), text("Reading."), toolCall("read", {}, { verbatim: true }));
    const messages = [user("task")];
    let state = initialBudget();
    for (let n = 0; n < 60; n++) {
      const fitted = fit(
        request(messages, { model: "claude-fable-5-2", thinking: { type: "adaptive" } }),
        state,
        options,
      );
      const response = await fetch(`${server.url}/v1/messages`, {
        method: "POST",
        body: JSON.stringify(fitted.request),
      });
      const { content, usage, error } = await response.json();
      expect(error).toBeUndefined();
      state = calibrate(fitted.state, fitted.estimate, usage);
      const result = { type: "tool_result", tool_use_id: content.at(-1).id, content: filler(1000) };
      messages.push({ role: "assistant", content }, user(result));
    }
    const withThinking = server.requests.filter(({ body }) => body.messages.at(-2)?.content[0].type === "thinking");
    expect(server.requests).toHaveLength(60);
    expect(withThinking.length).toBeGreaterThan(45);
    expect(withThinking.length).toBeLessThan(60);
  } finally {
    await server.close();
  }
});
