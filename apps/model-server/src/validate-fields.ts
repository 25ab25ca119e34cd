import { type ContentBlock, contentBlocks, type MessagesRequest, type ToolDefinition } from "@pi-claude/wire-protocol";
import { isWebSearch } from "./offered-tools.ts";
import { nestedBlocks } from "./prompt.ts";
import { firstProblem } from "./refusal.ts";

// The fields are those in the types of Anthropic's SDK, betas included.
// The pinned CLI also sends `scope` and `ownership_metadata`.

/** `thread` is left out: pi takes its refusal to mean that the server keeps no threads, and sends whole requests. */
const REQUEST =
  "model max_tokens messages system tools tool_choice thinking output_config output_format stream metadata " +
  "temperature top_p top_k stop_sequences cache_control compaction container context_management diagnostics " +
  "fallbacks fallback_credit_token inference_geo mcp_servers service_tier speed";

const TURN = "role content";
const SYSTEM_MESSAGE = `${TURN} output_config clear_at`;

const ANY_TOOL = "type name cache_control defer_loading strict allowed_callers";
const CUSTOM_TOOL = `${ANY_TOOL} description input_schema input_examples eager_input_streaming ownership_metadata`;
const SEARCH_TOOL = `${ANY_TOOL} allowed_domains blocked_domains max_uses user_location response_inclusion`;

const BLOCKS: Record<string, string> = {
  text: "text citations cache_control",
  image: "source transformations cache_control",
  document: "source title context citations cache_control",
  search_result: "source title content citations cache_control",
  thinking: "thinking signature",
  redacted_thinking: "data",
  tool_use: "id name input caller toolset_name cache_control",
  tool_result: "tool_use_id content is_error toolset_name cache_control",
  tool_reference: "tool_name cache_control",
  tool_addition: "tool cache_control",
  tool_removal: "tool cache_control",
  server_tool_use: "id name input caller cache_control",
  web_search_tool_result: "tool_use_id content caller cache_control",
  compaction: "content encrypted_content signature tool_changes cache_control",
  fallback: "from to trigger",
};

/** Objects that hold the same fields wherever they stand. */
const SETTINGS: Record<string, string> = {
  cache_control: "type ttl scope",
  thinking: "type budget_tokens display block_binding",
  output_config: "effort format task_budget",
  tool_choice: "type name disable_parallel_tool_use",
  metadata: "user_id",
  source: "type media_type data url file_id content",
  context_management: "edits",
};

/** The first field or type of block that the service does not know. */
export function fieldsProblem(body: MessagesRequest): string | undefined {
  return (
    extraField(body, REQUEST)?.slice(1) ??
    firstProblem("tools", body.tools ?? [], toolProblem) ??
    firstProblem("system", contentBlocks({ content: body.system || [] }), blockProblem) ??
    firstProblem(
      "messages",
      body.messages,
      (message) =>
        extraField(message, message.role === "system" ? SYSTEM_MESSAGE : TURN) ??
        firstProblem(".content", contentBlocks(message), blockProblem),
    )
  );
}

function toolProblem(tool: ToolDefinition): string | undefined {
  return extraField(tool, isWebSearch(tool) ? SEARCH_TOOL : CUSTOM_TOOL);
}

function blockProblem(block: ContentBlock): string | undefined {
  const fields = BLOCKS[block.type];
  if (!fields) return `: Input tag '${block.type}' found using 'type' does not match any of the expected tags`;
  const added = block.type === "tool_addition" && block.tool.type === "tool_definition" && block.tool.definition;
  return (
    extraField(block, `type ${fields}`) ??
    (added ? toolProblem(added) : firstProblem(".content", nestedBlocks(block), blockProblem))
  );
}

function extraField(holder: object, fields: string): string | undefined {
  const known = fields.split(" ");
  for (const [key, value] of Object.entries(holder)) {
    if (value === undefined) continue;
    if (!known.includes(key)) return `.${key}: Extra inputs are not permitted`;
    const inner = SETTINGS[key];
    const problem = inner && value && typeof value === "object" && extraField(value, inner);
    if (problem) return `.${key}${problem}`;
  }
  return undefined;
}
