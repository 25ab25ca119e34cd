import { type Model, type SearchQuery, thinkingFields } from "@pi-claude/pi-stream";
import type { Entry } from "../history/entries.ts";
import { describeLaunch, type Launch, type LaunchPlace } from "../launch/describe-launch.ts";
import { FUSE_ENV } from "../launch/environment.ts";

export const SEARCH_TOOL = "WebSearch";
export const MAX_OUTPUT = 8192;

const CALL_ID = "toolu_pi_search";

/** A process whose only tool is the search. Its fuse is set from the start, so the search is its only request. */
export function searchLaunch(place: LaunchPlace, model: Model): Launch {
  const request = { model: model.id, ...thinkingFields(model, { maxTokens: MAX_OUTPUT }), messages: [] };
  const choices = { mode: "pi", contextWindow: 0, compat: model.compat, cacheRetention: "none" } as const;
  const launch = describeLaunch(place, request, { ...choices, builtins: [SEARCH_TOOL] });
  return { ...launch, controlEnv: { ...launch.controlEnv, ...FUSE_ENV } };
}

/**
 * A history that ends in a call that was put off. The CLI runs such a call as it resumes, which saves the request in
 * which the model would only have repeated the query.
 */
export function deferredSearch({ query, allowedDomains, blockedDomains }: SearchQuery): Entry[] {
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
