import { ClaudeError, type ErrorCode } from "./claude-error.ts";
import { lastingRefusal } from "./lasting-refusal.ts";
import { readOverflow } from "./overflow.ts";

/** What else is known of a failed request. */
export interface ApiErrorFacts {
  /** The `type` in the error's body, such as `"rate_limit_error"`. */
  type?: string;
  /** When a limit ends, in epoch milliseconds. */
  resetsAt?: number;
}

/**
 * Classifies the service's answer to a failed request. Without a status, it is an error event in mid-stream. Where the
 * account is the reason, advice follows the service's words.
 */
export function apiError(status: number | undefined, message: string, facts: ApiErrorFacts = {}): ClaudeError {
  const known = status ?? STATUS_OF_TYPE.get(facts.type);
  return lastingRefusal(known, message) ?? new ClaudeError(codeOf(known, message, facts), message);
}

/**
 * Whether a limit outlasts pi's retries. The time of its reset says more than its wording, except of a spend cap.
 * @internal
 */
export function isSpentLimit(message: string, { type = "", resetsAt }: ApiErrorFacts = {}): boolean {
  const text = `${type} ${message}`;
  if (SPEND_CAP.test(text)) return true;
  if (resetsAt !== undefined) return resetsAt - Date.now() > LONGEST_WAIT_MS;
  return LONG_LIMIT.test(text) && !SHORT_LIMIT.test(text);
}

/** pi's retries are over within seconds, so they cannot outlast a longer wait. */
const LONGEST_WAIT_MS = 300_000;

const SPEND_CAP =
  /spend(?:ing)?.?(?:limit|cap)|budget.?(?:has been |is )?(?:exceeded|spent|exhausted)|(?:exceeded|out of|over).?(?:your )?budget|insufficient.(?:quota|credit)|credit balance|out of credits|credits are required|billing_error/i;
const LONG_LIMIT = /(?<!not your )usage.?limit|daily|weekly|monthly|per.(?:day|week|month)/i;
const SHORT_LIMIT = /temporar|per.(?:second|min)|\b[RT]PM\b/i;

/**
 * The HTTP status that goes with the `type` of an error event.
 * @internal
 */
export const STATUS_OF_TYPE: ReadonlyMap<string | undefined, number> = new Map([
  ["invalid_request_error", 400],
  ["authentication_error", 401],
  ["billing_error", 402],
  ["permission_error", 403],
  ["not_found_error", 404],
  ["request_too_large", 413],
  ["rate_limit_error", 429],
  ["api_error", 500],
  ["timeout_error", 504],
  ["overloaded_error", 529],
]);

/** Bedrock words a rate limit as "Too many tokens, please wait". */
const THROTTLED = /rate limit|too many requests|throttl|please wait/i;

/** pi takes "exceeds the limit of" for an overflow, but no compaction makes an image smaller. */
const IMAGE_LIMIT = /\bimage\b.{0,80}exceeds the limit of/i;

function codeOf(status: number | undefined, message: string, facts: ApiErrorFacts): ErrorCode {
  if (status === 413) return "context_overflow";
  if (status === 401) return "signed_out";
  if (status === 429) return isSpentLimit(message, facts) ? "plan_spent" : "rate_limited";
  // Gateways pass an overflow on under any status, 500 too.
  if (readOverflow(message) && !IMAGE_LIMIT.test(message)) {
    return THROTTLED.test(message) ? "rate_limited" : "context_overflow";
  }
  if (status === 529 || (status === undefined && /overloaded/i.test(message))) return "overloaded";
  if (status === undefined) return "connection";
  return (status >= 500 && status !== 501) || status === 408 ? "server_error" : "refused";
}

/**
 * The error for two refusals whose words point the wrong way: a 401 that the gateway got from its own upstream, and a
 * path that is not found because the base URL has too much of it. Undefined for any other. It opens with `said`.
 * `words` are the same before any secret was taken out of them.
 * @internal
 */
export function gatewayCause(
  status: number | undefined,
  said: string,
  baseUrl: string,
  words = said,
): ClaudeError | undefined {
  const opening = said.replace(/\.?$/, ".");
  if (status === 401 && isUpstreamRefusal(words)) {
    const cause = "Most likely the gateway's own key for the model service was refused, and your sign-in is fine.";
    return new ClaudeError("refused", `${opening} ${cause} Tell whoever runs the gateway.`);
  }
  const extra = /(\/v1(?:\/messages)?)\/*$/.exec(baseUrl)?.[1];
  if (!extra || (status !== 403 && status !== 404 && status !== 405)) return undefined;
  return new ClaudeError("config", `${opening} The base URL ends in ${extra}, which each request adds. Remove it.`);
}

/**
 * For the 401 of a request with a bearer token. It had no `x-api-key`, so a complaint about one comes from further on.
 * @internal
 */
export function isUpstreamRefusal(said: string): boolean {
  return /invalid x-api-key|upstream|(?:Anthropic|Bedrock|Vertex_?AI)Exception/i.test(said);
}
