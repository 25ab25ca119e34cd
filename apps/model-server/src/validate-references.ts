import { contentBlocks, type Message, type MessagesRequest } from "@pi-claude/wire-protocol";

/** Each tool call needs its result first in the next user turn, and each result its call. */
export function pairingProblem(messages: Message[]): string | undefined {
  const used = new Set<string>();
  const open = new Set<string>();
  const unanswered = (index: number): string =>
    `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${[...open].join(", ")}`;
  let answering = false;
  for (const [index, message] of messages.entries()) {
    for (const block of contentBlocks(message)) {
      if (block.type === "tool_result") {
        if (!open.delete(block.tool_use_id)) {
          return `messages.${index}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${block.tool_use_id}`;
        }
      } else if (open.size > 0 && (answering || message.role !== "assistant")) {
        return unanswered(index);
      } else if (block.type === "tool_use") {
        if (used.has(block.id)) return `messages.${index}: \`tool_use\` ids must be unique: ${block.id}`;
        used.add(block.id);
        open.add(block.id);
      }
      answering = block.type === "tool_result";
    }
  }
  return open.size > 0 ? unanswered(messages.length - 1) : undefined;
}

/** A change of tools can name only a tool that the request has defined by then. */
export function referenceProblem({ tools = [], messages }: MessagesRequest): string | undefined {
  const defined = new Set(tools.map(({ name }) => name));
  for (const [index, message] of messages.entries()) {
    for (const block of contentBlocks(message)) {
      if (block.type !== "tool_addition" && block.type !== "tool_removal") continue;
      if (block.tool.type === "tool_definition") defined.add(block.tool.definition.name);
      else if (!defined.has(block.tool.name)) {
        return `messages.${index}: Tool reference '${block.tool.name}' not found in available tools`;
      }
    }
  }
  return undefined;
}
