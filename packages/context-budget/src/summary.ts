import { contentBlocks, type Message, type MessagesRequest } from "@pi-claude/wire-protocol";
import type { Scale } from "./estimate.ts";
import { clipText, TEXT_NOTE } from "./shorten.ts";

/**
 * Whether pi is asking for a compaction or branch summary. Both hosts open its system prompt with the same words.
 * @internal
 */
export function isSummaryRequest({ system = [], tools = [], messages }: MessagesRequest): boolean {
  return (
    tools.length === 0 &&
    opensWith(system, "You are a context summarization assistant.") &&
    messages.filter(({ role }) => role !== "system").length === 1
  );
}

/** Whether this is what pi puts in place of compacted history. */
export function isCompactionSummary({ content }: Message): boolean {
  return opensWith(content, "The conversation history before this point was compacted");
}

/** Takes the middle out of the longest text, so that the messages come to `tokens`. */
export function shrinkSummary(messages: Message[], tokens: number, scale: Scale): Message[] {
  const texts = messages.flatMap(contentBlocks).filter((block) => block.type === "text");
  const [longest] = texts.sort((a, b) => b.text.length - a.text.length);
  if (!longest) return messages;
  const others = scale.messages(messages) - scale.block(longest);
  const bytes = Math.max(0, Math.floor(tokens - others) * scale.bytesPerToken - TEXT_NOTE.length);
  const closing = closingBytes(longest.text);
  // A previous summary can outgrow the window by itself. The instructions come after it, so they still survive.
  const tail = Math.ceil(closing <= bytes ? (bytes + closing) / 2 : bytes * 0.75);
  const text = clipText(longest.text, bytes - tail, tail);
  return messages.map((message) => ({
    ...message,
    content: contentBlocks(message).map((block) =>
      block.type === "text" && block.text === longest.text ? { ...block, text } : block,
    ),
  }));
}

/** The size of what follows the transcript: a previous summary, and the instructions. */
function closingBytes(text: string): number {
  const at = text.lastIndexOf(text.startsWith("# Conversation") ? "\n# Instructions\n" : "\n</conversation>\n");
  return at < 0 ? 0 : Buffer.byteLength(text.slice(at));
}

function opensWith(content: Message["content"], words: string): boolean {
  const [first] = contentBlocks({ content });
  return first?.type === "text" && first.text.startsWith(words);
}
