import { describe, expect, test } from "vitest";
import { apiError, ClaudeError, describeError, describeFailure, namesImage, readOverflow } from "../src/index.ts";
import { HOSTS } from "./pi-classifiers.ts";

const CODES = {
  retry: "rate_limited overloaded server_error connection stalled crashed incomplete_reply out_of_resources",
  compact: "context_overflow",
  stop: `aborted cli_missing cli_unusable signed_out login_failed plan_spent usage_credits refused prompt_blocked
    plan_refused window_not_included too_large protocol config unexpected`,
};
const CASES = Object.entries(CODES).flatMap(([recovery, codes]) => codes.split(/\s+/).map((code) => [code, recovery]));

const MISLEADING = [
  "",
  "Your limit resets in 15000 s.",
  "prompt is too long: 250000 tokens > 200000 maximum",
  "413 request_too_large",
  "400 status code (no body)",
  "Rate limit reached. Too many requests.",
  "Throttling error: too many tokens",
  "Service unavailable: try later",
  "Check your billing details: quota exceeded",
  "Monthly usage limit reached",
  "connect ECONNRESET; fetch failed; socket hang up; timed out",
  "OVERLOADED 529 502503504",
  "5000429",
];

describe.each(HOSTS)("describeError on $name", ({ decide, phrases }) => {
  test("the texts would mislead pi in each direction", () => {
    expect(new Set(MISLEADING.map(decide))).toEqual(new Set(["retry", "compact", "stop"]));
    expect(phrases.filter((phrase) => decide(phrase) === "retry").length).toBeGreaterThan(25);
    expect(phrases.filter((phrase) => decide(phrase) === "compact").length).toBeGreaterThan(15);
  });

  test.each(CASES)("%s makes pi %s, whatever the message says", (code, recovery) => {
    const texts = [...MISLEADING, ...phrases].flatMap((text) => [text, `It said: ${text.toUpperCase()}.`]);
    texts.push(MISLEADING.join(" "), MISLEADING.join(""));
    expect(new ClaudeError(code, "").recovery).toBe(recovery);
    expect(texts.filter((text) => decide(describeError(new ClaudeError(code, text)) || ".") !== recovery)).toEqual([]);
  });
});

test.each(CASES)("the words of a %s error arrive untouched, in the message or beside it", (code) => {
  for (const text of MISLEADING) {
    const { errorCode, errorMessage, errorDetail } = describeFailure(new ClaudeError(code, text));
    expect(errorCode).toBe(code);
    expect(errorDetail ?? errorMessage).toContain(text);
    expect(errorMessage).toMatch(/^[ -~]+$/);
  }
});

test.each([
  ["refused", "model: claude-x is not allowed (HTTP 403, request req_011CX7). See https://gw.example/docs"],
  ["refused", "The upstream does not serve this model, which is unavailable in your region"],
  ["refused", "max_tokens: 128000 exceeds 64000, and the tool name is too long"],
  ["plan_spent", "You've hit your usage limit · resets 5pm. Check your billing page."],
  ["rate_limited", "Too many tokens, please wait (HTTP 429, request req_5003)"],
  ["server_error", "502 from /srv/app-500/upstream"],
  ["context_overflow", "prompt is too long: 250429 tokens > 200000 maximum"],
])("a %s message that misleads neither host stays whole: %s", (code, text) => {
  const failure = describeFailure(new ClaudeError(code, text));
  expect(failure).toEqual({ errorCode: code, errorMessage: expect.stringContaining(text) });
});

test("words that would mislead pi stand beside the message", () => {
  expect(describeFailure(new ClaudeError("refused", "No access. Request req_5003."))).toEqual({
    errorCode: "refused",
    errorMessage: "The request was refused.",
    errorDetail: "No access. Request req_5003.",
  });
});

test("a message is bounded in length, and says its opening once", () => {
  expect(describeError(new ClaudeError("refused", `a${"😀".repeat(5000)}`))).toBe(`a${"😀".repeat(999)}\ufffd…`);
  expect(describeError(new ClaudeError("overloaded", "Overloaded"))).toBe("Overloaded");
});

test.each(HOSTS)("every overflow wording that $name knows is an overflow", ({ decide, phrases }) => {
  const known = phrases.filter((phrase) => decide(phrase) === "compact" && !/throttl|please wait/i.test(phrase));
  expect(known.filter((phrase) => apiError(400, phrase).code !== "context_overflow")).toEqual([]);
});

