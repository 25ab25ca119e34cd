// What keeps the service from refusing a request that pi has built.
import type { Context, Model } from "@pi-claude/pi-stream";
import { contentBlocks, type Message, type MessagesRequest, modelTraits } from "@pi-claude/wire-protocol";

const DROP_UNBOUND = { block_binding: { prefix_mismatch_behavior: "drop_block" } };
const CHARS_PER_TOKEN = 3.4;
const IMAGE_CHARS = 6000;
/** With less room than this, the service's refusal is better than a reply that stops at once. */
const LEAST_ROOM = 4096;

/**
 * The newest models refuse thinking whose prefix has changed, as it has after every compaction, unless they are told
 * to drop it. Changes `request` so that it is not refused, and returns the betas that it then needs.
 */
export function bindThinking(request: MessagesRequest, model: Model): string[] {
  const { id, bindsThinking } = modelTraits(model);
  const { thinking } = request;
  if (!bindsThinking) return [];
  if (!thinking || thinking.type === "disabled") request.messages = request.messages.flatMap(withoutThinking);
  // Behind an id that names no model may be an older one, which would refuse the field.
  if (id === undefined || thinking?.type !== "adaptive") return [];
  request.thinking = { ...DROP_UNBOUND, ...thinking };
  return ["thinking-binding-controls-2026-08-01"];
}

/** Without a `thinking` field, or with thinking off, there is no place for the instruction to drop it. */
function withoutThinking(message: Message): Message[] {
  if (message.role !== "assistant") return [message];
  const content = contentBlocks(message).filter(({ type }) => !type.endsWith("thinking"));
  return content.length > 0 ? [{ ...message, content }] : [];
}

/** A system message must come before a reply, or last. Where its reply was left out, it moves on to the next. */
export function inServiceOrder(messages: Message[]): Message[] {
  const ordered: Message[] = [];
  const held: Message[] = [];
  for (const message of messages) {
    if (message.role === "assistant") ordered.push(...held.splice(0));
    (message.role === "system" ? held : ordered).push(message);
  }
  return [...ordered, ...held];
}

/** The most output that fits in the window beside this context, by a rough count. Some servers refuse a larger cap. */
export function outputRoom(context: Context, { contextWindow, maxTokens }: Model): number {
  const contents = context.messages.map((message) => (message.role === "system" ? message : message.content));
  const room = contextWindow - charsIn([context.systemPrompt, context.tools, contents]) / CHARS_PER_TOKEN;
  return Math.min(maxTokens, Math.max(Math.floor(room) - LEAST_ROOM, LEAST_ROOM));
}

function charsIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  const { type, thinking } = value as { type?: unknown; thinking?: unknown };
  if (type === "image") return IMAGE_CHARS;
  if (type === "thinking") return charsIn(thinking);
  return Object.values(value).reduce((sum: number, part) => sum + charsIn(part), 0);
}
