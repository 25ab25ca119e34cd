import { contentBlocks, type MessagesRequest, type ToolDefinition } from "@pi-claude/wire-protocol";

/** The tools that the model can call at the end of a request, after any changes in `system` messages. */
export function offeredTools(body: MessagesRequest): ToolDefinition[] {
  const declared = new Map(body.tools?.map((tool) => [tool.name, tool]));
  const offered = new Map([...declared].filter(([, tool]) => !isDeferred(tool)));
  for (const block of body.messages.filter(({ role }) => role === "system").flatMap(contentBlocks)) {
    if (block.type !== "tool_addition" && block.type !== "tool_removal") continue;
    const tool = block.tool.type === "tool_definition" ? block.tool.definition : declared.get(block.tool.name);
    if (!tool) continue;
    declared.set(tool.name, tool);
    if (block.type === "tool_addition") offered.set(tool.name, tool);
    else offered.delete(tool.name);
  }
  return [...offered.values()];
}

/** The model does not see a deferred tool until a `tool_addition` block names it. */
export function isDeferred(tool: ToolDefinition): boolean {
  return "defer_loading" in tool && tool.defer_loading === true;
}

/** The service's own search, which has a dated type in place of a schema. */
export function isWebSearch(tool: ToolDefinition): boolean {
  return "type" in tool && /^web_search_\d{8}$/.test(String(tool.type));
}
