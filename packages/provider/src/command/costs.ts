import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { estimate } from "@pi-claude/context-budget";
import type { ToolDefinition } from "@pi-claude/wire-protocol";
import type { Parts } from "../request/answer.ts";
import { short } from "../words.ts";

/** pi's tools that stand in for MCP tools which a request leaves out. */
const LOOK_UPS = ["tool_search", "codemode"];

/** What each request carries before the conversation begins. */
export async function costs({ pi, carryOver, mcp, settings }: Parts, ctx: ExtensionContext): Promise<string> {
  await mcp.ready(ctx);
  const { instructions, skills } = await carryOver.inPrompt(ctx);
  const active = pi.getActiveTools();
  const isDeferred = settings.config.mcp.exposure !== "direct";
  const tools = pi
    .getAllTools()
    .filter(
      ({ name }) => active.includes(name) && (name.startsWith("mcp__") || (isDeferred && LOOK_UPS.includes(name))),
    )
    .map(({ name, description, parameters }) => ({ name, description, input_schema: { ...parameters } }));
  const tokens = {
    instructions: tokensOf(ctx, instructions),
    skills: tokensOf(ctx, skills),
    "MCP tools": tokensOf(ctx, "", tools),
  };
  return `${Object.entries(tokens)
    .map(([what, count]) => `${what} ${short(count)}`)
    .join(", ")} tokens a request`;
}

/** An estimate for the selected model, made as the context budget makes it. */
export function tokensOf(ctx: ExtensionContext, system: string, tools: ToolDefinition[] = []): number {
  return estimate({ model: ctx.model?.id ?? "", max_tokens: 1, messages: [], system, tools });
}
