import { redact } from "@pi-claude/pi-stream";
import {
  type AssistantFrame,
  apiError,
  ClaudeError,
  gatewayCause,
  lastingRefusal,
  type RateLimitInfo,
  type ResultFrame,
  STATUS_OF_TYPE,
} from "@pi-claude/wire-protocol";
import { SignedOutError } from "../launch/by-hand.ts";
import { resetsAt } from "../plan/credits-guard.ts";

/** What else is known of a failed turn. */
export interface Circumstances {
  /** The CLI's own report, with its class for the error. */
  failure?: AssistantFrame;
  /** What the CLI has said of limits during this request. */
  limit?: RateLimitInfo;
  gateway?: Gateway;
}

export interface Gateway {
  baseUrl: string;
  /** If so, a complaint about an API key may be about the user's own. */
  getsApiKey: boolean;
  /** What the CLI signs in with. A gateway sometimes quotes the token that it turns down. */
  tokens: string[];
}

const TOO_OLD_FOR_MODEL = /claude_code_version_too_old|Claude Code \S+ does not support this model/;

/** The error that a failed turn stands for. */
export function resultError(result: ResultFrame, { failure, limit, gateway }: Circumstances): ClaudeError {
  const status = statusOf(result);
  const kind = failure?.error;
  const quote = (words: string | undefined): string | undefined => words && redact(words, { values: gateway?.tokens });
  const text = quote(result.result ?? result.errors?.join(" ")) ?? "The claude program gave no reason.";
  // Its advice names its own /login, which is not pi's.
  const reason = text.replace(/(?: · )?Please run \/login(?: · )?/, "");
  const mayBeGateway = gateway && !(status === 401 && gateway.getsApiKey);
  // For any 404, the CLI drops the server's words and blames the model.
  const words = failure?.api_error_params?.server_message;
  const said = quote(words) ?? (status === 404 ? "The server answered 404" : reason);
  const cause = mayBeGateway && gatewayCause(status, said, gateway.baseUrl, words);
  if (cause) return cause;
  if (mayBeGateway && status === 401 && said.startsWith("Not logged in")) return keyRefused();
  const isPlanLimit = status === 429 && limit?.status === "rejected" && namesPlanLimit(limit);
  const own = serviceWords(quote(words) ?? reason);
  const lasting = lastingRefusal(status ?? STATUS_OF_TYPE.get(result.api_error_type), own, words ?? own);
  if (lasting && !(isPlanLimit && lasting.code === "plan_spent")) return lasting;
  if (kind === "authentication_failed" && status !== 403) return new SignedOutError(reason);
  if (isPlanLimit) {
    const when = /\bresets?\b/i.test(text) ? "" : resetsAt(limit);
    return new ClaudeError("plan_spent", `${text}${when}`);
  }
  if (TOO_OLD_FOR_MODEL.test(`${words} ${text}`)) return tooOldForModel(`${words} ${text}`);
  if (kind === "billing_error") return new ClaudeError("refused", text);
  if (status === undefined && kind === undefined && result.subtype === "error_during_execution") {
    return new ClaudeError("crashed", `The claude program failed: ${text}`);
  }
  const passing = kind === undefined || ["server_error", "overloaded", "unknown", "rate_limit"].includes(kind);
  const until = limit?.status === "rejected" && limit.resetsAt ? limit.resetsAt * 1000 : undefined;
  return apiError(status ?? (passing ? undefined : 400), text, { type: result.api_error_type, resetsAt: until });
}

/** Without what the CLI puts around them: a status or raw JSON, on which pi would retry, or that the limit will pass. */
function serviceWords(text: string): string {
  const inJson = /"message":\s*"([^"\\]+)"/.exec(text)?.[1];
  return inJson ?? text.replace(/^API Error: (?:\d{3} |(?:Server is temporarily|Request rejected)[^·]*· )?/, "");
}

/** On a plan, the CLI calls every 429 "rejected". Only one that names a window is the plan's own limit. */
export function namesPlanLimit({ rateLimitType, isUsingOverage }: RateLimitInfo): boolean {
  return rateLimitType !== undefined || isUsingOverage === true;
}

/** An older CLI gives the status only in its text. */
export function statusOf({ api_error_status, result = "" }: ResultFrame): number | undefined {
  return api_error_status ?? (Number(/API Error: (?:.*?\()?([45]\d\d)\b/.exec(result)?.[1]) || undefined);
}

/** When a 401 is about `x-api-key`, the CLI drops the server's words and says that it is not logged in. */
function keyRefused(): ClaudeError {
  return new ClaudeError(
    "refused",
    "The gateway answered 401 about an x-api-key, and the claude program sent none. Most likely the gateway's own " +
      "key for the model service was refused: tell whoever runs it. If it wants a key from you, set cli.useApiKey.",
  );
}

/** The service's own words leave out pi's way out, and an older CLI quotes them as raw JSON. */
function tooOldForModel(said: string): ClaudeError {
  const needed = /version (\d[\d.]*\d) or newer/.exec(said)?.[1];
  return new ClaudeError(
    "refused",
    `The service keeps this model for ${needed ? `Claude Code ${needed} or later` : "a newer Claude Code"}. ` +
      'Run "claude update" in a terminal, or choose an older model with /model.',
  );
}
