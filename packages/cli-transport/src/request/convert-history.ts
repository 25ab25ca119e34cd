import type * as pi from "@mariozechner/pi-ai";
import type { Message as PiMessage, SystemMessage } from "@pi-claude/pi-stream";
import { createIdMap, type ToolMap } from "@pi-claude/tool-mapping";
import type { ContentBlock, Message, ToolResultBlock } from "@pi-claude/wire-protocol";
import { NoteIndex } from "../history/note-index.ts";
import type { Notes } from "../history/notes.ts";
import type { Model } from "../pi-types.ts";
import { inputBlocks, textBlocks, thinkingBlocks, wellFormed } from "./convert-blocks.ts";

interface Converters {
  tools: ToolMap;
  notesOf(reply: pi.AssistantMessage): Notes | undefined;
  changeBlocks(change: SystemMessage): ContentBlock[];
}

interface OpenCall {
  refusal: string | undefined;
  result?: ToolResultBlock;
}

/**
 * pi's messages as turns that the service accepts: each call has its result right after it, and no reply follows another.
 * User messages stay apart, so that a payload hook can leave one out. A change of the prompt or tools follows its turn.
 */
export function convertHistory(
  history: PiMessage[],
  model: Model,
  { tools, notesOf, changeBlocks }: Converters,
): { messages: Message[]; notes: NoteIndex } {
  const messages: Message[] = [];
  const notes = new NoteIndex();
  const ids = createIdMap();
  const calls = new Map<string, OpenCall>();
  const changes: ContentBlock[][] = [];
  let said: ContentBlock[][] = [];

  function endUserTurn(): void {
    const results = [...calls].map(([id, { result }]) => result ?? errorResult(id, "No result provided"));
    const parts = [results, ...said].filter((content) => content.length > 0);
    // A conversation must open with the user, and a reply of another provider can follow a reply.
    for (const content of parts.length > 0 ? parts : [textBlocks("[No message]")])
      messages.push({ role: "user", content });
    for (const content of changes.splice(0)) if (content.length > 0) messages.push({ role: "system", content });
    calls.clear();
    said = [];
  }

  function addReply(message: pi.AssistantMessage, at: number): void {
    const stored = notesOf(message);
    const failed = message.stopReason === "error" || message.stopReason === "aborted";
    const kept = failed ? [] : (message.content ?? []).map((block) => ({ block, fixed: fixedBlocks(block, message) }));
    const speaks = kept.some(({ block, fixed }) => block.type === "toolCall" || fixed.some(isText));
    // Notes need a turn to stand before. A reply that pi asked for again has handed them on to the next.
    if (!speaks && !(stored?.entries.length && userSpeaksAfter(history, at))) return;
    endUserTurn();
    const content = speaks
      ? kept.flatMap(({ block, fixed }) => (block.type === "toolCall" ? toolUse(block) : fixed))
      : textBlocks(failed ? "[Reply interrupted]" : "[No reply]");
    messages.push({ role: "assistant", content });
    notes.add(content, stored);
  }

  function fixedBlocks(block: pi.AssistantMessage["content"][number], message: pi.AssistantMessage): ContentBlock[] {
    if (block.type === "thinking") return thinkingBlocks(block, message, model);
    return block.type === "text" ? textBlocks(block.text) : [];
  }

  function toolUse(call: pi.ToolCall): ContentBlock {
    const id = ids.call(call.id);
    const { name, input, refusal } = tools.toWire(call);
    calls.set(id, { refusal });
    return { type: "tool_use", id, name, input: wellFormed(input) };
  }

  function addResult(message: pi.ToolResultMessage): void {
    const id = ids.result(message.toolCallId);
    const call = calls.get(id);
    const blocks = inputBlocks(message.content, model);
    if (!call || call.result) {
      said.push([...textBlocks(`[Result of an earlier ${message.toolName} call]`), ...blocks]);
    } else if (message.isError) {
      // The service takes only text in an error, so its images follow the results.
      const images = blocks.filter(({ type }) => type === "image");
      if (images.length > 0) said.push([...textBlocks(`[Images from the error of call ${id}]`), ...images]);
      const text = blocks.map((block) => (block.type === "text" ? block.text : "[An image]")).join("\n");
      call.result = errorResult(id, call.refusal ?? (text || "The tool failed."));
    } else {
      call.result = { type: "tool_result", tool_use_id: id, content: blocks.length > 0 ? blocks : "(no output)" };
    }
  }

  for (const [at, message] of history.entries()) {
    if (message.role === "assistant") addReply(message, at);
    else if (message.role === "system") changes.push(changeBlocks(message));
    else if (message.role === "toolResult") addResult(message);
    else said.push(inputBlocks(message.content, model));
  }
  endUserTurn();
  return { messages, notes };
}

function userSpeaksAfter(history: PiMessage[], at: number): boolean {
  const role = history[at + 1]?.role;
  return role === "system" ? userSpeaksAfter(history, at + 1) : role === "user";
}

function errorResult(id: string, text: string): ToolResultBlock {
  return { type: "tool_result", tool_use_id: id, content: text, is_error: true };
}

function isText(block: ContentBlock): boolean {
  return block.type === "text";
}
