import { ClaudeError, type ErrorCode } from "./claude-error.ts";

/**
 * The error for a refusal that is about the account, so that no retry can cure it. Undefined for any other. These go by
 * their words, since the service sends some as a 429 and gateways change the status. The message opens with `said`.
 * `words` are the same before any secret was taken out of them.
 * @internal
 */
export function lastingRefusal(status: number | undefined, said: string, words = said): ClaudeError | undefined {
  const text = words.slice(0, MAX_READ);
  const error = (code: ErrorCode, advice: string): ClaudeError =>
    new ClaudeError(code, `${said.replace(/\.?$/, ".")} ${advice}`);
  if (LONG_WINDOW.test(text)) return error("window_not_included", ADVICE.window);
  // A spent plan is a 429. With a 400, the service has asked for credits whatever room the plan has.
  if (OTHER_APP.test(text) || (status === 400 && isOutOfCredits(text))) return error("plan_refused", ADVICE.plan);
  if (isOutOfCredits(text)) return error("plan_spent", ADVICE.credits);
  // A gateway that is busy may also quote why its fallback failed.
  if (BUSY.includes(status)) return undefined;
  const isFinal = status === 400 || status === 403 || status === 404;
  if (BARRED_MODEL.test(text) || (isFinal && ABSENT_MODEL.test(text))) return error("refused", ADVICE.model);
  return undefined;
}

/**
 * Whether a refusal says that the account's usage credits are spent.
 * @internal
 */
export function isOutOfCredits(words: string): boolean {
  return /out of (?:extra usage|usage credits)|(?:extra usage|usage credits) (?:is|are) (?:exhausted|spent)/i.test(
    words,
  );
}

const MAX_READ = 4000;
const BUSY: readonly unknown[] = [429, 503, 529];

const LONG_WINDOW =
  /(?:extra usage|credits) (?:is |are )?required for (?:long|1M)[ -]context|long.context requests require|long context beta is not (?:yet )?available|incompatible with the long context beta/i;
const OTHER_APP = /third.party apps? .{0,40}(?:extra usage|usage credits)/i;
/** A gateway may pass these on as a 401 or a 500. */
const BARRED_MODEL =
  /must have data retention enabled|data retention mode .{0,40}not available|model requires .{0,20}data retention|not allowed to access model|(?:not|n't) have access to (?:the |this )?model/i;
/** Under another status, these can be a passing fault. "X with this model is not allowed" is about X. */
const ABSENT_MODEL =
  /^model: \S+$|issue with the selected model|model_not_found|invalid model name|model identifier is invalid|(?<!\b(?:for|with|on) (?:this |the )?)\bmodel(?::? \S+)? (?:is not|isn't) (?:available|allowed|enabled)/i;

const CREDITS = 'usage credits (on transport "cli", also set cli.allowUsageCredits)';
const OTHER_PAYERS = 'an API key (pi --provider anthropic), or a gateway (transport "oauth")';

const ADVICE = {
  window:
    "The service does not give this account the model's long context window. " +
    `Choose another model with /model, or pay with ${CREDITS}.`,
  plan:
    "It is the service's decision not to bill this request to your plan, and pi-claude has no way round it. " +
    `You can pay with ${CREDITS}, ${OTHER_PAYERS}.`,
  credits: `You can pay with more ${CREDITS}, ${OTHER_PAYERS}. If a plan's limit is spent too, /claude usage shows its reset.`,
  model: "Choose another model with /model, or ask whoever runs the account for access to this one.",
};
