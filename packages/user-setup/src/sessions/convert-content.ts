import type { ImageContent, TextContent } from "@mariozechner/pi-ai";
import { type Block, blocksOf } from "./lines.ts";

const REMINDER = { start: "<system-reminder>", end: "</system-reminder>" };

/** What a user or a tool said, in pi's form, without the reminders that Claude Code added. */
export function convertContent(content: string | Block[] | undefined): (TextContent | ImageContent)[] {
  return blocksOf(content).flatMap(({ type, text: given, source }): (TextContent | ImageContent)[] => {
    if (type === "image" && source?.data && source.media_type) {
      return [{ type: "image", data: source.data, mimeType: source.media_type }];
    }
    if (type === "image" || type === "document") return [{ type: "text", text: `[The ${type} was not imported]` }];
    const text = type === "text" && typeof given === "string" ? withoutReminders(given) : "";
    return text.trim() ? [{ type: "text", text }] : [];
  });
}

export function textOf(content: (TextContent | ImageContent)[]): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}

/** Claude Code puts them at the end. One in the middle belongs to the text, such as a file that was read. */
function withoutReminders(given: string): string {
  let text = given;
  while (text.trimEnd().endsWith(REMINDER.end) && text.includes(REMINDER.start)) {
    text = text.slice(0, text.lastIndexOf(REMINDER.start)).trimEnd();
  }
  return text;
}
