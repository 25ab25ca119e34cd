// The parts of a Messages request, each in the form in which the CLI takes it.
import { contentBlocks, type MessagesRequest, type ThinkingConfig } from "@pi-claude/wire-protocol";
import { addedTools } from "../history/change-lines.ts";

export const MCP_SERVER = "pi";
export const TOOL_PREFIX = `mcp__${MCP_SERVER}__`;

/** As the in-process MCP server lists it. */
export interface ListedTool {
  name: string;
  description: string;
  inputSchema: object;
  _meta?: object;
}

export function promptOf({ system = [] }: MessagesRequest): string {
  return contentBlocks({ content: system })
    .flatMap((block) => (block.type === "text" ? block.text : []))
    .join("\n\n");
}

/** `alwaysLoad` keeps the CLI from hiding a tool behind its tool search. */
export function listTools({ tools = [], messages }: MessagesRequest, alwaysLoad = false): ListedTool[] {
  const added = messages.flatMap((message) => (message.role === "system" ? addedTools(contentBlocks(message)) : []));
  const listed = [...tools, ...added].map(({ name, description = "", input_schema }) => ({
    name: name.startsWith(TOOL_PREFIX) ? name.slice(TOOL_PREFIX.length) : name,
    description,
    inputSchema: input_schema,
    ...(alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  }));
  // As the CLI will, so that the order changes no digest.
  return listed.sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function thinkingArgs(thinking: ThinkingConfig = { type: "disabled" }): string[] {
  if (thinking.type === "disabled") return ["--thinking", "disabled"];
  const amount =
    thinking.type === "adaptive" ? ["--thinking", "adaptive"] : ["--max-thinking-tokens", `${thinking.budget_tokens}`];
  return [...amount, "--thinking-display", thinking.display ?? "summarized"];
}
