import {
  type Model,
  type SearchOptions,
  type SearchQuery,
  type SearchResult,
  searchNotAvailable,
} from "@pi-claude/pi-stream";
import type { CliFrame, ControlResponse } from "@pi-claude/wire-protocol";
import { formOf } from "../history/form.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import { Deadline, startSeconds } from "../launch/deadline.ts";
import { requestEnv } from "../launch/request-env.ts";
import type { PiModule } from "../pi-types.ts";
import type { Gate, GateSetup } from "../pool/gate.ts";
import { namesPlanLimit } from "../reply/result-error.ts";
import { IDLE_SECONDS } from "../settings.ts";
import { readSearch } from "./read-search.ts";
import { deferredSearch, MAX_OUTPUT, SEARCH_TOOL, searchLaunch } from "./search-launch.ts";

type Setup = GateSetup & { ai: PiModule; gate: Gate };

/** Has the CLI run its own web search, in one model request. */
export function search(setup: Setup, model: Model, query: SearchQuery, options: SearchOptions): Promise<SearchResult> {
  const { launcher, gate } = setup;
  return launcher.retryOnOldCli(async (place) => {
    if (!formOf(place).transcript) throw searchNotAvailable('This claude program is too old. Run "claude update".');
    const frames = await gate.withProcess({
      conversation: undefined,
      signal: options.signal,
      getProcess: () => launcher.start(searchLaunch(place, model), deferredSearch(query), MAX_OUTPUT),
      use: (cli) => runSearch(setup, cli, model, options),
    });
    return readSearch(setup.ai, model, frames);
  });
}

/** Gives every frame up to the result. The CLI asks for leave to search as it starts, and waits until it is admitted. */
async function runSearch(setup: Setup, cli: ControlChannel, model: Model, options: SearchOptions): Promise<CliFrame[]> {
  const idleSeconds = setup.settings.idleTimeoutSeconds ?? IDLE_SECONDS;
  const deadline = new Deadline(cli, options.signal);
  const frames: CliFrame[] = [];
  cli.intercept = (frame) => {
    frames.push(frame);
    return leaveToSearch(frame) !== undefined;
  };
  try {
    deadline.set(startSeconds(idleSeconds), "did not start");
    const onPlan = await setup.gate.admit(cli, model.id);
    cli.setEnv(requestEnv(cli.findings?.userEnv ?? {}, MAX_OUTPUT, { ...model.headers, ...options.headers }).env);
    deadline.set(idleSeconds, "did not finish the search");
    for (let at = 0; ; at++) {
      const frame = frames[at] ?? (await cli.next());
      if (frame.type === "result") return frames;
      if (needsPerson(frame)) {
        throw searchNotAvailable("A rule or hook of Claude Code's wants a person to approve each search.");
      }
      const leave = leaveToSearch(frame);
      if (leave) cli.send(leave);
      const info = frame.type === "rate_limit_event" && frame.rate_limit_info;
      if (info && (info.status !== "rejected" || namesPlanLimit(info))) onPlan(info);
    }
  } catch (error) {
    // A CLI without the tool says so and exits, sometimes before its handshake.
    if (frames.some(({ type }) => type === "result")) return frames;
    const denied = error instanceof Error && /"[^"]*" in permissions\.deny/.exec(error.message)?.[0];
    throw denied ? searchNotAvailable(`The settings of Claude Code have ${denied}.`) : error;
  } finally {
    deadline.clear();
    void cli.end();
  }
}

/** Our hook gives no verdict, so that the rules and hooks of the user's organisation still decide. */
function leaveToSearch(frame: CliFrame): ControlResponse | undefined {
  if (frame.type !== "control_request") return undefined;
  const { request, request_id } = frame;
  const asksForSearch = request.subtype === "can_use_tool" && request.tool_name === SEARCH_TOOL;
  if (!asksForSearch && request.subtype !== "hook_callback") return undefined;
  const response = asksForSearch ? { behavior: "allow" } : {};
  return { type: "control_response", response: { subtype: "success", request_id, response } };
}

/** Setting `webSearch` answers the CLI's usual question, but not one that a rule or a hook has asked for. */
function needsPerson(frame: CliFrame): boolean {
  if (frame.type !== "control_request") return false;
  const { decision_reason_type: reason } = frame.request as { decision_reason_type?: string };
  return reason === "rule" || reason === "hook";
}
