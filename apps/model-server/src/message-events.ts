import type { ComposedBlock, ComposedMessage } from "./compose-message.ts";
import type { TokenUsage } from "./recorded-request.ts";
import type { ReplyOptions, ServerEvent } from "./reply.ts";

/** The answer to a request that did not ask for a stream. */
export function wholeMessage(message: ComposedMessage, usage: TokenUsage): object {
  const content = message.blocks.map(({ block, streamed }) => {
    if (block.type === "raw") return block.block;
    return "input" in block ? { ...block, input: JSON.parse(streamed || "{}") } : block;
  });
  return { ...opening(message), content, stop_reason: message.stopReason, usage };
}

export function* messageEvents(
  message: ComposedMessage,
  usage: TokenUsage,
  options: ReplyOptions,
): Generator<ServerEvent> {
  yield { type: "message_start", message: { ...opening(message), usage: { ...usage, output_tokens: 1 } } };
  for (const [index, block] of message.blocks.entries()) yield* blockEvents(block, index, options);
  yield {
    type: "message_delta",
    delta: { stop_reason: message.stopReason },
    usage: { ...usage, ...options.lastUsage },
  };
  yield { type: "message_stop" };
}

function opening({ id, model }: ComposedMessage): object {
  return { id, type: "message", role: "assistant", model, content: [], stop_reason: null, stop_sequence: null };
}

function* blockEvents(
  { block, streamed }: ComposedBlock,
  index: number,
  { chunkSize, inFirstEvent = 0 }: ReplyOptions,
): Generator<ServerEvent> {
  const delta = (fields: object): ServerEvent => ({ type: "content_block_delta", index, delta: fields });
  // By code point, since the service never splits a surrogate pair.
  const characters = [...streamed];
  const early = "input" in block && inFirstEvent < characters.length ? 0 : inFirstEvent;
  yield { type: "content_block_start", index, content_block: startOf(block, characters.slice(0, early).join("")) };

  if (block.type === "raw") yield* block.deltas.map(delta);
  if (block.type === "text") {
    for (const citation of block.citations ?? []) yield delta({ type: "citations_delta", citation });
  }
  const size = chunkSize ?? Math.max(16, Math.ceil(characters.length / 64));
  for (let at = early; at < characters.length; at += size) {
    yield delta(deltaOf(block, characters.slice(at, at + size).join("")));
  }
  if (block.type === "thinking") yield delta({ type: "signature_delta", signature: block.signature });
  yield { type: "content_block_stop", index };
}

function startOf(block: ComposedBlock["block"], content: string): object {
  if (block.type === "raw") return block.block;
  if (block.type === "text") return { type: "text", text: content, citations: block.citations && [] };
  if (block.type === "thinking") return { type: "thinking", thinking: content, signature: "" };
  return content ? { ...block, input: JSON.parse(content) } : block;
}

function deltaOf({ type }: ComposedBlock["block"], piece: string): object {
  if (type === "text") return { type: "text_delta", text: piece };
  if (type === "thinking") return { type: "thinking_delta", thinking: piece };
  return { type: "input_json_delta", partial_json: piece };
}
