import { ClaudeError } from "@pi-claude/wire-protocol";

export function searchNotAvailable(reason: string): ClaudeError {
  return new ClaudeError("refused", `Web search is not available on this account or gateway: ${reason}`);
}

/** Whether the refusal of a search request is about the search tool itself. */
export function refusesSearch({ code, message }: ClaudeError): boolean {
  return code === "refused" && /web.?search|\btools?\b/i.test(message);
}

/** For a reply in which no search gave results. `errorCode` is that of a failed search, if one was run. */
export function noSearchResults(errorCode: string | undefined): ClaudeError {
  if (errorCode === undefined) return searchNotAvailable("The server answered without searching.");
  const message = `The search failed (${errorCode}).`;
  if (errorCode === "too_many_requests") return new ClaudeError("rate_limited", message);
  return new ClaudeError(errorCode === "unavailable" ? "server_error" : "refused", message);
}
