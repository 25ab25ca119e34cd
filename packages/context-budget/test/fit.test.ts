import { validateRequest } from "@pi-claude/model-server";
import { describe, expect, test } from "vitest";
import { estimate, fit, initialBudget, isSummaryRequest } from "../src/index.ts";
import {
  assistant,
  blocksOf,
  chat,
  effort,
  extendsRequest,
  filler,
  image,
  LIMITED,
  MARKER,
  MODEL,
  request,
  step,
  system,
  text,
  thought,
  times,
  user,
  withCacheMarker,
} from "./conversation.ts";

const NOTHING = { messages: 0, toolResults: 0, images: 0, summaryText: false };

const CLIPPED = user(text(expect.stringContaining("Text omitted here")));

function fitted(body, state = initialBudget(), options = LIMITED) {
  const result = fit(body, state, options);
  expect(validateRequest(result.request, { contextWindow: options.contextWindow })).toBeUndefined();
  return result;
}

/** Fits a run as it grows, and counts the requests that do not extend the one before. */
function run(steps, nextStep, options = LIMITED) {
  const history = [user("the task")];
  let last = fit(request([...history]), initialBudget(), options);
  let moves = 0;
  for (let n = 0; n < steps; n++) {
    history.push(...nextStep(n));
    const next = fit(request(withCacheMarker(history)), last.state, options);
    if (!extendsRequest(next.request, last.request)) moves++;
    last = next;
  }
  expect(validateRequest(last.request, options)).toBeUndefined();
  return { ...last, moves };
}

test("without a window, a request of millions of tokens is sent whole, and the state stays plain JSON", () => {
  const body = request([user("a ".repeat(3_000_000)), assistant(text("ok")), user("go on")]);
  const result = fit(body, initialBudget(), { maxOutput: body.max_tokens });
  expect(result.request).toBe(body);
  expect(JSON.parse(JSON.stringify(result.state))).toEqual(result.state);
});

test("a request that fits comes back as the same object", () => {
  const body = request([...chat(10, 1000), user("next")]);
  const result = fitted(body);
  expect(result.request).toBe(body);
  expect(result).toMatchObject({ estimate: 10_001, omitted: NOTHING });
});

