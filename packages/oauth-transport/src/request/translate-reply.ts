import type { AssistantMessage, AssistantMessageEvent, ToolCall, Usage } from "@mariozechner/pi-ai";
import { type DoneEvent, type Ending, finishReply, type PiModule, parseArguments } from "@pi-claude/pi-stream";
import type { ToolMap } from "@pi-claude/tool-mapping";

type Progress = Exclude<AssistantMessageEvent, { type: "done" | "error" }>;

export interface ReplyTranslator {
  /** A copy with pi's own tool names, since pi's stream goes on writing to its message. */
  message(wire: AssistantMessage): AssistantMessage;
  /** `partial` is the event's message, translated. */
  event(wire: Progress, partial: AssistantMessage): Progress;
  /** Takes a translated message. Throws unless it is safe to act on. */
  finish(message: AssistantMessage, ending: Omit<Ending, "broken">): DoneEvent;
}

export function createReplyTranslator(
  ai: PiModule,
  api: string,
  tools: ToolMap,
  correctUsage: (usage: Usage) => Usage,
): ReplyTranslator {
  const argumentText = new Map<number, string>();
  const wholeCalls = new Set<number>();

  const call = (block: ToolCall): ToolCall =>
    ({ ...block, ...tools.fromWire({ name: block.name, input: block.arguments ?? {} }) }) as ToolCall;

  return {
    message(wire) {
      const content = wire.content.map((block) => (block.type === "toolCall" ? call(block) : block));
      return { ...wire, api, content, usage: correctUsage(wire.usage) };
    },
    event(wire, partial) {
      if (wire.type === "toolcall_delta") {
        argumentText.set(wire.contentIndex, (argumentText.get(wire.contentIndex) ?? "") + wire.delta);
      }
      if (wire.type !== "toolcall_end") return { ...wire, partial };
      // pi completes broken JSON by guessing, and a tool would then write half a file.
      const json = argumentText.get(wire.contentIndex) ?? "";
      if (parseArguments(json, ai.parseJsonWithRepair)) wholeCalls.add(wire.contentIndex);
      return { ...wire, partial, toolCall: call(wire.toolCall) };
    },
    finish(message, { stopReason, explanation }) {
      const broken = message.content.filter((block, index) => block.type === "toolCall" && !wholeCalls.has(index));
      const stated = "rawStopReason" in message ? { ...message, rawStopReason: stopReason } : message;
      return finishReply(stated, { stopReason, explanation, broken: new Set(broken) });
    },
  };
}
