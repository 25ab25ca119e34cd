// An entry point of its own that names no pi package, so that a transport's declarations compile beside either host.
import { ClaudeError } from "@pi-claude/wire-protocol";

/** The service takes at most one of the two lists. */
export interface SearchQuery {
  query: string;
  allowedDomains?: string[];
  blockedDomains?: string[];
}

type Counts = Record<"input" | "output" | "cacheRead" | "cacheWrite", number>;

export interface SearchResult {
  /** The model's findings. */
  text: string;
  /** The service stopped the reply before the model had finished it. The `claude` program does not report this. */
  cutShort?: boolean;
  sources: { title: string; url: string }[];
  /** How many searches the service ran. Each has a fee, which `usage` does not include. */
  searches: number;
  model: string;
  /** In pi's form. */
  usage: Counts & { totalTokens: number; cost: Counts & { total: number } };
}

/** As in pi's options for a request. */
export interface SearchOptions {
  signal?: AbortSignal;
  apiKey?: string;
  headers?: Record<string, string | null>;
  sessionId?: string;
}

/** A web search, as both transports offer it. `Model` is the host's own type. Rejects with a `ClaudeError`. */
export type Search<Model> = (model: Model, query: SearchQuery, options?: SearchOptions) => Promise<SearchResult>;

/** @internal */
export function searchNotAvailable(reason: string): ClaudeError {
  return new ClaudeError("refused", `Web search is not available on this account or gateway: ${reason}`);
}

/**
 * Whether the refusal of a search request is about the search tool itself.
 * @internal
 */
export function refusesSearch({ code, message }: ClaudeError): boolean {
  return code === "refused" && /web.?search|\btools?\b/i.test(message);
}

/**
 * For a reply in which no search gave results. `errorCode` is that of a failed search, if one was run.
 * @internal
 */
export function noSearchResults(errorCode: string | undefined): ClaudeError {
  if (errorCode === undefined) return searchNotAvailable("The server answered without searching.");
  const message = `The search failed (${errorCode}).`;
  if (errorCode === "too_many_requests") return new ClaudeError("rate_limited", message);
  return new ClaudeError(errorCode === "unavailable" ? "server_error" : "refused", message);
}
