import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { estimate } from "@pi-claude/context-budget";
import type { ToolDefinition } from "@pi-claude/wire-protocol";

/** An estimate for the selected model, made as the context budget makes it. */
export function tokensOf(ctx: ExtensionContext, system: string, tools: ToolDefinition[] = []): number {
  return estimate({ model: ctx.model?.id ?? "", max_tokens: 1, messages: [], system, tools });
}
