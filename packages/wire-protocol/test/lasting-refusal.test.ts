import { describe, expect, test } from "vitest";
import { apiError, describeFailure, lastingRefusal } from "../src/index.ts";
import { HOSTS } from "./pi-classifiers.ts";

const WINDOW = ["window_not_included", /\/model.*usage credits/];
const PLAN = ["plan_refused", /service's decision.*no way round.*usage credits.*API key.*gateway/];
const CREDITS = ["plan_spent", /more usage credits.*API key.*gateway/];
const MODEL = ["refused", /another model with \/model/];

const REFUSALS = [
  [429, "Extra usage is required for long context requests.", ...WINDOW],
  [429, "Usage credits are required for long context requests.", ...WINDOW],
  [429, "Extra usage is required for 1M context · run /extra-usage to enable", ...WINDOW],
  [429, "Usage credits required for 1M context · turn on usage credits", ...WINDOW],
  [500, "AnthropicException - Extra usage is required for long context requests.", ...WINDOW],
  [undefined, "Extra usage is required for long context requests.", ...WINDOW],
  [400, "The long context beta is not yet available for this subscription.", ...WINDOW],
  [400, "This authentication style is incompatible with the long context beta header.", ...WINDOW],
  [429, "You're out of extra usage. Add more at claude.ai/settings/usage and keep going.", ...CREDITS],
  [429, "You're out of usage credits", ...CREDITS],
  [undefined, "You're out of extra usage.", ...CREDITS],
  [400, "You're out of extra usage. Add more at claude.ai/settings/usage and keep going.", ...PLAN],
  [400, "Third-party apps now draw from your extra usage, not your plan limits.", ...PLAN],
  [429, "Third-party apps now draw from extra usage, not plan limits.", ...PLAN],
  [400, "In order to access this model, your organization or workspace must have data retention enabled.", ...MODEL],
  [400, "data retention mode 'default' is not available for this model", ...MODEL],
  [403, "You don't have access to the model with the specified model ID.", ...MODEL],
  [401, "key not allowed to access model. This key can only access models=['a']", ...MODEL],
  [403, "This model isn't available right now.", ...MODEL],
  [404, "model: claude-opus-9", ...MODEL],
  [404, "There's an issue with the selected model (claude-opus-9).", ...MODEL],
];

describe.each(HOSTS)("on $name", ({ decide }) => {
  test.each(REFUSALS)("%s %j stops pi as %s, with the words and the advice", (status, words, code, advice) => {
    const { errorCode, errorMessage } = describeFailure(apiError(status, words, { resetsAt: Date.now() + 1000 }));
    expect([errorCode, decide(errorMessage)]).toEqual([code, "stop"]);
    expect(errorMessage).toContain(words);
    expect(errorMessage).toMatch(advice);
  });
});

test.each([
  [429, "This request would exceed your rate limit for long context requests", "rate_limited"],
  [503, "The model is not available, please try later", "server_error"],
  [400, "prompt is too long: 250000 tokens > 200000 maximum", "context_overflow"],
  [429, "Too many requests. Error doing the fallback: You don't have access to the model.", "rate_limited"],
  [529, "Overloaded. Error doing the fallback: key not allowed to access model.", "overloaded"],
  [400, "cache_control with this model is not allowed", "refused"],
  [400, "max_tokens: this model allows 64000", "refused"],
])("%s %j is not about the account", (status, message, code) => {
  expect(apiError(status, message)).toMatchObject({ code, message });
});

test("a refusal is known by its words, and shown without their secret", () => {
  const error = lastingRefusal(429, "You're out of [secret] usage", "You're out of extra usage");
  expect(error).toMatchObject({
    code: "plan_spent",
    message: expect.stringMatching(/^You're out of \[secret\] usage\./),
  });
});
