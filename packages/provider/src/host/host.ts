import type { Context, Tool } from "@mariozechner/pi-ai";
// pi resolves this name to its own module on every host, but only for a static import.
import * as agent from "@mariozechner/pi-coding-agent";
import { ai } from "./pi-ai.ts";

export const { BorderedLoader } = agent;

/** What pi 1.10 has and 0.73 lacks. */
export const newerAi = ai as {
  getCurrentSystemPrompt?(messages: unknown[]): string;
  getCurrentTools?(messages: unknown[]): Tool[];
};

export const HOST_VERSION: string = agent.VERSION;

/** Whether pi tells when a run has ended for good, after its own retries and compaction. */
export const ANNOUNCES_SETTLING: boolean = newerAi.getCurrentTools !== undefined;

/** A key that pi takes for missing. pi 0.73 has no such form, and its `/login` goes by the stored login alone. */
export const ABSENT_API_KEY: string | undefined = newerAi.getCurrentTools ? "$PI_CLAUDE_SIGNED_OUT" : undefined;

export function agentDir(): string {
  return agent.getAgentDir();
}

export function promptOf(context: Context): string {
  return context.systemPrompt ?? newerAi.getCurrentSystemPrompt?.(context.messages) ?? "";
}

export function hasTools(context: Context): boolean {
  return (context.tools ?? newerAi.getCurrentTools?.(context.messages) ?? []).length > 0;
}

/** Breaks at words and counts columns as the TUI does, which stops at a row that is too wide. */
export function wrapText(text: string, width: number): string[] {
  return [...agent.truncateToVisualLines(text, Number.POSITIVE_INFINITY, width).visualLines];
}
