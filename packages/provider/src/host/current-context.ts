import type { Context } from "@mariozechner/pi-ai";
// pi resolves this name to its own module on both hosts, but only for a static import.
import * as agent from "@mariozechner/pi-coding-agent";
import { withoutBlocked } from "@pi-claude/pi-stream";
import { newerAi } from "./host.ts";

/** The conversation as pi would send it now, under this system prompt. */
export function currentContext(pi: agent.ExtensionAPI, ctx: agent.ExtensionContext, systemPrompt: string): Context {
  const { sessionManager } = ctx;
  const { messages } = agent.buildSessionContext(sessionManager.getEntries(), sessionManager.getLeafId());
  const recorded = agent.convertToLlm(withoutBlocked(messages));
  const active = pi.getActiveTools();
  // pi 1.10 records each change of the prompt and tools, and the transport may send them at their place.
  const declared = newerAi.getCurrentTools?.(recorded).map(({ name }) => name);
  const sameTools = declared?.length === active.length && declared.every((name) => active.includes(name));
  if (sameTools && newerAi.getCurrentSystemPrompt?.(recorded) === systemPrompt) return { messages: recorded };
  return {
    systemPrompt,
    tools: pi.getAllTools().filter(({ name }) => active.includes(name)),
    messages: recorded.filter(({ role }) => (role as string) !== "system"),
  };
}
