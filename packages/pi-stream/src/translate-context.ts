import type { AssistantMessage, ImageContent, TextContent, ToolResultMessage } from "@mariozechner/pi-ai";
import { createIdMap } from "@pi-claude/tool-mapping";
import { ANTHROPIC_API } from "./anthropic-stream.ts";
import { sendableImage } from "./images.ts";
import type { OldPi } from "./old-pi.ts";
import type { Context, Message, Model } from "./pi-types.ts";
import { hasFailed } from "./reply.ts";
import { quote } from "./reply-reader.ts";
import { type ToolRules, type ToolTranslation, translateTools } from "./translate-tools.ts";

/**
 * A context for pi's converter, with the names and ids that the service is to see.
 * @internal
 */
export interface Translation extends ToolTranslation {
  context: Context;
}

interface Setup {
  model: Model;
  oldPi: OldPi;
  rules: ToolRules;
  notify(message: string): void;
}

type Input = TextContent | ImageContent;

/** The most JSON of an unknown block that the model is shown. */
const MAX_UNKNOWN_LENGTH = 4000;

/**
 * Gives tools and their calls the names and ids that the service takes. It also mends what the service would refuse: a
 * result that came after a later message moves up to its call, and one without a call becomes the user's text.
 */
export function translateContext(context: Context, { model, oldPi, rules, notify }: Setup): Translation {
  const translation = translateTools(context, rules);
  const { tools, declare } = translation;
  const ids = createIdMap();
  const messages: Message[] = [];
  /** The calls of the latest reply that have no result yet, each with the reason if it was refused. */
  const openCalls = new Map<string, string | undefined>();
  /** What has come since that reply, other than its results. */
  const held: Message[] = [];

  /** pi's converter would drop such a block, or send it as a broken image. */
  function asText(block: { type: string; text?: unknown }): TextContent {
    if (typeof block.text === "string") return { type: "text", text: block.text };
    const [type, json] = [quote(block.type), JSON.stringify(block)];
    const fits = json.length <= MAX_UNKNOWN_LENGTH;
    notify(`A message has a block of the unknown type ${type}. The model gets ${fits ? "its JSON" : "only a note"}.`);
    return { type: "text", text: fits ? json : `[A block of type ${type} was left out, because it cannot be sent.]` };
  }

  function inputs(content: Input[] | undefined): Input[] {
    return (content ?? []).map((block) =>
      block.type === "text" ? block : block.type === "image" ? sendableImage(block) : asText(block),
    );
  }

  function addReply(message: AssistantMessage): void {
    messages.push(...held.splice(0));
    openCalls.clear();
    const content = (message.content ?? []).map((block) => {
      if (block.type === "text") return block;
      if (block.type === "thinking") return oldPi.keepThinking(block, message);
      if (block.type !== "toolCall") return asText(block);
      const id = ids.call(block.id);
      const { name, input, refusal } = tools.toWire(block);
      // In an imported reply the error is Claude Code's, which could run the call, and it may quote the user.
      openCalls.set(id, message.provider === "claude-code" ? undefined : refusal);
      return { ...block, id, name, arguments: wellFormed(input) as typeof block.arguments };
    });
    messages.push({ ...message, content, api: message.api === model.api ? ANTHROPIC_API : message.api });
  }

  function addResult(message: ToolResultMessage): void {
    const toolCallId = ids.result(message.toolCallId);
    const refusal = message.isError ? openCalls.get(toolCallId) : undefined;
    const content: Input[] = refusal === undefined ? inputs(message.content) : [{ type: "text", text: refusal }];
    if (openCalls.delete(toolCallId)) return void messages.push({ ...message, toolCallId, content });
    const label: Input = { type: "text", text: `[Result of an earlier ${message.toolName} call]` };
    held.push({ role: "user", content: [label, ...content], timestamp: message.timestamp });
  }

  for (const message of context.messages) {
    if (message.role === "assistant") {
      // pi leaves these out, so their calls must not use up ids.
      if (!hasFailed(message)) addReply(message);
    } else if (message.role === "toolResult") addResult(message);
    else if (message.role === "system") {
      const toolsRemoved = message.toolsRemoved?.map(({ name }) => ({ name: tools.wireName(name) }));
      held.push({ ...message, toolsAdded: declare(message.toolsAdded), toolsRemoved });
    } else held.push(typeof message.content === "string" ? message : { ...message, content: inputs(message.content) });
  }
  return { ...translation, context: { ...context, tools: declare(context.tools), messages: [...messages, ...held] } };
}

/** The service refuses lone surrogates. This gives the same object, in the usual case that it has none. */
function wellFormed<T>(value: T): T {
  if (typeof value === "string") return value.toWellFormed() as T;
  if (typeof value !== "object" || value === null) return value;
  const before = Object.entries(value);
  const after = before.map(([key, item]) => [key.toWellFormed(), wellFormed(item)] as const);
  if (after.every(([key, item], at) => key === before[at]?.[0] && item === before[at]?.[1])) return value;
  return (Array.isArray(value) ? after.map(([, item]) => item) : Object.fromEntries(after)) as T;
}
