import { createHash } from "node:crypto";
import {
  type CacheControl,
  type ContentBlock,
  contentBlocks,
  type MessagesRequest,
  type ToolDefinition,
} from "@pi-claude/wire-protocol";
import { isDeferred } from "./offered-tools.ts";

/** One step of the prompt, in the order that the service reads it: tools, system, messages. */
export type Part = { path: string } & (
  | { role: "tools"; value: ToolDefinition }
  | { role: "prompt" | "user" | "assistant" | "system"; value: ContentBlock }
  | { role: "config"; value: object }
);

/**
 * Message boundaries leave no trace, since the service joins neighbouring messages of one role.
 * A deferred tool is no part of the prompt until the place where a `tool_addition` block names it.
 */
export function promptParts(body: MessagesRequest): Part[] {
  const tools = body.tools ?? [];
  const parts = tools.flatMap((value, index): Part[] =>
    isDeferred(value) ? [] : [{ role: "tools", path: `tools.${index}`, value }],
  );
  const system = contentBlocks({ content: body.system || [] });
  system.forEach((value, index) => {
    if (index > 0 || !opensWithAttribution(system)) parts.push({ role: "prompt", path: `system.${index}`, value });
  });
  body.messages.forEach((message, at) => {
    if (message.output_config) {
      parts.push({ role: "config", path: `messages.${at}.output_config`, value: message.output_config });
    }
    contentBlocks(message).forEach((value, index) => {
      parts.push({ role: message.role, path: `messages.${at}.content.${index}`, value: withDefinition(value, tools) });
    });
  });
  return parts;
}

/** Equal for two parts that the model would read alike. */
export function partKey(part: Part): string {
  return `${part.role} ${JSON.stringify(canonical(part.value))}`;
}

/** Entry `n` identifies the first `n` parts. */
export function prefixDigests(parts: Part[]): string[] {
  let digest = "";
  const digests = parts.map((part) => {
    digest = createHash("sha1").update(digest).update(partKey(part)).digest("base64");
    return digest;
  });
  return ["", ...digests];
}

/** The blocks of a tool result; nothing for another block. */
export function nestedBlocks(block: ContentBlock): ContentBlock[] {
  return block.type === "tool_result" ? contentBlocks({ content: block.content || [] }) : [];
}

export function cacheMarkers(part: Part): CacheControl[] {
  const holders = part.role === "user" ? [...nestedBlocks(part.value), part.value] : [part.value];
  return holders.flatMap((holder) => (holder as { cache_control?: CacheControl }).cache_control ?? []);
}

function withDefinition(block: ContentBlock, tools: ToolDefinition[]): ContentBlock {
  if (block.type !== "tool_addition" || block.tool.type !== "tool_reference") return block;
  const { name } = block.tool;
  const definition = tools.find((tool) => tool.name === name && isDeferred(tool));
  return definition ? { ...block, tool: { type: "tool_definition", definition } } : block;
}

/** The CLI's attribution is known by its shape alone: one unmarked line ahead of other system blocks. */
function opensWithAttribution([first, second]: ContentBlock[]): boolean {
  return second !== undefined && first?.type === "text" && !first.cache_control && !first.text.includes("\n");
}

/** The order of a block's own fields means nothing. Inside a schema or a tool's input it does. */
function canonical(value: object): object {
  const { cache_control: _marker, ...fields } = value as Record<string, unknown>;
  if (fields.type === "tool_result") {
    fields.content = nestedBlocks(value as ContentBlock).map(canonical);
    fields.is_error ||= undefined;
  }
  return Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1)));
}
