import type {
  CliFrame,
  CliRequest,
  ControlRequest,
  ControlResponse,
  Handshake,
  HostRequest,
  McpMessage,
} from "@pi-claude/wire-protocol";
import { formOf } from "../history/form.ts";
import { checkSettings, type Findings } from "./check-settings.ts";
import type { Launch } from "./describe-launch.ts";

interface Channel {
  ask(request: HostRequest, onFrame: (frame: CliFrame) => void): Promise<unknown>;
  next(): Promise<CliFrame>;
}

interface Introduction {
  handshake: Handshake & { pid?: number };
  findings: Findings;
}

/** Introduces us to a new process, checks the settings that it has read, and waits until it has pi's tools. */
export async function shakeHands(cli: Channel, launch: Launch): Promise<Introduction> {
  let listed = !launch.initialize.sdkMcpServers?.length || !formOf(launch).listsToolsAtStart;
  const watch = (frame: CliFrame): void => {
    const request = frame.type === "control_request" ? frame.request : undefined;
    listed ||= request?.subtype === "mcp_message" && request.message.method === "tools/list";
  };
  const handshake = ((await cli.ask(launch.initialize, watch)) ?? {}) as Introduction["handshake"];
  const findings = checkSettings(await cli.ask({ subtype: "get_settings" }, watch), launch);
  const { model } = findings;
  if (model) await cli.ask({ subtype: "apply_flag_settings", settings: { model } }, watch);
  // Asked before it has the list, the CLI would send a request without tools.
  while (!listed) watch(await cli.next());
  return { handshake, findings };
}

/** @internal */
export function isSignedOut({ account }: Handshake): boolean {
  const { tokenSource, apiKeySource = "none", apiProvider = "firstParty" } = account ?? {};
  return tokenSource === "none" && apiKeySource === "none" && apiProvider === "firstParty";
}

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