test.each([
  ["prompt is too long: 250000 tokens > 200000 maximum", { tokens: 250_000, window: 200_000 }],
  [
    "input length and `max_tokens` exceed context limit: 150,000 + 64000 > 200,000",
    { tokens: 150_000, window: 200_000 },
  ],
  ["ContextWindowExceededError: Max Input Tokens=9000, Got=9500", { tokens: 9500, window: 9000 }],
  [
    "The maximum context length is 9000 tokens. You requested 9700 (9500 in the messages)",
    { tokens: 9500, window: 9000 },
  ],
  ["Input length (9500) exceeds model's maximum context length (9000).", { tokens: 9500, window: 9000 }],
  ["The input token count (9500) exceeds the maximum number of tokens allowed (9000)", { tokens: 9500, window: 9000 }],
  ["prompt token count of 9500 exceeds the limit of 9000", { tokens: 9500, window: 9000 }],
  ["This model's maximum prompt length is 9000", { window: 9000 }],
  ["capability_rejected: prompt_too_long", {}],
  ["Input is too long for requested model.", {}],
  ["413 Request Entity Too Large", { unit: "bytes" }],
  ["request_too_large", { unit: "bytes" }],
])("reads the sizes of the overflow %j", (text, sizes) => {
  expect(readOverflow(text)).toEqual({ unit: "tokens", ...sizes });
});

test.each([
  ["Could not process image", true],
  ["messages.2.content.0.image.source.base64: invalid base64 data", true],
  ["capability_rejected: image_block", true],
  ["media_type: Input should be one of four", true],
  ["The tool imagemagick has no schema", false],
])("whether %j names an image is %s", (text, expected) => {
  expect(namesImage(text)).toBe(expected);
});

test.each([
  ["Quota exceeded", 1, "rate_limited"],
  ["Quota exceeded for tokens per minute", undefined, "rate_limited"],
  ["Usage limit reached", 20, "rate_limited"],
  ["Usage limit reached", undefined, "plan_spent"],
  ["Server is temporarily limiting requests (not your usage limit)", undefined, "rate_limited"],
  ["Daily quota reached", undefined, "plan_spent"],
  ["Slow down", 3600, "plan_spent"],
  ["Spend limit reached", 1, "plan_spent"],
  ["Budget has been exceeded! Current cost: 11", undefined, "plan_spent"],
])("a 429 that says %j and resets in %s s is %s", (text, seconds, code) => {
  expect(apiError(429, text, { resetsAt: seconds && Date.now() + seconds * 1000 }).code).toBe(code);
});

test("an error event in mid-stream is classified by its type", () => {
  const codes = ["invalid_request_error", "rate_limit_error", "novel"].map(
    (type) => apiError(undefined, "No", { type }).code,
  );
  expect(codes).toEqual(["refused", "rate_limited", "connection"]);
});

test.each([
  [400, "prompt is too long: 250000 tokens > 200000 maximum", "context_overflow"],
  [400, "input length and `max_tokens` exceed context limit", "context_overflow"],
  [413, "", "context_overflow"],
  [400, "overloaded is not a valid tool name", "refused"],
  [401, "", "signed_out"],
  [403, "", "refused"],
  [408, "", "server_error"],
  [429, "prompt is too long for your rate limit", "rate_limited"],
  [500, "", "server_error"],
  [500, "Input is too long for requested model.", "context_overflow"],
  [400, "Too many tokens, please wait", "rate_limited"],
  [400, "image size exceeds the limit of 5 MB", "refused"],
  [501, "", "refused"],
  [529, "", "overloaded"],
  [undefined, "Overloaded", "overloaded"],
  [undefined, "Internal error", "connection"],
])("apiError(%s, %j) is %s", (status, message, code) => {
  expect(apiError(status, message)).toMatchObject({ code, message });
});

test("ClaudeError.from keeps the code of another copy's error, and takes any other value", () => {
  const foreign = Object.assign(new Error("Slow"), { name: "ClaudeError", code: "stalled" });
  expect(ClaudeError.from(foreign)).toMatchObject({ code: "stalled", recovery: "retry", message: "Slow" });
  for (const thrown of [Object.assign(new Error("null"), { code: "stalled" }), "null", null]) {
    expect(ClaudeError.from(thrown)).toMatchObject({ code: "unexpected", message: "null" });
  }
});
