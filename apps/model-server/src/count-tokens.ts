import type { ContentBlock } from "@pi-claude/wire-protocol";
import { nestedBlocks, type Part } from "./prompt.ts";

/** About what a screenshot costs once the service has scaled it down. */
const IMAGE_TOKENS = 1600;

export function partTokens(part: Part, bytesPerToken: number): number {
  if (part.role === "config") return 0;
  if (part.role !== "tools") return blockTokens(part.value, bytesPerToken);
  const { name, description = "", input_schema = {} } = part.value;
  return textTokens(name + description + JSON.stringify(input_schema), bytesPerToken);
}

export function textTokens(text: string, bytesPerToken: number): number {
  return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** What the model reads in a block, without signatures, ids and image data. */
export function blockText(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "thinking":
      return block.thinking;
    case "tool_use":
      return `${block.name} ${JSON.stringify(block.input)}`;
    case "tool_result":
      return nestedBlocks(block).map(blockText).join("\n");
    case "tool_addition":
    case "tool_removal":
      return JSON.stringify(block.tool);
    default:
      return "";
  }
}

function blockTokens(block: ContentBlock, bytesPerToken: number): number {
  if (block.type === "image") return IMAGE_TOKENS;
  if (block.type === "tool_result") return sum(nestedBlocks(block).map((inner) => blockTokens(inner, bytesPerToken)));
  return textTokens(blockText(block), bytesPerToken);
}
