import type { Recovery } from "./claude-error.ts";
import { isOverflowWording } from "./overflow.ts";

/** Whether either pi host, searching this text, could decide on something other than `recovery`. */
export function misleadsPi(text: string, recovery: Recovery): boolean {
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
