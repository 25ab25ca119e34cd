import { png, validateRequest } from "@pi-claude/model-server";
import { contentBlocks } from "@pi-claude/wire-protocol";
import { fit, learnFromRefusal } from "../src/index.ts";

export const MODEL = { contextWindow: 200_000, maxOutput: 64_000 };
/** With a limit of the caller's, a cut needs no proof. */
export const LIMITED = { ...MODEL, blockAt: 177_000 };
export const MARKER = "[Earlier messages omitted to fit the context window.]";

export const text = (value) => ({ type: "text", text: value });
export const image = (bytes = 100) => ({
  type: "image",
  source: { type: "base64", media_type: "image/png", data: png({ length: bytes }) },
});
export const thought = (signature) => ({ type: "thinking", thinking: "hmm.", signature });
export const user = (...content) => ({ role: "user", content: content.map(asBlock) });
export const assistant = (...content) => ({ role: "assistant", content: content.map(asBlock) });
export const system = (...content) => ({ role: "system", content: content.map(asBlock) });
export const effort = (level) => ({ role: "system", content: [], output_config: { effort: level } });

/** Text of this many tokens at 4 bytes each. */
export const filler = (tokens, label = "") => label.padEnd(tokens * 4, "x");

export const step = (id, result, { input = { path: `${id}.txt` }, before = [] } = {}) => [
  assistant(...before, { type: "tool_use", id, name: "read", input }),
  user({ type: "tool_result", tool_use_id: id, content: result }),
];

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

/** Questions and answers of `tokens` a pair. */
export const chat = (turns, tokens) =>
  times(turns, (n) => [user(filler(tokens / 2, `question ${n} `)), assistant(filler(tokens / 2, `answer ${n} `))]);

export const request = (messages, fields = {}) => ({
  model: "claude-sonnet-4-6",
  max_tokens: 8000,
  messages,
  ...fields,
});

export const blocksOf = ({ messages }, type) => messages.flatMap(contentBlocks).filter((block) => block.type === type);

/** As pi sends it: one cache marker, on the last block that takes one. */
export function withCacheMarker(messages) {
  const at = messages.findLastIndex(({ content }) => content.length > 0);
  const blocks = contentBlocks(messages[at]);
  const content = blocks.with(-1, { ...blocks.at(-1), cache_control: { type: "ephemeral" } });
  return messages.with(at, { ...messages[at], content });
}

/** Whether the model reads all of `earlier` at the start of `later`. */
export function extendsRequest(later, earlier) {
  const read = (message) =>
    JSON.stringify({ ...message, content: contentBlocks(message) }, (key, value) =>
      key === "cache_control" ? undefined : value,
    );
  return earlier.messages.every((message, at) => later.messages[at] && read(message) === read(later.messages[at]));
}

/** Fits and sends until a server with these limits accepts. `reword` changes the text of its refusals. */
export function untilAccepted(body, given, options, limits, reword = (words) => words) {
  let state = given;
  for (let refusals = 0; refusals < 5; refusals++) {
    const fitted = fit(body, state, options);
    const refusal = validateRequest(fitted.request, limits);
    if (!refusal) return { ...fitted, refusals };
    state = learnFromRefusal(fitted.state, fitted.estimate, reword(refusal.message));
  }
  throw new Error("Refused five times");
}

function asBlock(part) {
  return typeof part === "string" ? text(part) : part;
}
