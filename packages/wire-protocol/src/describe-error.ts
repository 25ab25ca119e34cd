import type { ClaudeError, ErrorCode, Recovery } from "./claude-error.ts";
import { isOverflowWording } from "./overflow.ts";

/** The fields with which a failed reply tells what happened. */
export interface Failure {
  errorCode: ErrorCode;
  /** pi decides whether to retry, compact or stop by searching this text. */
  errorMessage: string;
  /** The error's own message. It is set only where its words would have led pi to the wrong decision. */
  errorDetail?: string;
}

/** The message opens with a phrase that pi reads as the right decision. It is kept whole unless it contradicts that. */
export function describeFailure({ code, recovery, message }: ClaudeError): Failure {
  const text = (message.length > MAX_LENGTH ? `${message.slice(0, MAX_LENGTH)}…` : message).toWellFormed();
  const summary = SUMMARY[code];
  const needsOpening = recovery !== "stop" && !text.toLowerCase().startsWith(summary.toLowerCase());
  const whole = text === "" ? `${summary}.` : needsOpening ? `${summary}: ${text}` : text;
  if (!misleadsPi(whole, recovery)) return { errorCode: code, errorMessage: whole };
  return { errorCode: code, errorMessage: `${summary}.`, errorDetail: text };
}

/** The `errorMessage` alone. Where the user is to see the service's words, use `describeFailure`. */
export function describeError(error: ClaudeError): string {
  return describeFailure(error).errorMessage;
}

const MAX_LENGTH = 2000;

const SUMMARY: Record<ErrorCode, string> = {
  rate_limited: "Rate limit",
  overloaded: "Overloaded",
  server_error: "Server error",
  connection: "Connection error",
  stalled: "Timed out",
  crashed: "Connection lost",
  incomplete_reply: "Connection lost",
  out_of_resources: "Service unavailable",
  context_overflow: "Prompt is too long",
  aborted: "Request was aborted",
  cli_missing: "The claude program was not found",
  cli_unusable: "The claude program cannot be used",
  signed_out: "The sign-in is missing or was refused",
  login_failed: "The login failed",
  plan_spent: "A usage or spend limit is reached",
  usage_credits: "The request would be paid from usage credits",
  plan_refused: "The service does not bill this request to your plan",
  window_not_included: "The account lacks the long context window",
  refused: "The request was refused",
  prompt_blocked: "The prompt was blocked",
  too_large: "The request or its reply is over a size limit",
  protocol: "The answer could not be understood",
  config: "A setting is wrong",
  unexpected: "The request failed",
};

/** Whether either pi host, searching this text, could decide on something other than `recovery`. */
function misleadsPi(text: string, recovery: Recovery): boolean {
  const compacts = isOverflowWording(text) && !CANCELS_COMPACTION.test(text);
  if (recovery === "compact") return !compacts;
  return compacts || (recovery === "retry" ? CANCELS_RETRY : CAUSES_RETRY).test(text);
}

const anyOf = (phrases: string): RegExp => new RegExp(phrases.replaceAll("\n", ""), "i");

// An old pi finds the first five statuses even inside a longer number or an id.
const CAUSES_RETRY = anyOf(String.raw`429|50[0234]|(?<![a-z\d])52[045](?![a-z\d])
|overloaded|server.?(?:error|busy)|internal.?error|"api_error"|currently (?:busy|experiencing high)|is at capacity
|admission ceiling|rate.?limit|rate increased too|too many requests|^throttling error|ResourceExhausted
|(?:service|provider|sharing_usage|sharing_user).?(?:is.?)?(?:temporarily.?)?unavailable
|provider.?returned|provider (?:finish_reason|stopped with)|returned an empty response|reported a failure while
|(?:retrying|forward) upstream|upstream.?(?:connect|request.?failed|stream.read|sse)|reset before headers
|network.?error|connection.?(?:error|refused|lost|closed|reset by|was closed|to the provider)|other side closed|hang up
|fetch failed|failed, reason:|getaddrinfo|ECONN(?:RESET|ABORTED|REFUSED)|ETIMEDOUT|\bEPIPE\b|ENOTFOUND|EAI_AGAIN
|timed? out|timeout|terminated|websocket.?(?:closed|error|connection)|http/?2 (?:stream|request)
|stream (?:was interrupted|ended before|disconnected|has been canceled)|ended (?:without|the response before)
|stopped before completing|cut short after|retry delay|retry your request|try your request again|repeat the request
|schema_enforcement_failed`);

const CANCELS_RETRY = anyOf(String.raw`billing|quota exceeded|insufficient_quota|out of budget|available balance
|UsageLimitError|monthly usage limit|usage_limit_exceeded|reached (?:your monthly|today's)|Google AI Ultra
|"code"\s*:\s*"?1308`);

const CANCELS_COMPACTION = /rate limit|too many requests|^(?:throttling error|service unavailable):/i;
