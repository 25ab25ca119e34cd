import type { CliFrame, Handshake, HostRequest } from "@pi-claude/wire-protocol";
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
