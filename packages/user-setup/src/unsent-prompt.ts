import type { ExtensionAPI, ExtensionContext, InputEventResult } from "@mariozechner/pi-coding-agent";
import type { GuardOptions } from "./setup.ts";

type Host = Pick<NonNullable<GuardOptions["host"]>, "printAnswer">;

/** Ends a prompt that no model will get, once the user has been told why. A script must not take that for success. */
export async function leaveUnsent(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  host: Host | undefined,
): Promise<InputEventResult> {
  if (!ctx.hasUI && ctx.isIdle() && ctx.sessionManager.getBranch().some(({ type }) => type === "message")) {
    // `pi -p` prints the conversation's last message, which would be the answer to an earlier prompt.
    pi.sendMessage({ customType: "claude-unsent", content: [], display: false });
  }
  await host?.printAnswer({ text: "There is no answer.", failed: true, isUnsent: true });
  return { action: "handled" };
}
