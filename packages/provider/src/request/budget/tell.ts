import type { Fitted } from "@pi-claude/context-budget";
import type { Notices } from "../../session/notices.ts";
import { inBytes } from "../../words.ts";
import type { Conversation } from "./conversation.ts";

const notice = (what: string): string => `To fit Claude's limits, ${what}. Your session keeps everything.`;

export const SUMMARY_WAS_CUT = notice("the summary was made without the middle of the conversation");

/** Tells the user what requests leave out. It is said again only after requests have been whole in between. */
export function tellOmitted(notices: Notices, conversation: Conversation, { omitted }: Fitted): void {
  const parts = [
    omitted.messages > 0 && "older messages",
    omitted.toolResults > 0 && "some tool output",
    omitted.images > 0 && "older images",
    omitted.summaryText && "the middle of the text to summarise",
  ].filter((part) => part !== false);
  if (omitted.summaryText) conversation.toRetell.add(SUMMARY_WAS_CUT);
  if (parts.length === 0 || conversation.told.has("omitted")) return;
  conversation.told.add("omitted");
  notices.notify(notice(`requests leave out ${new Intl.ListFormat("en").format(parts)}`));
}

/** pi calls every such refusal "Prompt is too long", and a retry hides it altogether. Said once in a conversation. */
export function tellTooManyBytes(notices: Notices, conversation: Conversation, payload: unknown): void {
  if (conversation.told.has("bytes")) return;
  conversation.told.add("bytes");
  const size = inBytes(Buffer.byteLength(JSON.stringify(payload) ?? ""));
  const text =
    `The server refused a request of about ${size} as too large (HTTP 413). ` +
    "If that happens again, a gateway or proxy on the way may limit the size of requests.";
  conversation.toRetell.add(text);
  notices.notify(text);
}
