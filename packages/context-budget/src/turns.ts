import { type ContentBlock, contentBlocks, type Message } from "@pi-claude/wire-protocol";

function hasToolResults(message: Message): boolean {
  return typeof message.content !== "string" && message.content.some(({ type }) => type === "tool_result");
}

export function isPlainUser(message: Message): boolean {
  return message.role === "user" && !hasToolResults(message);
}

export function isThinking({ type }: ContentBlock): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

export function hasThinking(message: Message | undefined): boolean {
  return message !== undefined && contentBlocks(message).some(isThinking);
}

/** Without trailing system messages, which pi moves behind the next user message if no reply comes. */
export function settledLength(messages: Message[]): number {
  return messages.findLastIndex(({ role }) => role !== "system") + 1;
}

/** Where the run in progress begins: at the last user turn without tool results. Steering begins no run. */
export function runStart(messages: Message[]): number {
  let start: number | undefined;
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index];
    if (message?.role === "user") start = hasToolResults(message) ? undefined : index;
    else if (message?.role === "assistant" && start !== undefined) break;
  }
  return start ?? 0;
}

/** The user's last message, and those that came with it: no reply stands between them. In order. */
export function newestTurn(messages: Message[]): number[] {
  const turn: number[] = [];
  for (let index = messages.findLastIndex(isPlainUser); index >= 0; index--) {
    const message = messages[index];
    if (message && isPlainUser(message)) turn.unshift(index);
    else if (message?.role !== "system") break;
  }
  return turn;
}

/** The run's first reply, if it has one yet. */
export function firstReply(messages: Message[]): Message | undefined {
  return messages.slice(runStart(messages)).find(({ role }) => role === "assistant");
}

/** Whether history can resume at this message with every tool pair whole. */
export function isBoundary(messages: Message[], index: number): boolean {
  const message = messages[index];
  if (!message) return false;
  return message.role === "assistant" ? messages[index - 1]?.role !== "assistant" : isPlainUser(message);
}
