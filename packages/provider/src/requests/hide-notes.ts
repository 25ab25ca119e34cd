import type { AssistantMessage, Context } from "@mariozechner/pi-ai";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { onContext } from "../host/on-context.ts";
import { PROVIDER } from "../names.ts";

type Reply = AssistantMessage & { claudeNotes?: unknown };

/**
 * Takes the CLI's notes out of the messages that pi hands to another provider, some of which post them whole.
 * Returns a function that puts them back, since a virtual model may turn out to be routed to us.
 */
export function hideNotes(pi: ExtensionAPI): (context: Context) => Context {
  const hidden = new Map<string, unknown>();
  const keyOf = ({ timestamp, responseId }: Reply): string => `${timestamp} ${responseId}`;

  onContext(pi, (messages, ctx) => {
    hidden.clear();
    if (ctx.model?.provider === PROVIDER) return undefined;
    const plain = messages.map((message) => {
      if (!("claudeNotes" in message)) return message;
      const { claudeNotes, ...rest } = message as Reply;
      hidden.set(keyOf(rest), claudeNotes);
      return rest;
    });
    return hidden.size > 0 ? plain : undefined;
  });

  return (context) => {
    if (hidden.size === 0) return context;
    const messages = context.messages.map((message) => {
      const claudeNotes = message.role === "assistant" && hidden.get(keyOf(message));
      return claudeNotes ? { ...message, claudeNotes } : message;
    });
    return { ...context, messages };
  };
}