describe("earlier turns", () => {
  const history = [...chat(30, 10_000), user("next")];

  test("the smallest prefix that leaves headroom gives way to a marker", () => {
    const result = fitted(request(withCacheMarker(history), { metadata: { user_id: "u" } }));
    expect(result.request).toEqual(
      request([user(MARKER), ...withCacheMarker(history).slice(38)], { metadata: { user_id: "u" } }),
    );
    expect(result).toMatchObject({ estimate: 110_014, omitted: { ...NOTHING, messages: 38 } });
  });

  test("the cut stays while history grows, through a saved state and a moved cache marker", () => {
    const first = fitted(request(withCacheMarker(history)));
    const grown = [...history.with(-1, { role: "user", content: "next" }), assistant(filler(30_000)), user("more")];
    const second = fitted(request(withCacheMarker(grown)), JSON.parse(JSON.stringify(first.state)));
    expect(second.state.cut).toEqual(first.state.cut);
    expect(extendsRequest(second.request, first.request)).toBe(true);
  });

  test.each([
    ["a branch", [...history.slice(0, 10), user("another way")]],
    ["a compaction followed by as many messages", [...chat(40, 100), user("next")]],
  ])("the cut is forgotten after %s", (_, messages) => {
    const body = request(messages);
    const result = fitted(body, fitted(request(history)).state);
    expect(result.request).toBe(body);
    expect(result.state.cut).toBeUndefined();
  });

  test("a message that is too large is clipped, and what came before it stays", () => {
    const paste = user(`${filler(300_000, "first words ")} last words`);
    const result = fitted(request([...chat(2, 1000), paste, assistant("Read."), user("next")]));
    const texts = blocksOf(result.request, "text").map((block) => block.text);
    expect(texts.slice(0, 4)).toEqual(chat(2, 1000).map(({ content }) => content[0].text));
    expect(texts[4]).toMatch(/^first words x+\n\[Text omitted here to fit the context window.\]\nx+ last words$/);
    expect(result.estimate).toBeGreaterThan(100_000);
    expect(result.omitted).toEqual({ ...NOTHING, messages: 1 });
  });

  test("a tool result that is too large is clipped in an earlier turn too", () => {
    const result = fitted(request([user("task"), ...step("a", filler(300_000)), assistant("Read."), user("next")]));
    expect(result.request.messages[0]).toEqual(user("task"));
    expect(result.omitted).toEqual({ ...NOTHING, toolResults: 1 });
  });

  test("a large message that fits stays whole, and older ones give way", () => {
    const paste = user(filler(100_000));
    const result = fitted(request([...chat(30, 10_000), paste, assistant("Read."), user("next")]));
    expect(result.request.messages.at(-3)).toEqual(paste);
  });

  test("a long earlier run keeps its last steps", () => {
    const steps = times(60, (n) => step(`t${n}`, filler(5000)));
    const result = fitted(request([user("task"), ...steps, assistant("Done."), user("next")]));
    expect(blocksOf(result.request, "tool_result")).toHaveLength(22);
  });

  test("a compaction summary outlives the turns after it", () => {
    const summary = user("The conversation history before this point was compacted into the following summary: …");
    expect(fitted(request([summary, ...history])).request.messages.slice(0, 2)).toEqual([summary, user(MARKER)]);
  });

  test("a compaction summary stays beside a prompt that fills the room by itself", () => {
    const summary = user(filler(1000, "The conversation history before this point was compacted"));
    const run = [user(filler(180_000)), ...step("a", filler(30_000))];
    const { request: sent } = fitted(request([summary, ...run]), { bias: 1 });
    expect(sent.messages.slice(0, 2)).toEqual([summary, run[0]]);
  });

  test("dropped system messages keep their effect", () => {
    const add = (name, description) => ({
      type: "tool_addition",
      tool: { type: "tool_definition", definition: { name, description, input_schema: { type: "object" } } },
    });
    const remove = (name) => ({ type: "tool_removal", tool: { type: "tool_reference", name } });
    const section = (value) => `Updated system prompt section "rules":\n\n${value}`;
    const messages = [
      ...[user("one"), system(section("old"), add("a", "old"), add("b", "")), effort("low"), assistant("ok")],
      ...[user("two"), system("Be brief.", remove("a"), remove("b")), assistant("ok")],
      ...[user("three"), system(section("new"), add("a", "new")), effort("max"), assistant("ok")],
      ...[user(...times(300, () => "many")), assistant("ok"), user("four")],
    ];
    expect(
      fitted(request(messages, { model: "claude-opus-5-5" }), { bias: 1 }, { ...MODEL, blockAt: 300 }).request.messages,
    ).toEqual([
      user(MARKER),
      system(add("b", ""), "Be brief.", remove("b"), section("new"), add("a", "new")),
      effort("max"),
      assistant("ok"),
      user("four"),
    ]);
  });
});

describe("one long run", () => {
  test("keeps the task and every call, elides the oldest results, and seldom moves", () => {
    const result = run(60, (n) => step(`t${n}`, filler(5000)));
    const results = blocksOf(result.request, "tool_result").map(({ content }) => content);
    expect(result.request.messages[0]).toEqual(user("the task"));
    expect(results).toEqual([
      ...times(48, () => "[Tool result omitted to fit the context window.]"),
      ...times(12, () => filler(5000)),
    ]);
    expect(result).toMatchObject({ moves: 2, omitted: { ...NOTHING, toolResults: 48 } });
  });

  test("drops old steps once stubs outgrow the window, and keeps task, steering and recent results", () => {
    const nextStep = (n) => [...step(`t${n}`, filler(50)), ...(n === 3 ? [user("steer")] : [])];
    const result = run(400, nextStep, { contextWindow: 8000, maxOutput: 1000, blockAt: 4000 });
    expect(result.request.messages.slice(0, 4)).toEqual([user("the task"), user(MARKER), user("steer"), user(MARKER)]);
    expect(blocksOf(result.request, "tool_result").at(-3).content).toBe(filler(50));
    expect(result.moves).toBeLessThan(25);
  });

  test("a huge newest result keeps its head, tail and cache marker, and the steps before it", () => {
    const messages = [user("task"), ...step("a", filler(1000)), ...step("b", `start${"😀".repeat(300_000)}end`)];
    const result = fitted(request(withCacheMarker(messages)));
    const [older, newest] = blocksOf(result.request, "tool_result");
    expect(older.content).toBe(filler(1000));
    expect(newest.content).toMatch(/^start😀+\n\[Text omitted here to fit the context window.\]\n😀+end$/u);
    expect(newest.cache_control).toEqual({ type: "ephemeral" });
    expect(result.omitted).toEqual({ ...NOTHING, toolResults: 1 });
  });

  test.each([
    ["text", { content: filler(300_000) }],
    ["a list", { rows: Array(400_000).fill(10) }],
    ["keys", Object.fromEntries(times(70_000, (n) => [[`key-number-${n}`, n]]))],
  ])("huge arguments of %s are clipped", (_, input) => {
    const result = fitted(request([user("task"), ...step("a", "ok", { input: { path: "a.txt", ...input } })]));
    expect(blocksOf(result.request, "tool_use")[0].input.path).toBe("a.txt");
    expect(result.estimate).toBeLessThan(75_000);
  });
});

