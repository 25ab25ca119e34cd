import type { AssistantMessage, Tool, ToolResultMessage, UserMessage } from "@mariozechner/pi-ai";
import { type Context, type Message, type Model, sendableImage } from "@pi-claude/pi-stream";
import { createIdMap, createToolMap, type ToolMap } from "@pi-claude/tool-mapping";
import type { MessagesRequest, ToolDefinition } from "@pi-claude/wire-protocol";
import type { OldPi } from "./old-pi.ts";
import { ANTHROPIC_API } from "./setup.ts";

export interface Translation {
  /** A copy for pi's converter, with wire names and ids. */
  context: Context;
  tools: ToolMap;
  /** Puts back into the converter's payload what it would have lost. */
  restore(payload: MessagesRequest): void;
}

export function translateContext(context: Context, model: Model, oldPi: OldPi): Translation {
  // Withdrawn tools count too, so that withdrawing one changes nothing earlier in the request.
  const declared = context.messages.flatMap((message) => (message.role === "system" && message.toolsAdded) || []);
  const tools = createToolMap([...(context.tools ?? []), ...declared]);
  const ids = createIdMap();
  const refusals = new Map<string, string>();
  const schemas = new Set<unknown>();

  /** The converter drops root keywords but leaves `properties` alone, so the whole schema travels there. */
  function declare(list: Tool[] | undefined): Tool[] | undefined {
    if (!list) return undefined;
    return createToolMap(list).definitions.map(({ name, description = "", input_schema }) => {
      schemas.add(input_schema);
      return { name, description, parameters: { properties: input_schema } };
    });
  }

  function assistant(message: AssistantMessage): AssistantMessage {
    // pi leaves these out, so their calls must not use up ids.
    if (message.stopReason === "error" || message.stopReason === "aborted") return message;
    const content = (message.content ?? []).map((block) => {
      if (block.type === "toolCall") {
        const id = ids.call(block.id);
        const { name, input, refusal } = tools.toWire(block);
        if (refusal !== undefined) refusals.set(id, refusal);
        // Copies of a long history would keep the garbage collector busy.
        const same = id === block.id && name === block.name && input === block.arguments;
        return same ? block : { ...block, id, name, arguments: input as typeof block.arguments };
      }
      return block.type === "thinking" ? oldPi.keepThinking(block, message) : block;
    });
    return { ...message, content, api: message.api === model.api ? ANTHROPIC_API : message.api };
  }

  function result(message: ToolResultMessage): ToolResultMessage {
    const toolCallId = ids.result(message.toolCallId);
    const text = refusals.get(toolCallId);
    if (text !== undefined && message.isError) return { ...message, toolCallId, content: [{ type: "text", text }] };
    return toolCallId === message.toolCallId ? message : { ...message, toolCallId };
  }

  function translate(message: Message): Message {
    if (message.role === "assistant") return assistant(message);
    if (message.role === "toolResult") return withSendableImages(result(message));
    if (message.role !== "system") return withSendableImages(message);
    const toolsRemoved = message.toolsRemoved?.map(({ name }) => ({ name: tools.wireName(name) }));
    return { ...message, toolsAdded: declare(message.toolsAdded), toolsRemoved };
  }

  function restoreSchema(definition: ToolDefinition): void {
    const { properties } = definition.input_schema;
    if (schemas.has(properties)) definition.input_schema = properties as ToolDefinition["input_schema"];
  }

  function restore(payload: MessagesRequest): void {
    payload.tools?.forEach(restoreSchema);
    for (const { content } of payload.messages) {
      for (const block of typeof content === "string" ? [] : content) {
        if (block.type === "tool_addition" && block.tool.type === "tool_definition")
          restoreSchema(block.tool.definition);
      }
    }
  }

  return {
    context: { ...context, tools: declare(context.tools), messages: context.messages.map(translate) },
    tools,
    restore,
  };
}

function withSendableImages<T extends UserMessage | ToolResultMessage>(message: T): T {
  const { content } = message;
  if (!Array.isArray(content) || !content.some(({ type }) => type === "image")) return message;
  return { ...message, content: content.map((block) => (block.type === "image" ? sendableImage(block) : block)) };
}
