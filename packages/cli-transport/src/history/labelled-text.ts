import { type ContentBlock, contentBlocks } from "@pi-claude/wire-protocol";
import type { Entry } from "./entries.ts";

const INTRODUCTION =
  "The conversation so far follows, in parts labelled USER, ASSISTANT and TOOL RESULT. " +
  "Give the assistant's next turn. Write no label, and make any tool call as a real one.";

/**
 * The whole history as one user turn, for a CLI that cannot take real ones. Each part is a block of its own and nothing
 * follows the last, so that the next request starts with this one. Thinking is left out.
 */
export function toLabelledText(entries: Entry[]): Entry[] {
  const parts = entries.flatMap((entry) =>
    "content" in entry ? entry.content.flatMap((block) => label(entry.type.toUpperCase(), block)) : [],
  );
  return [{ type: "user", content: [{ type: "text", text: INTRODUCTION }, ...parts] }];
}

function label(speaker: string, block: ContentBlock): ContentBlock[] {
  switch (block.type) {
    case "text":
      return [part(speaker, block.text)];
    case "image":
      return [part(speaker, "[An image]"), block];
    case "tool_use":
      return [part(speaker, `[Call ${block.id}: ${block.name} ${JSON.stringify(block.input)}]`)];
    case "tool_result": {
      const name = `TOOL RESULT (${block.tool_use_id}${block.is_error ? ", an error" : ""})`;
      return contentBlocks({ content: block.content ?? "" }).flatMap((inner) => label(name, inner));
    }
    case "thinking":
    case "redacted_thinking":
      return [];
    default:
      return [part(speaker, `[A block of type ${block.type}]`), block];
  }
}

/** A file that a tool has read must not be able to speak as the user. */
function part(name: string, text: string): ContentBlock {
  return {
    type: "text",
    text: `${name}:\n${text.replace(/^(?=(?:USER|ASSISTANT|TOOL RESULT)(?: \(.*\))?:)/gm, "\\")}`,
  };
}
