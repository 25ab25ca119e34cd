import type { ContextEvent, ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { ai } from "./pi-ai.ts";

type Messages = ContextEvent["messages"];

/**
 * Lets `change` replace the messages of each request. After a change in its `context` event, pi 1.10 moves all system
 * messages to the start, which costs the prompt cache. Its `context_with_system` leaves them where they are.
 */
export function onContext(
  pi: ExtensionAPI,
  change: (messages: Messages, ctx: ExtensionContext) => Messages | undefined,
): void {
  const event = "getCurrentTools" in ai ? "context_with_system" : "context";
  pi.on(event as "context", ({ messages }, ctx) => {
    const changed = change(messages, ctx);
    return changed && changed !== messages ? { messages: changed } : undefined;
  });
}