describe("thinking", () => {
  const thinkingStep = (id, tokens) => step(id, filler(tokens), { before: [thought(id)] });
  const history = [user("task"), ...times(20, (n) => thinkingStep(`t${n}`, 10_000))];
  const signatures = ({ request: body }) => blocksOf(body, "thinking").map(({ signature }) => signature);

  test("goes from before the cut, stays after it, and goes with a compaction", () => {
    const fields = { model: "claude-opus-5-5", thinking: { type: "adaptive" } };
    const first = fitted(request(history, fields));
    const second = fitted(request([...history, ...thinkingStep("new", 10)], fields), first.state);
    const compacted = fitted(request([user("summary"), ...thinkingStep("new", 10)], fields), second.state);
    expect([first, second, compacted].map(signatures)).toEqual([[], ["new"], []]);
    expect(first.request.thinking).toEqual({ type: "adaptive" });
    expect(compacted.omitted).toEqual(NOTHING);
  });

  test("comes back when the cut ends, on a model that does not bind it to its prefix", () => {
    const body = request(history);
    expect(fit(body, fitted(body).state, { ...MODEL, contextWindow: 1_000_000 }).request).toBe(body);
  });

  test("comes back on any model if the service is told to ignore what no longer fits", () => {
    const body = request(history, { model: "claude-opus-5-5" });
    const wide = { ...MODEL, contextWindow: 1_000_000, dropsUnboundThinking: true };
    expect(fit(body, fitted(body).state, wide).request).toBe(body);
  });

  test("with a budget is off until the run that lost its thinking ends", () => {
    const thinking = { type: "enabled", budget_tokens: 2000 };
    const during = fitted(request(history, { thinking }));
    const after = fitted(request([...history, assistant("done"), user("next")], { thinking }), during.state);
    expect([during.request.thinking, after.request.thinking]).toEqual([{ type: "disabled" }, thinking]);
  });
});

describe("images", () => {
  const WIDE = { contextWindow: 1_000_000, maxOutput: 64_000 };
  const shots = (count, bytes) => request([user("task"), ...times(count, (n) => step(`t${n}`, [image(bytes)]))]);

  test("past 600, the oldest become notes", () => {
    const result = fitted(shots(601, 10), { bias: 1 }, WIDE);
    const results = blocksOf(result.request, "tool_result");
    expect(results[0].content).toEqual([text("[Image omitted to fit the request.]")]);
    expect(results.at(-1).content).toEqual([image(10)]);
    expect(result.omitted).toEqual({ ...NOTHING, images: 151 });
  });

  test("past 100 on a 200k window, though the tokens fit", () => {
    expect(fitted(shots(100, 10), { bias: 1 }, MODEL).omitted.images).toBe(0);
    expect(fitted(shots(101, 10), { bias: 1 }, MODEL).omitted.images).toBe(26);
  });

  test("past the byte limit", () => {
    expect(fitted(shots(9, 4_000_000)).omitted).toEqual({ ...NOTHING, images: 4 });
  });

  test("piling up moves the cut seldom", () => {
    expect(run(200, (n) => step(`t${n}`, [image()]), MODEL).moves).toBe(4);
  });
});

