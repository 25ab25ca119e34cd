import {
  type Model,
  type PiModule,
  type SearchOptions,
  type SearchQuery,
  type SearchResult,
  searchNotAvailable,
  thinkingFields,
} from "@pi-claude/pi-stream";
import type { CliFrame, ControlResponse } from "@pi-claude/wire-protocol";
import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { DeniedToolError } from "../launch/check-settings.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import { Deadline, startSeconds } from "../launch/deadline.ts";
import { describeLaunch, type Launch, type LaunchPlace } from "../launch/describe-launch.ts";
import { FUSE_ENV } from "../launch/environment.ts";
import { requestEnv } from "../launch/request-env.ts";
import type { Gate, GateSetup } from "../pool/gate.ts";
import { namesPlanLimit } from "../reply/result-error.ts";
import { IDLE_SECONDS } from "../settings.ts";
import { nameOf, wayOut } from "../version.ts";
import { readSearch } from "./read-search.ts";

const SEARCH_TOOL = "WebSearch";
const MAX_OUTPUT = 8192;
const CALL_ID = "toolu_pi_search";

type Setup = GateSetup & { ai: PiModule; gate: Gate };

/** Has the CLI run its own web search, in one model request. */
export function search(setup: Setup, model: Model, query: SearchQuery, options: SearchOptions): Promise<SearchResult> {
  const { launcher, gate } = setup;
  return launcher.inWorkingForm(async (place) => {
    if (!formOf(place).transcript) {
      const { version } = launcher.drift;
      throw searchNotAvailable(`${nameOf(version)} takes history only as text. ${wayOut(version)}`);
    }
    const frames = await gate.withProcess({
      conversation: undefined,
      signal: options.signal,
      getProcess: () => launcher.start(searchLaunch(place, model), deferredSearch(query), MAX_OUTPUT),
      use: async (cli) => ({ type: "served", result: await runSearch(setup, cli, model, options) }),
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
    if (!(error instanceof DeniedToolError)) throw error;
    throw searchNotAvailable(`The settings of Claude Code have "${error.rule}" in permissions.deny.`);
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

/** A process whose only tool is the search. Its fuse is set from the start, so the search is its only request. */
function searchLaunch(place: LaunchPlace, model: Model): Launch {
  const request = { model: model.id, ...thinkingFields(model, { maxTokens: MAX_OUTPUT }), messages: [] };
  const choices = { mode: "pi", contextWindow: 200_000, compat: model.compat, cacheRetention: "none" } as const;
  const launch = describeLaunch(place, request, { ...choices, builtins: [SEARCH_TOOL] });
  return { ...launch, controlEnv: { ...launch.controlEnv, ...FUSE_ENV } };
}

/**
 * A history that ends in a call that was put off. The CLI runs such a call as it resumes, which saves the request in
 * which the model would only have repeated the query.
 */
function deferredSearch({ query, allowedDomains, blockedDomains }: SearchQuery): Entry[] {
  const input = {
    query: query.toWellFormed(),
    allowed_domains: allowedDomains?.length ? allowedDomains : undefined,
    blocked_domains: blockedDomains?.length ? blockedDomains : undefined,
  };
  const call = { toolUseID: CALL_ID, toolName: SEARCH_TOOL, toolInput: input };
  const hook = { hookName: "pi", hookEvent: "PreToolUse", permissionMode: "default" };
  return [
    { type: "user", content: [{ type: "text", text: "Search the web." }] },
    { type: "assistant", content: [{ type: "tool_use", id: CALL_ID, name: SEARCH_TOOL, input }] },
    { type: "note", note: { type: "attachment", attachment: { type: "hook_deferred_tool", ...call, ...hook } } },
  ];
}
