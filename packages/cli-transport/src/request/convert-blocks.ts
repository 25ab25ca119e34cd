import type * as pi from "@mariozechner/pi-ai";
import { sendableImage } from "@pi-claude/pi-stream";
import type { ContentBlock, ImageBlock, TextBlock } from "@pi-claude/wire-protocol";
import type { Model } from "../pi-types.ts";

/** The service refuses blank text and lone surrogates. */
export function textBlocks(text: string | undefined): TextBlock[] {
  return text?.trim() ? [{ type: "text", text: text.toWellFormed() }] : [];
}

export function inputBlocks(content: pi.UserMessage["content"] | undefined, model: Model): (TextBlock | ImageBlock)[] {
  if (typeof content === "string") return textBlocks(content);
  return (content ?? []).flatMap((block): (TextBlock | ImageBlock)[] => {
    if (block.type !== "image") return textBlocks(block.text);
    if (!model.input.includes("image")) return textBlocks("[An image, which this model cannot view]");
    const image = sendableImage(block);
    if (image.type === "text") return textBlocks(image.text);
    return [{ type: "image", source: { type: "base64", media_type: image.mimeType, data: image.data } }];
  });
}

/**
 * A signature holds only for the model and the connection that made it, so other thinking is left out. The model's own
 * unsigned thinking, as some gateways give it, goes back as text. pi's own provider does the same.
 */
export function thinkingBlocks(block: pi.ThinkingContent, message: pi.AssistantMessage, model: Model): ContentBlock[] {
  const isOurs = message.provider === model.provider && message.api === model.api && message.model === model.id;
  if (!isOurs) return [];
  const signature = block.thinkingSignature?.trim();
  if (!signature) return block.redacted ? [] : textBlocks(block.thinking);
  if (block.redacted) return [{ type: "redacted_thinking", data: signature }];
  return [{ type: "thinking", thinking: block.thinking.toWellFormed(), signature }];
}

/** Call arguments with lone surrogates replaced. The same object, in the usual case that it has none. */
export function wellFormed<T>(value: T): T {
  if (typeof value === "string") return value.toWellFormed() as T;
  if (typeof value !== "object" || value === null) return value;
  const before = Object.entries(value);
  const after = before.map(([key, item]) => [key.toWellFormed(), wellFormed(item)] as const);
  if (after.every(([key, item], at) => key === before[at]?.[0] && item === before[at]?.[1])) return value;
  return (Array.isArray(value) ? after.map(([, item]) => item) : Object.fromEntries(after)) as T;
}