describe("what is never cut", () => {
  test.each([
    [
      request([user(filler(260_000))]),
      "newest message brings the request to about 260,000 tokens; the limit is 200,000",
    ],
    [request([user("hi")], { system: filler(260_000) }), "system prompt and tools come to about 260,000 tokens"],
    [request([user(...times(101, () => image()))]), "101 images; the limit is 100"],
    [request([user(...times(9, () => image(4_000_000)))]), "36,000,000 bytes of images; the limit is 33,554,432"],
  ])("is refused with its size and the limit: %#", (body, words) => {
    expect(() => fit(body, initialBudget(), MODEL)).toThrow(
      expect.objectContaining({ code: "too_large", message: expect.stringContaining(words) }),
    );
  });

  test("goes out whole when only the bias speaks against it", () => {
    const result = fitted(request([...chat(3, 1000), user(filler(190_000))]), { bias: 2 });
    expect(result.request).toEqual(request([user(MARKER), user(filler(190_000))], { max_tokens: 4000 }));
  });

  test("does not block the next message once it was refused", () => {
    const result = fitted(request([user(filler(250_000)), user("never mind")]));
    expect(result.request.messages).toEqual([CLIPPED, user("never mind")]);
  });

  test("does not block it in the middle of a run either", () => {
    const result = fitted(request([user("task"), ...step("a", "ok"), user(filler(250_000)), user("never mind")]));
    expect(result.request.messages).toEqual([user("task"), ...step("a", "ok"), CLIPPED, user("never mind")]);
  });

  test("is the whole newest turn, such as a prompt and an extension's message after it", () => {
    const turn = [user(filler(170_000)), user("One more line.")];
    const result = fitted(request([...chat(10, 10_000), ...turn]), initialBudget(), { ...LIMITED, newestMessages: 2 });
    expect(result.request.messages.slice(-2)).toEqual(turn);
  });

  test("is refused if the newest turn cannot fit as a whole", () => {
    const body = request([user(filler(260_000)), user("One more line.")]);
    expect(() => fit(body, initialBudget(), { ...MODEL, newestMessages: 2 })).toThrow("about 260,004 tokens");
  });
});

test.each([
  [100_000, 32_000, 64_000, { type: "enabled", budget_tokens: 32_000 }],
  [150_000, 32_000, 50_000, { type: "enabled", budget_tokens: 32_000 }],
  [170_000, 32_000, 28_000, { type: "enabled", budget_tokens: 14_000 }],
  [198_500, 32_000, 1500, { type: "disabled" }],
])("a prompt of %i with a thinking budget of %i gets an output cap of %i", (tokens, budget, cap, thinking) => {
  const fields = { max_tokens: 64_000, thinking: { type: "enabled", budget_tokens: budget } };
  const result = fitted(request([user(filler(tokens))], fields), { bias: 1 });
  expect(result.request).toEqual(request([user(filler(tokens))], { max_tokens: cap, thinking }));
});

describe("a summary request", () => {
  const PROMPT = "You are a context summarization assistant. Read on.";
  const transcript = `first words ${"語😀".repeat(200_000)} last words`;

  test("is known by its prompt and shape", () => {
    const bodies = [
      request([user("a")], { system: PROMPT }),
      request([user("a"), effort("low")], { system: [text(PROMPT)], tools: [] }),
      request([user(PROMPT)]),
      request([...chat(1, 10), user("a")], { system: PROMPT }),
    ];
    expect(bodies.map(isSummaryRequest)).toEqual([true, true, false, false]);
  });

  test.each([
    ["<conversation>\n", `\n</conversation>\n\n<previous-summary>\n${filler(90_000)}\n</previous-summary>\n\nSum up.`],
    ["# Conversation\n", `\n\n# Instructions\n${filler(90_000)} Sum up.`],
  ])("opening with %j keeps its head, its instructions and the conversation's cut", (opening, closing) => {
    const { state } = fitted(request([...chat(30, 10_000), user("next")]));
    const body = request([{ role: "user", content: opening + transcript + closing }], { system: PROMPT });
    const result = fitted(body, state);
    const [{ text: sent }] = blocksOf(result.request, "text");
    expect([sent.startsWith(`${opening}first words`), sent.endsWith(`last words${closing}`)]).toEqual([true, true]);
    expect(estimate(result.request) * 1.2).toBeLessThan(177_000);
    expect(result).toMatchObject({ omitted: { ...NOTHING, summaryText: true }, state: { bias: 1.2, cut: state.cut } });
  });
});
