import type { Context } from "@mariozechner/pi-ai";
import * as agent from "@mariozechner/pi-coding-agent";
import { withoutBlocked } from "@pi-claude/pi-stream";
import type { CarryOver } from "@pi-claude/user-setup";
import { IS_OLD_PI, newerAi } from "./host.ts";
import { withoutMarks } from "./take-up.ts";

type Messages = agent.ContextEvent["messages"];

export function promptOf(context: Context): string {
  return context.systemPrompt ?? newerAi.getCurrentSystemPrompt?.(context.messages) ?? "";
}

export function hasTools(context: Context): boolean {
  return (context.tools ?? newerAi.getCurrentTools?.(context.messages) ?? []).length > 0;
}

/** The conversation as pi would send it now, under this system prompt. */
export function currentContext(pi: agent.ExtensionAPI, ctx: agent.ExtensionContext, systemPrompt: string): Context {
  const { sessionManager } = ctx;
  const { messages } = agent.buildSessionContext(sessionManager.getEntries(), sessionManager.getLeafId());
  const recorded = agent.convertToLlm(withoutMarks(withoutBlocked(messages)));
  const active = pi.getActiveTools();
  // pi records each change of the prompt and tools, and the transport may send them at their place.
  const declared = newerAi.getCurrentTools?.(recorded).map(({ name }) => name);
  const sameTools = declared?.length === active.length && declared.every((name) => active.includes(name));
  if (sameTools && newerAi.getCurrentSystemPrompt?.(recorded) === systemPrompt) return { messages: recorded };
  return {
    systemPrompt,
    tools: pi.getAllTools().filter(({ name }) => active.includes(name)),
    messages: recorded.filter(({ role }) => (role as string) !== "system"),
  };
}

/** pi 0.73 lets no extension add to the prompt of a run that was not prompted, such as that of `/claude wait`. */
export async function withInstructions(
  context: Context,
  ctx: agent.ExtensionContext | undefined,
  carryOver: CarryOver,
): Promise<Context> {
  if (!ctx || carryOver.hasAddedToPrompt() || context.systemPrompt !== ctx.getSystemPrompt()) return context;
  return { ...context, systemPrompt: await carryOver.completePrompt(context.systemPrompt, ctx) };
}

/**
 * Lets `change` replace the messages of each request. After a change in its `context` event, pi moves all system
 * messages to the start, which costs the prompt cache. `context_with_system`, which pi 0.73 lacks, leaves them in place.
 */
export function onContext(
  pi: agent.ExtensionAPI,
  change: (messages: Messages, ctx: agent.ExtensionContext) => Messages | undefined,
): void {
  const event = IS_OLD_PI ? "context" : "context_with_system";
  pi.on(event as "context", ({ messages }, ctx) => {
    const changed = change(messages, ctx);
    return changed && changed !== messages ? { messages: changed } : undefined;
  });
}
