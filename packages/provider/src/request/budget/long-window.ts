import type { AssistantMessageEvent, Model } from "@mariozechner/pi-ai";
import { STANDARD_WINDOW, thresholds } from "@pi-claude/context-budget";
import { failedReply, type Reply } from "@pi-claude/pi-stream";
import { isOutOfCredits } from "@pi-claude/wire-protocol";
import type { Backend } from "../../backends/backend.ts";
import type { Notices } from "../../session/notices.ts";
import { short } from "../../words.ts";
import type { Call } from "../call.ts";
import { type Budget, limitsOf, overNarrowWindow } from "./budget.ts";
import { type Conversation, stateKey } from "./conversation.ts";

type Failure = Extract<AssistantMessageEvent, { type: "error" }>;

interface Request {
  backend: Backend;
  notices: Notices;
  call: Call;
  budget: Budget;
  /** The conversation whose user is to be told. */
  concerned: Conversation | undefined;
}

const STANDARD = `${short(STANDARD_WINDOW)} tokens`;

export const WAY_BACK = "After you add usage credits or change your plan, run /claude lift.";

/** The model as an account has it that the service refuses the long window. */
export function narrowed(model: Model<string>): Model<string> {
  return { ...model, contextWindow: Math.min(model.contextWindow, STANDARD_WINDOW) };
}

/** Whether a failure is, or may be, the refusal of a window that the account lacks. */
export function isAboutWindow({ backend, budget }: Request, { errorCode, errorDetail, errorMessage }: Reply): boolean {
  if (errorCode === "window_not_included") return true;
  // Under some headers, the `claude` program passes that refusal on as spent credits.
  const isForCredits = errorCode === "plan_spent" && isOutOfCredits(errorDetail ?? errorMessage ?? "");
  const isExplained = backend.standing.stops(budget.model.id).length > 0;
  return isForCredits && !isExplained && budget.model.contextWindow > STANDARD_WINDOW && budget.mayBeLong;
}

/** Learns from such a failure. Returns what pi is to be shown, or nothing if the request is to be sent again. */
export async function afterLongWindow(
  request: Request,
  failure: Failure,
  canRetry: boolean,
): Promise<Failure | undefined> {
  const { backend, call, budget } = request;
  const { model } = budget;
  const { errorDetail, ...reply }: Reply = failure.error;
  const isCertain = reply.errorCode === "window_not_included";
  // A guess is no reason to give up history, unless a summary is wanted anyway.
  if (!isCertain && call.type !== "summary") return withCompactHint(failure);
  const wasAskedFor = backend.asksForLongWindow(model);
  if (!wasAskedFor && !budget.mayBeLong) {
    // The size is not the reason, so sending less cannot help.
    backend.refusals.remove("window", model.id);
    return failure;
  }
  // With the budget off, nothing would keep a request within a smaller window.
  if (model.contextWindow > STANDARD_WINDOW && (wasAskedFor || budget.isEnabled)) {
    budget.narrow(narrowed(model), stateKey(backend.name, model, true));
    if (isCertain) {
      await backend.refusals.add("window", model.id);
      tellNarrowed(request);
    }
  }
  if (wasAskedFor && canRetry) return undefined;
  if (!budget.mayBeLong) return failure;
  if (budget.failed("context_overflow", "", canRetry)) return undefined;
  return budget.piWouldAskAgain ? failedReply(reply, overNarrowWindow()) : failure;
}

/** A later session, too, is told why it is compacted or cut so early. */
export function tellIfCramped(request: Request, { errorCode }: Reply): void {
  const { budget, call, concerned } = request;
  if (!budget.isNarrowed || call.type !== "turn") return;
  const isLong = (concerned?.size?.tokens ?? 0) >= thresholds(limitsOf(budget.model)).compactAt;
  if (isLong || errorCode === "too_large") tellNarrowed(request);
}

function tellNarrowed({ notices, budget, concerned }: Request): void {
  if (concerned?.told.has("window")) return;
  const text =
    `The service has refused this account the long context window of ${budget.model.id}. ` +
    `For a day, requests keep to ${STANDARD}, and a longer conversation is compacted or cut. ${WAY_BACK}`;
  concerned?.told.add("window");
  concerned?.toRetell.add(text);
  notices.notifyOnce(text);
}

function withCompactHint(failure: Failure): Failure {
  const hint = `If your plan has room, the credits may be wanted for a context over ${STANDARD}. Then /compact helps.`;
  const errorMessage = `${failure.error.errorMessage?.replace(/\.?$/, ".")} ${hint}`;
  return { ...failure, error: { ...failure.error, errorMessage } };
}
