import type { CliRequest, ControlRequest, ControlResponse, McpMessage } from "@pi-claude/wire-protocol";
import type { Launch } from "./describe-launch.ts";

const REASON = "pi runs this tool.";

/** Lists pi's tools as an MCP server would, and denies every attempt to run one. */
export function answerControlRequest(
  { request_id, request }: ControlRequest<CliRequest>,
  launch: Launch,
): ControlResponse {
  const response = answer(request, launch);
  return {
    type: "control_response",
    response: response
      ? { subtype: "success", request_id, response }
      : { subtype: "error", request_id, error: "This host does not support that request." },
  };
}

function answer(request: CliRequest, launch: Launch): object | undefined {
  switch (request.subtype) {
    case "mcp_message":
      return { mcp_response: { jsonrpc: "2.0", id: request.message.id ?? 0, ...answerMcp(request.message, launch) } };
    case "hook_callback":
      return {
        hookSpecificOutput: {
          hookEventName: "PreToolUse",
          permissionDecision: "deny",
          permissionDecisionReason: REASON,
        },
      };
    case "can_use_tool":
      return { behavior: "deny", message: REASON };
    default:
      return undefined;
  }
}

function answerMcp({ id, method, params }: McpMessage, { tools, corrections }: Launch): object {
  if (method === "initialize") {
    const serverInfo = { name: "pi", version: "1" };
    const { protocolVersion } = params ?? {};
    return { result: { protocolVersion, capabilities: { tools: {} }, serverInfo, instructions: corrections } };
  }
  if (method === "tools/list") return { result: { tools } };
  if (id === undefined || method === "ping") return { result: {} };
  return { error: { code: -32601, message: "Method not found" } };
}
