import {
  type ContentBlock,
  contentBlocks,
  type Message,
  type MessagesRequest,
  type ToolDefinition,
} from "@pi-claude/wire-protocol";
import type { ModelFacts } from "./models.ts";
import { isDeferred, isWebSearch } from "./offered-tools.ts";
import { nestedBlocks } from "./prompt.ts";
import { firstProblem } from "./refusal.ts";
import { imageProblem } from "./validate-image.ts";
import { pairingProblem, referenceProblem } from "./validate-references.ts";
import { schemaProblem, strictLimitsProblem } from "./validate-schema.ts";

const TOOL_NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const TOOL_ID = /^[a-zA-Z0-9_-]+$/;

const BLOCK_ROLES: Partial<Record<ContentBlock["type"], Message["role"]>> = {
  image: "user",
  tool_result: "user",
  thinking: "assistant",
  redacted_thinking: "assistant",
  tool_use: "assistant",
  tool_addition: "system",
  tool_removal: "system",
};

export function toolsProblem({ tools = [] }: MessagesRequest, facts: ModelFacts): string | undefined {
  if (new Set(tools.map(({ name }) => name)).size < tools.length) return "tools: Tool names must be unique.";
  if (tools.length > 0 && tools.every(isDeferred)) return "tools: At least one tool must have defer_loading=false.";
  return firstProblem("tools", tools, (tool) => definitionProblem(tool, facts));
}

export function messagesProblem(body: MessagesRequest, facts: ModelFacts): string | undefined {
  const { system, messages } = body;
  const last = messages.findLast(({ role }) => role !== "system");
  if (!last) return "messages: at least one message is required";
  if (last.role === "assistant") return "messages: the conversation must end with a user message";
  return (
    firstProblem("system", contentBlocks({ content: system || [] }), (block) => blockProblem(block, "system", facts)) ??
    firstProblem("messages", messages, (message) => messageProblem(message, facts)) ??
    pairingProblem(messages) ??
    placementProblem(messages) ??
    referenceProblem(body) ??
    strictLimitsProblem(body)
  );
}

/** A system message that says something stands between a user's turn and the reply to it. One of effort alone is free. */
function placementProblem(messages: Message[]): string | undefined {
  return firstProblem("messages", messages, ({ role, content }, index) => {
    if (role !== "system" || content.length === 0) return undefined;
    const before = messages.findLast((other, at) => at < index && other.role !== "system");
    const after = messages.find((other, at) => at > index && other.role !== "system");
    const endsInSearch = before && String(contentBlocks(before).at(-1)?.type) === "web_search_tool_result";
    if (before?.role !== "user" && !endsInSearch) {
      return ": role 'system' must follow a 'user' message or an 'assistant' message ending in a server tool result";
    }
    return after?.role === "user" ? ": role 'system' must precede an 'assistant' message or end the array" : undefined;
  });
}

function definitionProblem(tool: ToolDefinition, facts: ModelFacts): string | undefined {
  const { name, input_schema: schema } = tool;
  if (isDeferred(tool) && tool.cache_control) return ": Tools with defer_loading cannot use prompt caching.";
  if (isWebSearch(tool)) return searchProblem(tool);
  if (!schema) return ".input_schema: Field required";
  if (!TOOL_NAME.test(name)) return `.name: String should match pattern '${TOOL_NAME.source}'`;
  const problem = schemaProblem(tool, facts);
  return problem && `.input_schema${problem}`;
}

function searchProblem(tool: ToolDefinition): string | undefined {
  if (tool.name !== "web_search") return ".name: Input should be 'web_search'";
  const hasBothLists = "allowed_domains" in tool && "blocked_domains" in tool;
  return hasBothLists ? ": Cannot specify both allowed_domains and blocked_domains" : undefined;
}

function messageProblem(message: Message, facts: ModelFacts): string | undefined {
  const { role, content } = message;
  if (role !== "user" && role !== "assistant" && !(role === "system" && facts.takesSystemMessages)) {
    return `: Unexpected role "${role}"`;
  }
  if (content.length === 0) return message.output_config ? undefined : ": all messages must have non-empty content";
  return firstProblem(".content", contentBlocks(message), (block) => blockProblem(block, role, facts));
}

function blockProblem(block: ContentBlock, role: Message["role"], facts: ModelFacts): string | undefined {
  if ((BLOCK_ROLES[block.type] ?? role) !== role) return `: \`${block.type}\` blocks cannot be in a ${role} message`;
  switch (block.type) {
    case "text":
      return /\S/.test(block.text) ? undefined : ": text content blocks must be non-empty";
    case "image":
      return imageProblem(block);
    case "tool_use":
      if (!TOOL_ID.test(block.id)) return `.id: String should match pattern '${TOOL_ID.source}'`;
      return Array.isArray(block.input) || typeof block.input !== "object" || block.input === null
        ? ".input: Input should be a valid dictionary"
        : undefined;
    case "tool_result":
      if (block.is_error && nestedBlocks(block).some(({ type }) => type !== "text")) {
        return ": all content must be type `text` if `is_error` is true";
      }
      // A result given as a string may be blank; a text block inside one may not.
      return Array.isArray(block.content)
        ? firstProblem(".content", block.content, (inner) => blockProblem(inner, role, facts))
        : undefined;
    case "tool_addition":
      return block.tool.type === "tool_definition" ? definitionProblem(block.tool.definition, facts) : undefined;
    default:
      return undefined;
  }
}
