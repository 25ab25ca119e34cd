import type { AssistantMessage, ImageContent, TextContent, Tool } from "@mariozechner/pi-ai";
import {
  type Context,
  hasFailed,
  isReplyOf,
  type Message,
  type Model,
  type PiModule,
  type Request,
  withoutBlocked,
} from "@pi-claude/pi-stream";
import { createToolMap, type ToolMapOptions } from "@pi-claude/tool-mapping";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { Notes } from "../history/notes.ts";
import { placeChanges } from "./place-changes.ts";

export type NotesOf = (reply: AssistantMessage) => Notes | undefined;

interface Choices {
  notesOf: NotesOf;
  toolOptions: ToolMapOptions;
  changesInPlace: boolean;
}

type Block = AssistantMessage["content"][number];

/** pi's context as the CLI can carry it. Each reply that is left in it becomes one turn of the request. */
export function arrangeContext(ai: PiModule, { model, context }: Request, choices: Choices): Context {
  const { notesOf, toolOptions, changesInPlace } = choices;
  const given = ai.normalizeContext?.(context) ?? context;
  refuseStrict(ai.getCurrentTools?.(given.messages) ?? given.tools ?? []);
  // The CLI's built-ins are fixed when it starts.
  const canPlace = (tool: Tool): boolean => createToolMap([tool], toolOptions).builtins.length === 0;
  const allowed = { ...given, messages: withoutBlocked(given.messages) };
  const { systemPrompt, tools, messages } = placeChanges(ai, allowed, changesInPlace ? canPlace : undefined);

  function reply(message: AssistantMessage, at: number): Message[] {
    const failed = hasFailed(message);
    const isOurs = isReplyOf(model, message);
    const content = failed ? [] : (message.content ?? []).flatMap((block) => replyBlock(block, isOurs));
    if (content.some(({ type }) => type !== "thinking")) return [{ ...message, content }];
    // The CLI's notes are stored on the reply that followed them, so a reply with notes keeps a place, or the cache would
    // miss. That is not so if pi asked again at once: the next reply has the same notes.
    if (!notesOf(message)?.entries.length || !userSpeaksAfter(messages, at)) return [];
    return [{ ...message, stopReason: "stop", content: textBlocks(failed ? "[Reply interrupted]" : "[No reply]") }];
  }

  const arranged = messages.flatMap((message, at): Message[] => {
    if (message.role === "assistant") return reply(message, at);
    return [message.role === "system" ? message : { ...message, content: inputBlocks(message.content, model) }];
  });
  return { systemPrompt: systemPrompt?.toWellFormed(), tools, messages: arranged };
}

/** The CLI has no way to ask for strict sampling. A tool that only prefers it goes without. */
function refuseStrict(tools: (Tool & { constrainedSampling?: { strict?: unknown } })[]): void {
  const tool = tools.find(({ constrainedSampling }) => constrainedSampling?.strict === "require");
  if (!tool) return;
  throw new ClaudeError(
    "cli_unusable",
    `The tool ${JSON.stringify(tool.name)} requires strict sampling, which the claude program cannot ask for. ` +
      'Turn that tool off, or use transport "oauth".',
  );
}

/**
 * A signature holds only for the model and the connection that made it, so other thinking is left out. The model's own
 * unsigned thinking, as some gateways give it, goes back as text.
 */
function replyBlock(block: Block, isOurs: boolean): Block[] {
  if (block.type === "text") return textBlocks(block.text);
  if (block.type !== "thinking") return [block];
  if (isOurs && block.thinkingSignature?.trim()) return [{ ...block, thinking: block.thinking?.toWellFormed() }];
  return isOurs && !block.redacted ? textBlocks(block.thinking) : [];
}

function inputBlocks(
  content: string | (TextContent | ImageContent)[] = [],
  model: Model,
): (TextContent | ImageContent)[] {
  if (typeof content === "string") return textBlocks(content);
  return (content ?? []).flatMap((block): (TextContent | ImageContent)[] => {
    if (block.type === "text") return textBlocks(block.text);
    const isHidden = block.type === "image" && !model.input.includes("image");
    return isHidden ? textBlocks("[An image, which this model cannot view]") : [block];
  });
}

/** The service refuses blank text and lone surrogates. */
function textBlocks(text: string | undefined): TextContent[] {
  return text?.trim() ? [{ type: "text", text: text.toWellFormed() }] : [];
}

function userSpeaksAfter(history: Message[], at: number): boolean {
  const role = history[at + 1]?.role;
  return role === "system" ? userSpeaksAfter(history, at + 1) : role === "user";
}
