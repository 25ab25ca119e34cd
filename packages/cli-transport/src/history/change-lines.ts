import { ClaudeError, type ContentBlock, type ToolDefinition, type TranscriptEntry } from "@pi-claude/wire-protocol";

/**
 * A `system` message as lines of the CLI's transcript, which it sends at that place in the conversation.
 *
 * The CLI cannot withdraw a tool without changing the start of the request. So a removed tool stays declared, and the
 * model is told not to call it. pi does not run it either way.
 */
export function changeLines(content: ContentBlock[]): TranscriptEntry[] {
  const unknown = content.find(({ type }) => !["text", "tool_addition", "tool_removal"].includes(type));
  if (unknown) {
    const type = JSON.stringify(unknown.type);
    throw new ClaudeError("refused", `The claude program cannot send a block of type ${type} in a system message.`);
  }
  const texts = content.flatMap((block) => (block.type === "text" ? block.text : []));
  const [removed, restored] = [namesIn(content, "tool_removal"), namesIn(content, "tool_addition")];
  if (removed) texts.push(`These tools were removed, and a call to one will not be run: ${removed}`);
  if (restored) texts.push(`These tools are available again: ${restored}`);
  const added = addedTools(content);
  return [...texts.map(textLine), ...(added.length > 0 ? additionLines(added) : [])];
}

/** The tools that a `system` message defines. */
export function addedTools(content: ContentBlock[]): ToolDefinition[] {
  return content.flatMap((block) =>
    block.type === "tool_addition" && block.tool.type === "tool_definition" ? block.tool.definition : [],
  );
}

function namesIn(content: ContentBlock[], type: "tool_addition" | "tool_removal"): string {
  return content
    .flatMap((block) => (block.type === type && block.tool.type === "tool_reference" ? block.tool.name : []))
    .join(", ");
}

/** The CLI takes the tags off where it can send a `system` message, and else puts the text in the user's turn. */
function textLine(text: string): TranscriptEntry {
  const rendered = [{ content: `<system-reminder>\n${text}\n</system-reminder>` }];
  return { type: "attachment", attachment: { type: "pi_update" }, rendered, renderedRole: "system" };
}

/**
 * The two lines that the CLI itself writes when a tool arrives late. It then declares the tool outside the cached
 * prefix. Where it cannot, it declares the tool like any other, at the cost of one cache miss.
 */
function additionLines(tools: ToolDefinition[]): TranscriptEntry[] {
  const names = tools.map(({ name }) => name);
  const delta = { addedNames: names, addedLines: names, surfacedNames: names, removedNames: [] };
  const entries = tools.map((tool) => ({ ...tool, defer_loading: true }));
  return [
    { type: "attachment", attachment: { type: "deferred_tools_delta", ...delta, toolSearchAbsent: true } },
    { type: "attachment", attachment: { type: "deferred_tools_record", entries } },
  ];
}
