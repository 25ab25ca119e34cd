// Stored conversations are cached in this form, and their thinking is bound to it, down to the order of fields.
// It is pi's own, apart from tool results, changes of tools, and a user's turn where the CLI needs one.
import type { AssistantMessage, ToolResultMessage } from "@mariozechner/pi-ai";
import type { Translation } from "@pi-claude/pi-stream";
import {
  type ContentBlock,
  contentBlocks,
  type ImageBlock,
  type Message,
  type MessagesRequest,
  type TextBlock,
  type ToolResultBlock,
} from "@pi-claude/wire-protocol";
import type { PromptMode } from "../settings.ts";

interface Shaped {
  request: MessagesRequest;
  /** Each reply in the request, and pi's message for it. */
  replies: { content: ContentBlock[]; stored: AssistantMessage }[];
  /** The names of the tools that are defined in mid-conversation. */
  addedTools: Set<string>;
}

export function inCachedForm(built: MessagesRequest, { context, tools }: Translation, mode: PromptMode): Shaped {
  const { model, max_tokens, thinking, output_config, system = [] } = built;
  // Not those for which a built-in of the CLI's stands in, nor pi's placeholder for later tools.
  const listed = (built.tools ?? []).filter(({ name }) => tools.definitions.some((tool) => tool.name === name));
  const stored = context.messages.filter((message) => message.role === "assistant");
  const results = new Map(
    context.messages.flatMap((one) => (one.role === "toolResult" ? [[one.toolCallId, one]] : [])),
  );
  const messages: Message[] = [];
  const replies: Shaped["replies"] = [];
  const addedTools = new Set<string>();

  /** A conversation must open and end with the user, and a reply of another provider can follow a reply. */
  function ensureUserTurn(): void {
    if ((messages.at(-1)?.role ?? "assistant") === "assistant") messages.push(userTurn([text("[No message]")]));
  }

  /** The CLI keeps each definition, so a tool that comes back is only named. */
  function change(block: ContentBlock): ContentBlock[] {
    if (block.type === "text") return mode === "claude" || !block.text.trim() ? [] : [block];
    if (block.type !== "tool_addition" || block.tool.type !== "tool_definition") return [block];
    const { name } = block.tool.definition;
    const isKnown = addedTools.has(name) || listed.some((tool) => tool.name === name);
    if (!isKnown) addedTools.add(name);
    return [isKnown ? { type: "tool_addition", tool: { type: "tool_reference", name } } : block];
  }

  for (const message of built.messages) {
    const { role } = message;
    const content = role === "system" ? contentBlocks(message).flatMap(change) : contentBlocks(message);
    if (role !== "user") ensureUserTurn();
    if (role === "assistant") replies.push({ content, stored: stored[replies.length] as AssistantMessage });
    if (content[0]?.type === "tool_result") messages.push(...resultTurns(replies.at(-1)?.content ?? [], results));
    else if (content.length > 0) messages.push({ role, content });
  }
  ensureUserTurn();
  const request = { model, max_tokens, thinking, output_config, system, tools: listed, messages, stream: true };
  return { request, replies, addedTools };
}

/** The results of a reply's calls, in the order of the calls. Each keeps its blocks apart, which pi would join. */
function resultTurns(reply: ContentBlock[], results: Map<string, ToolResultMessage>): Message[] {
  const images: Message[] = [];
  const answers = reply.flatMap((call): ToolResultBlock[] => {
    if (call.type !== "tool_use") return [];
    const { content, isError } = results.get(call.id) ?? { content: [text("No result provided")], isError: true };
    const blocks = content.map(toBlock);
    const result = { type: "tool_result", tool_use_id: call.id } as const;
    if (!isError) return [{ ...result, content: blocks.length > 0 ? blocks : "(no output)" }];
    // The service takes only text in an error, so its images follow the results.
    const shown = blocks.filter(({ type }) => type === "image");
    if (shown.length > 0) images.push(userTurn([text(`[Images from the error of call ${call.id}]`), ...shown]));
    const words = blocks.map((block) => (block.type === "text" ? block.text : "[An image]")).join("\n");
    return [{ ...result, content: words || "The tool failed.", is_error: true }];
  });
  return [userTurn(answers), ...images];
}

function toBlock(block: ToolResultMessage["content"][number]): TextBlock | ImageBlock {
  if (block.type === "text") return text(block.text);
  return { type: "image", source: { type: "base64", media_type: block.mimeType, data: block.data } };
}

function text(value: string): TextBlock {
  return { type: "text", text: value };
}

function userTurn(content: ContentBlock[]): Message {
  return { role: "user", content };
}
