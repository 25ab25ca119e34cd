import type { AssistantMessage } from "@mariozechner/pi-ai";

/** Whether a request failed because the plan does not pay for it now. */
export function isPlanRefusal({ errorCode }: AssistantMessage & { errorCode?: string }): boolean {
  return errorCode === "plan_spent" || errorCode === "usage_credits";
}
