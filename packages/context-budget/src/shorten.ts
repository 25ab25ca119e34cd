import { type ContentBlock, contentBlocks, type Message, type ToolResultBlock } from "@pi-claude/wire-protocol";
import { type Scale, sum } from "./estimate.ts";
import { hasThinking, isPlainUser, isThinking } from "./turns.ts";

/** Keeps `bytes` of each tool result, argument and reply text; at 0 a result becomes a note. The user's words stay. */
export function shorten(message: Message, bytes: number): Message {
  if (message.role === "system" || isPlainUser(message)) return message;
  const content = contentBlocks(message).map((block): ContentBlock => {
    if (block.type === "tool_result") return bytes > 0 ? clipResult(block, bytes) : elideResult(block);
    if (block.type === "tool_use") return { ...block, input: clipInput(block.input, Math.max(bytes, STUB_BYTES)) };
    if (block.type !== "text" || message.role === "user") return block;
    const text = clip(block.text, Math.max(bytes, 4 * STUB_BYTES));
    return text === block.text ? block : { ...block, text };
  });
  return { ...message, content };
}

/** Keeps `bytes` of each text in a message, the user's words too. */
export function clipMessage(message: Message, bytes: number): Message {
  if (!isPlainUser(message)) return shorten(message, bytes);
  const content = contentBlocks(message).map((block) =>
    block.type === "text" ? { ...block, text: clip(block.text, bytes) } : block,
  );
  return { ...message, content };
}

/** How many bytes each text may keep for these messages to come to `tokens`. 0 if no useful number does. */
export function bytesToKeep(messages: Message[], tokens: number, scale: Scale): number {
  let bytes = Math.floor(tokens * scale.bytesPerToken) - TEXT_NOTE.length;
  while (bytes >= 64) {
    const size = sum(messages, (message) => scale.message(clipMessage(message, bytes)));
    if (size <= tokens) return bytes;
    bytes = Math.floor(bytes * Math.min(0.8, tokens / size));
  }
  return 0;
}

export function withoutThinking(message: Message): Message {
  if (!hasThinking(message)) return message;
  const content = contentBlocks(message).filter((block) => !isThinking(block));
  // The service takes no empty message.
  return { ...message, content: content.length > 0 ? content : [{ type: "text", text: "[Reasoning omitted.]" }] };
}

const RESULT_NOTE = "[Tool result omitted to fit the context window.]";
/** Enough for a path or a command, so that an old step still says what was done. */
const STUB_BYTES = 256;

function elideResult(block: ToolResultBlock): ToolResultBlock {
  const inner = contentBlocks({ content: block.content ?? [] });
  const [first] = inner;
  if (!first || (inner.length === 1 && first.type === "text" && first.text.length <= RESULT_NOTE.length)) return block;
  const marker = Array.isArray(block.content) && block.content.findLast((part) => part.cache_control)?.cache_control;
  return { ...(marker && { cache_control: marker }), ...block, content: RESULT_NOTE };
}

function clipResult(block: ToolResultBlock, bytes: number): ToolResultBlock {
  const { content = "" } = block;
  if (typeof content === "string") {
    const text = clip(content, bytes);
    return text === content ? block : { ...block, content: text };
  }
  const parts = content.map((part) => {
    if (part.type !== "text") return part;
    const text = clip(part.text, bytes);
    return text === part.text ? part : { ...part, text };
  });
  return parts.every((part, index) => part === content[index]) ? block : { ...block, content: parts };
}

/** Bounds the arguments in size and number. A long list or object becomes the head and tail of its JSON. */
function clipInput(input: Record<string, unknown>, bytes: number): Record<string, unknown> {
  const few = Object.entries(input).slice(0, bytes / 4);
  const entries = few.map(([key, value]) => {
    const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
    const clipped = clip(text, bytes);
    return [key, clipped === text ? value : clipped];
  });
  return Object.fromEntries(entries);
}

function clip(text: string, bytes: number): string {
  return clipText(text, Math.ceil(bytes / 2), Math.floor(bytes / 2));
}

export const TEXT_NOTE = "\n[Text omitted here to fit the context window.]\n";

/** The first `head` and last `tail` UTF-8 bytes of `text` around a note, in whole characters. Never longer than `text`. */
export function clipText(text: string, head: number, tail: number): string {
  const room = head + tail + TEXT_NOTE.length;
  if (text.length <= room && Buffer.byteLength(text) <= room) return text;
  // No character takes less than a byte, so these slices hold all that is wanted.
  const start = Buffer.from(text.slice(0, head));
  const end = Buffer.from(text.slice(Math.max(0, text.length - tail)));
  let to = head;
  while (isContinuation(start[to])) to--;
  let from = end.length - tail;
  while (isContinuation(end[from])) from++;
  return start.toString("utf8", 0, to) + TEXT_NOTE + end.toString("utf8", from);
}

function isContinuation(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
