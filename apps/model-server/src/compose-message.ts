import { randomBytes } from "node:crypto";
import type { MessagesRequest, RedactedThinkingBlock, ThinkingBlock, ToolUseBlock } from "@pi-claude/wire-protocol";
import { isWebSearch, offeredTools } from "./offered-tools.ts";
import type { MessageReply, RawBlock, ReplyBlock, Source } from "./reply.ts";

/** A scripted reply, made particular to one request. */
export interface ComposedMessage {
  id: string;
  model: string;
  stopReason: string;
  blocks: ComposedBlock[];
}

/** A block as it ends up, and the text that its deltas carry. */
export interface ComposedBlock {
  block:
    | { type: "text"; text: string; citations?: object[] }
    | ThinkingBlock
    | RedactedThinkingBlock
    | ToolUseBlock
    | { type: "server_tool_use"; id: string; name: string; input: object }
    | { type: "web_search_tool_result"; tool_use_id: string; content: object }
    | RawBlock;
  streamed: string;
}

type Sign = (thinking?: string) => string;

export function composeMessage(reply: MessageReply, body: MessagesRequest, sign: Sign): ComposedMessage {
  const callsTool = reply.blocks.some(({ type }) => type === "tool_call");
  return {
    id: newId("msg"),
    model: reply.model ?? body.model,
    stopReason: reply.stopReason ?? (callsTool ? "tool_use" : "end_turn"),
    blocks: reply.blocks.flatMap((block) => composeBlock(block, body, sign)),
  };
}

function composeBlock(block: ReplyBlock, body: MessagesRequest, sign: Sign): ComposedBlock | ComposedBlock[] {
  switch (block.type) {
    case "text":
      return { block: { type: "text", text: block.text, citations: block.cites?.map(citation) }, streamed: block.text };
    case "thinking":
      return { block: { ...block, signature: sign(block.thinking) }, streamed: block.thinking };
    case "redacted_thinking":
      return { block: { ...block, data: sign() }, streamed: "" };
    case "tool_call": {
      const name = block.verbatim ? block.name : resolveName(block.name, body);
      return { block: { type: "tool_use", id: block.id ?? newId("toolu"), name, input: {} }, streamed: block.json };
    }
    case "raw":
      return { block, streamed: "" };
    case "web_search":
      if (!body.tools?.some(isWebSearch))
        throw new Error("the reply searches the web, but the request offers no search");
      return searchBlocks(block.query, block.found);
  }
}

function resolveName(name: string, body: MessagesRequest): string {
  const names = offeredTools(body).map((tool) => tool.name);
  return (
    names.find((offered) => offered === name) ??
    names.find((offered) => offered === `mcp__pi__${name}`) ??
    names.find((offered) => offered.endsWith(`__${name}`)) ??
    names.find((offered) => offered.toLowerCase() === name.toLowerCase()) ??
    name
  );
}

function searchBlocks(query: string, found: Source[] | { errorCode: string }): ComposedBlock[] {
  const id = newId("srvtoolu");
  const content = Array.isArray(found)
    ? found.map(({ url, title, pageAge = null }) => ({
        type: "web_search_result",
        url,
        title,
        encrypted_content: newId("page"),
        page_age: pageAge,
      }))
    : { type: "web_search_tool_result_error", error_code: found.errorCode };
  return [
    { block: { type: "server_tool_use", id, name: "web_search", input: {} }, streamed: JSON.stringify({ query }) },
    { block: { type: "web_search_tool_result", tool_use_id: id, content }, streamed: "" },
  ];
}

function citation({ url, title, quote = "" }: Source): object {
  return { type: "web_search_result_location", url, title, cited_text: quote, encrypted_index: newId("index") };
}

function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString("hex")}`;
}
