import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Reply } from "@pi-claude/pi-stream";
import type { GuardOptions } from "@pi-claude/user-setup";
import { printable } from "@pi-claude/user-setup/files";
import { IS_OLD_PI, PROVIDER } from "./host.ts";
import { editedBy } from "./whole-branch.ts";

/**
 * pi 1.10 and later take an overflow out of the conversation before they compact. If the compaction then fails, `pi -p`
 * finds no failed reply, prints nothing and exits with 0. This makes that a failure.
 */
export function failWithoutAnswer(pi: ExtensionAPI, host: NonNullable<GuardOptions["host"]>): void {
  if (IS_OLD_PI) return;
  const loadedAt = Date.now();
  let cause: string | undefined;
  const newer = pi as unknown as { on(name: string, listener: (event: { errorMessage?: string }) => void): void };
  newer.on("session_compact_failed", ({ errorMessage }) => {
    cause = errorMessage;
  });
  host.beforeShutdown(async (ctx) => {
    const reply = droppedReply(ctx);
    if (reply?.provider !== PROVIDER || reply.timestamp < loadedAt) return;
    const why = [reply.errorMessage ?? "The reply was cut short.", cause ?? "pi could not compact the conversation."];
    await host.printAnswer({ text: ["There is no answer.", ...why].map(printable).join("\n"), failed: true });
  });
}

/** The last reply, if pi has taken it out of the conversation. */
function droppedReply({ sessionManager }: ExtensionContext): Reply | undefined {
  const branch = sessionManager.getBranch();
  const last = branch.findLast((entry) => entry.type === "message" && entry.message.role === "assistant");
  const isDropped = last?.type === "message" && branch.some((entry) => editedBy(entry) === last.id);
  const reply = isDropped ? (last.message as Reply) : undefined;
  // Another extension may edit a finished reply.
  return reply?.stopReason === "error" || reply?.stopReason === "length" ? reply : undefined;
}
