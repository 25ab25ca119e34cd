import type { Context, Model } from "@pi-claude/pi-stream";

const CHARS_PER_TOKEN = 3.4;
const IMAGE_CHARS = 6000;
/** With less room than this, the service's refusal is better than a reply that stops at once. */
const LEAST_ROOM = 4096;

/** The most output that fits in the window beside this context, by a rough count. Some servers refuse a larger cap. */
export function outputRoom(context: Context, { contextWindow, maxTokens }: Model): number {
  // This is how a caller that fits requests itself says so.
  if (contextWindow >= Number.MAX_SAFE_INTEGER) return maxTokens;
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
