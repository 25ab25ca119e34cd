import type { AssistantMessage, Message, ToolCall, ToolResultMessage } from "@mariozechner/pi-ai";
import { noUsage } from "@pi-claude/pi-stream";
import { createToolMap, type Tool, type ToolMap } from "@pi-claude/tool-mapping";
import { textOf } from "../files/text.ts";
import { type Block, blocksOf, convertContent, type Line, type Transcript } from "./read-session.ts";

/** One entry of the pi session to be. */
export type Step =
  | { type: "message"; message: Message }
  /** `firstKept` is the oldest message that the model still sees after the summary. */
  | { type: "compaction"; summary: string; tokensBefore: number; firstKept?: Message };

const COMMAND = /^<command-(?:name|message)>/;
const OF_CLAUDE_CODE = /^(?:<local-command-|\[Request interrupted by user)/;
/** What can come during a turn: a prompt, or the report of a subagent that ran in the background. */
const QUEUED = ["prompt", "task-notification"];

/** `tools` are pi's. A call of Claude Code's becomes a call of pi's tool where that can say the same. */
export function convertSession({ branch, results }: Transcript, tools: readonly Tool[]): Step[] {
  const toolMap = createToolMap(tools);
  const steps: Step[] = [];
  /** For each line, the first message that begins at it or after it. */
  const byLine = new Map<string | undefined, Message>();
  const unplaced: Line[] = [];
  /** Claude Code writes each block of a reply on a line of its own. */
  let reply: { id?: string; message: AssistantMessage } | undefined;
  let compaction: Line["compactMetadata"];
  let afterCommand = false;

  function add(message: Message): void {
    steps.push({ type: "message", message });
  }

  function place(message: Message): void {
    for (const { uuid } of unplaced.splice(0)) byLine.set(uuid, message);
  }

  function addReplyBlocks(line: Line): void {
    const content = blocksOf(line.message?.content).flatMap((block) => replyContent(block, toolMap));
    if (!reply || reply.id !== line.message?.id) {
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
    const content = convertContent(line.message?.content ?? line.attachment?.prompt);
    const text = textOf(content);
    // A command's name is followed either by the prompt that it stands for, or by output that was only for the user.
    const isForModel = !line.isMeta || afterCommand || line.sourceToolUseID !== undefined;
    afterCommand = COMMAND.test(text);
    if (content.length === 0 || afterCommand || !isForModel || OF_CLAUDE_CODE.test(text)) return;
    const message: Message = { role: "user", content, timestamp: timeOf(line) };
    add(message);
    place(message);
  }

  for (const line of branch) {
    unplaced.push(line);
    if (line.subtype === "compact_boundary") compaction = line.compactMetadata;
    else if (line.isCompactSummary) {
      const summary = textOf(convertContent(line.message?.content));
      const firstKept = byLine.get(compaction?.preservedSegment?.headUuid);
      steps.push({ type: "compaction", summary, tokensBefore: compaction?.preTokens ?? 0, firstKept });
    } else if (line.type === "user" || QUEUED.includes(line.attachment?.commandMode ?? "")) addUserText(line);
    // Claude Code words its own errors as replies of this model.
    else if (line.type === "assistant" && line.message?.model !== "<synthetic>") addReplyBlocks(line);
  }
  return steps;
}

/** Thinking is left out: its signature holds only for the request that Claude Code made. */
function replyContent({ type, text, id, name, input }: Block, tools: ToolMap): AssistantMessage["content"] {
  if (type === "text" && typeof text === "string") return [{ type: "text", text }];
  if (type !== "tool_use" || typeof id !== "string" || typeof name !== "string") return [];
  return [{ type: "toolCall", id, ...tools.fromWire({ name, input: input ?? {} }) } as ToolCall];
}

function resultOf({ id, name }: ToolCall, result: Block | undefined, timestamp: number): ToolResultMessage {
  const content = convertContent(result ? result.content : "The session held no result of this call.");
  const isError = !result || result.is_error === true;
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
