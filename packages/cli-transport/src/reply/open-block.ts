import type * as pi from "@mariozechner/pi-ai";
import { parseArguments } from "@pi-claude/pi-stream";
import type { ToolMap } from "@pi-claude/tool-mapping";
import type { ContentBlock, Delta, ToolUseBlock } from "@pi-claude/wire-protocol";
import type { PiModule } from "../pi-types.ts";

/** A block of the reply while it streams. */
export interface OpenBlock {
  kind: "text" | "thinking" | "toolcall";
  /** pi's form of it, which is kept up to date. */
  block: pi.AssistantMessage["content"][number];
  /** Returns the text to show for the delta, if any. */
  add(delta: Delta): string | undefined;
  /** Whether the block is whole. */
  close(): boolean;
}

/** `undefined` for a kind of block that pi has no form for. */
export function openBlock(start: ContentBlock, ai: PiModule, tools: ToolMap): OpenBlock | undefined {
  switch (start.type) {
    case "text":
      return openText();
    case "thinking":
      return openThinking({ type: "thinking", thinking: "", thinkingSignature: start.signature ?? "" });
    case "redacted_thinking":
      return openThinking({
        type: "thinking",
        thinking: "[Reasoning redacted]",
        thinkingSignature: start.data,
        redacted: true,
      });
    case "tool_use":
      return openCall(start, ai, tools);
    default:
      return undefined;
  }
}

/** The text that a gateway has put into a block's first event, as the delta that the service would have sent. */
export function firstDelta(start: ContentBlock): Delta | undefined {
  if (start.type === "text" && start.text) return { type: "text_delta", text: start.text };
  if (start.type === "thinking" && start.thinking) return { type: "thinking_delta", thinking: start.thinking };
  return undefined;
}

function openText(): OpenBlock {
  const block: pi.TextContent = { type: "text", text: "" };
  function add(delta: Delta): string | undefined {
    if (delta.type !== "text_delta") return undefined;
    block.text += delta.text;
    return delta.text;
  }
  return { kind: "text", block, add, close: () => true };
}

function openThinking(block: pi.ThinkingContent): OpenBlock {
  function add(delta: Delta): string | undefined {
    if (delta.type === "signature_delta") block.thinkingSignature += delta.signature;
    if (delta.type !== "thinking_delta") return undefined;
    block.thinking += delta.thinking;
    return delta.thinking;
  }
  return { kind: "thinking", block, add, close: () => true };
}

function openCall({ id, name, input: given }: ToolUseBlock, ai: PiModule, tools: ToolMap): OpenBlock {
  const block: pi.ToolCall = { type: "toolCall", id, name: tools.fromWire({ name, input: {} }).name, arguments: {} };
  let json = "";
  let parsedLength = 0;

  function parse(parser: (json: string) => unknown): boolean {
    // Some gateways give all of the arguments in the first event.
    const input = parseArguments(json.trim() || JSON.stringify(given ?? {}), parser);
    if (input) Object.assign(block, tools.fromWire({ name, input }));
    return input !== undefined;
  }

  function add(delta: Delta): string | undefined {
    if (delta.type !== "input_json_delta") return undefined;
    json += delta.partial_json;
    // Parsing the whole text at every delta would take quadratic time on a large file.
    if (json.length - parsedLength > parsedLength / 64) {
      parsedLength = json.length;
      parse(ai.parseStreamingJson);
    }
    return delta.partial_json;
  }

  return { kind: "toolcall", block, add, close: () => parse(ai.parseJsonWithRepair) };
}
