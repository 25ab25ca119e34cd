import type { AssistantMessage, Message, ToolCall, ToolResultMessage } from "@mariozechner/pi-ai";
import { noUsage } from "@pi-claude/pi-stream";
import type { ToolMap } from "@pi-claude/tool-mapping";
import { textOf } from "../files/text.ts";
import { type Block, blocksOf, convertContent, type Line, SUMMARY_OPENING } from "./line.ts";
import type { Result, Transcript } from "./read-session.ts";
import { commandIn, withoutReminders, wordsOf } from "./user-words.ts";

/** One entry of the pi session to be. */
export type Step =
  | { type: "message"; message: Message }
  /** `firstKept` is the oldest message that the model still sees after the summary. */
  | { type: "compaction"; summary: string; tokensBefore: number; firstKept?: Message };

/** A call of Claude Code's becomes a call of pi's tool where that can say the same. */
export function convertSession({ branch, results }: Transcript, fromWire: ToolMap["fromWire"]): Step[] {
  const steps: Step[] = [];
  /** For each line, the first message that begins at it or after it. */
  const byLine = new Map<string | undefined, Message>();
  const unplaced: Line[] = [];
  /** Claude Code writes each block of a reply on a line of its own. */
  let reply: { id?: string; message: AssistantMessage } | undefined;
  let boundary: Line | undefined;
  let afterCommand = false;

  function add(message: Message): void {
    steps.push({ type: "message", message });
  }

  function place(message: Message): void {
    for (const { uuid } of unplaced.splice(0)) byLine.set(uuid, message);
  }

  function addReplyBlocks(line: Line): void {
    const content = blocksOf(line.message?.content).flatMap((block) => replyContent(block, line, fromWire));
    if (!reply?.id || reply.id !== line.message?.id) {
      reply = { id: line.message?.id, message: emptyReply(line) };
      add(reply.message);
    }
    reply.message.content.push(...content);
    place(reply.message);
    for (const call of content.filter((block) => block.type === "toolCall")) {
      reply.message.stopReason = "toolUse";
      // A skill's text may have come while the reply was still streaming. All results go ahead of it.
      const message = resultOf(call, results.get(call.id), reply.message.timestamp);
      const last = steps.findLastIndex((step) => step.type === "message" && step.message.role !== "user");
      steps.splice(last + 1, 0, { type: "message", message });
    }
  }

  function addUserText(line: Line): void {
    const content = wordsOf(line, afterCommand);
    afterCommand = commandIn(line) !== undefined;
    if (content.length === 0) return;
    const message: Message = { role: "user", content, timestamp: timeOf(line) };
    add(message);
    place(message);
  }

  function addSummary(line: Line): void {
    const { preTokens = 0, preservedSegment: kept } = boundary?.compactMetadata ?? {};
    const text = textOf(convertContent(line.message?.content));
    // "Summarize from here" keeps the start of the conversation. A compaction of pi's can keep only its end.
    if (kept && kept.anchorUuid === boundary?.uuid)
      add({ role: "user", content: [{ type: "text", text }], timestamp: timeOf(line) });
    else {
      const summary = text.startsWith(SUMMARY_OPENING) ? text.slice(SUMMARY_OPENING.length) : text;
      steps.push({ type: "compaction", summary, tokensBefore: preTokens, firstKept: byLine.get(kept?.headUuid) });
    }
  }

  for (const line of branch) {
    unplaced.push(line);
    if (line.subtype === "compact_boundary") boundary = line;
    else if (line.isCompactSummary) addSummary(line);
    else if (line.type === "user" || line.attachment || line.subtype === "local_command") addUserText(line);
    // Claude Code words its own errors as replies of this model.
    else if (line.type === "assistant" && line.message?.model !== "<synthetic>") addReplyBlocks(line);
  }
  return steps;
}

/** Thinking is left out: its signature holds only for the request that Claude Code made. */
function replyContent(block: Block, { piCall }: Line, fromWire: ToolMap["fromWire"]): AssistantMessage["content"] {
  const { type, text, id, name, input } = block;
  if (type === "text" && typeof text === "string") return [{ type: "text", text }];
  if (type !== "tool_use" || typeof id !== "string" || typeof name !== "string" || piCall === null) return [];
  const call = typeof piCall?.name === "string" ? piCall : fromWire({ name, input: input ?? {} });
  return [{ type: "toolCall", id, name: call.name, arguments: call.arguments } as ToolCall];
}

function resultOf({ id, name }: ToolCall, result: Result | undefined, timestamp: number): ToolResultMessage {
  const given = convertContent(result ? result.content : "The session held no result of this call.");
  const isError = !result || result.is_error === true;
  // An error may end in what the user said on declining the call.
  const content = isError || result.fromPi ? given : withoutReminders(given);
  return { role: "toolResult", toolCallId: id, toolName: name, content, isError, timestamp };
}

/** Without usage: Claude Code's figures count its own prompt and tools, and its costs are not this session's. */
function emptyReply(line: Line): AssistantMessage {
  const source = { api: "anthropic-messages", provider: "claude-code", model: line.message?.model ?? "unknown" };
  return { role: "assistant", content: [], ...source, usage: noUsage(), stopReason: "stop", timestamp: timeOf(line) };
}

function timeOf({ timestamp = "" }: Line): number {
  return Date.parse(timestamp) || 0;
}
