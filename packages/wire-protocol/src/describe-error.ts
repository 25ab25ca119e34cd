import type { ClaudeError, ErrorCode } from "./claude-error.ts";
import { misleadsPi } from "./misleads-pi.ts";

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
  refused: "The request was refused",
  prompt_blocked: "The prompt was blocked",
  too_large: "The request or its reply is over a size limit",
  protocol: "The answer could not be understood",
  config: "A setting is wrong",
  unexpected: "The request failed",
};
