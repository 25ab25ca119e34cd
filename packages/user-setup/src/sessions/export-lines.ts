import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { AssistantMessage, Message, ToolCall, ToolResultMessage } from "@mariozechner/pi-ai";
import { hasFailed, sendableImage } from "@pi-claude/pi-stream";
import { claudeView, createIdMap, createToolMap } from "@pi-claude/tool-mapping";
import { callReader, type ImportOptions } from "./import-session.ts";
import { type Block, type Content, type Line, SUMMARY_OPENING } from "./line.ts";

/** A message as the model sees it, or a summary that takes the place of all before it. */
export type ExportedMessage =
  Message | { role: "compactionSummary"; summary: string; tokensBefore: number; timestamp: number };

/** A line before it has its place in a file. */
export type Draft = Omit<Line, "timestamp"> & { time: number; [field: string]: unknown };

const NO_RESULT = "The session held no result of this call.";
const SAME_EDIT = "This change was part of the edit before, and shares its result.";

/** The lines of Claude Code's for a conversation of pi's. As in pi's own requests, failed replies are left out. */
export function exportLines(messages: ExportedMessage[], options: Pick<ImportOptions, "tools" | "mcpName">): Draft[] {
  const [ids, readCall, { wireName }] = [createIdMap(), callReader(options), createToolMap([])];
  const lines: Draft[] = [];
  /** By the id of its call. Each has its place right behind the reply, whatever came before the result did. */
  const results = new Map<string, Draft>();
  /** The calls of the latest reply that have no result yet. */
  let open: { id: string; wireIds: string[] }[] = [];

  function callLines(call: ToolCall, reply: (block: Block) => Draft): Draft[] {
    const view = claudeView(call.name, call.arguments ?? {});
    // The service refuses a name or an id with other characters, which other providers do use.
    const name = wireName(options.mcpName?.(call.name) ?? view.name);
    const own = { name: call.name, arguments: call.arguments };
    const uses = view.inputs.map((input, at) => ({ id: ids.call(at > 0 ? `${call.id}_${at}` : call.id), name, input }));
    open.push({ id: call.id, wireIds: uses.map(({ id }) => id) });
    return uses.map((use, at) => ({
      ...reply({ type: "tool_use", ...use }),
      piCall: at > 0 ? null : isDeepStrictEqual(readCall(use), own) ? undefined : own,
    }));
  }

  /** Thinking is left out: its signature holds only for the request that pi made. */
  function addReply({ content, model, timestamp: time }: AssistantMessage): void {
    const stop_reason = content.some(({ type }) => type === "toolCall") ? "tool_use" : "end_turn";
    // Claude Code has a line for each block, and joins those with one id.
    const head = {
      id: `msg_${randomUUID().replaceAll("-", "")}`,
      type: "message",
      role: "assistant",
      model,
      stop_reason,
    };
    const reply = (block: Block): Draft => ({ type: "assistant", message: { ...head, content: [block] }, time });
    open = [];
    for (const block of content) {
      if (block.type === "toolCall") lines.push(...callLines(block, reply));
      else if (block.type === "text") lines.push(...toBlocks([block]).map(reply));
    }
    for (const [change, id] of open.flatMap(({ wireIds }) => [...wireIds.entries()])) {
      const line = result(id, change > 0 ? SAME_EDIT : NO_RESULT, true, time);
      results.set(id, line);
      lines.push(line);
    }
  }

  function addResult({ toolCallId, toolName, content, isError, timestamp }: ToolResultMessage): void {
    const at = open.findIndex(({ id }) => id === toolCallId);
    const [call] = at < 0 ? [] : open.splice(at, 1);
    if (!call) addWords([{ type: "text", text: `[Result of an earlier ${toolName} call]` }, ...content], timestamp);
    for (const [change, id] of call?.wireIds.entries() ?? []) {
      Object.assign(results.get(id) ?? {}, result(id, change > 0 ? SAME_EDIT : toBlocks(content), isError, timestamp));
    }
  }

  function addWords(content: string | Content, time: number): void {
    const blocks = toBlocks(content);
    const [only] = blocks;
    if (only) lines.push(user(blocks.length === 1 && only.text ? only.text : blocks, time));
  }

  for (const message of messages) {
    if (message.role === "user") addWords(message.content, message.timestamp);
    else if (message.role === "toolResult") addResult(message);
    else if (message.role === "assistant" && !hasFailed(message)) addReply(message);
    else if (message.role === "compactionSummary") {
      const { summary, tokensBefore: preTokens, timestamp: time } = message;
      const compactMetadata = { trigger: "manual", preTokens };
      const boundary = {
        subtype: "compact_boundary",
        content: "Conversation compacted",
        level: "info",
        compactMetadata,
      };
      const flags = { isCompactSummary: true, isVisibleInTranscriptOnly: true };
      lines.push({ type: "system", ...boundary, time }, { ...user(SUMMARY_OPENING + summary, time), ...flags });
      open = [];
    }
  }
  return lines;
}

function user(content: string | Block[], time: number): Draft {
  const message = { role: "user", content };
  return { type: "user", message, fromPi: true, time };
}

function result(id: string, content: string | Block[], isError: boolean, time: number): Draft {
  // The service refuses an error without content.
  const said = isError && content.length === 0 ? "The tool failed." : content;
  return user([{ type: "tool_result", tool_use_id: id, content: said, is_error: isError }], time);
}

/** Claude Code sends these as they are, so one that the service refuses would end the session. */
function toBlocks(content: string | Content | undefined): Block[] {
  const blocks: Content = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  return blocks.flatMap((given): Block[] => {
    const block = given.type === "image" ? sendableImage(given) : given;
    if (block.type === "image") {
      return [{ type: "image", source: { type: "base64", media_type: block.mimeType, data: block.data } }];
    }
    // An extension can store a block of a type of its own.
    const text = typeof block.text === "string" ? block.text : JSON.stringify(block);
    return text.trim() ? [{ type: "text", text }] : [];
  });
}
