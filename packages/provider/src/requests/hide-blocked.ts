import type { ExtensionAPI, SessionEntry } from "@mariozechner/pi-coding-agent";
import { blockedIndexes, withoutBlocked } from "@pi-claude/pi-stream/blocked-prompts";
import { onContext } from "../host/on-context.ts";

/**
 * Keeps a prompt that a managed hook has blocked from every model, whichever provider serves it. pi has stored the
 * prompt by then, so it is left out of each later request and summary. The stored reply marks it across a restart.
 */
export function hideBlocked(pi: ExtensionAPI): void {
  onContext(pi, withoutBlocked);

  // pi takes no new list from these two events, but goes on to summarise the lists that it has shown.
  pi.on("session_before_compact", ({ preparation, branchEntries }) => {
    const { messagesToSummarize: older, turnPrefixMessages: newer, firstKeptEntryId } = preparation;
    // The cut can fall between a prompt and the reply that marks it.
    const kept = branchEntries.slice(branchEntries.findIndex(({ id }) => id === firstKeptEntryId)).map(asMessage);
    const blocked = blockedIndexes([...older, ...newer, ...kept]);
    remove(newer, blocked, older.length);
    remove(older, blocked);
  });
  pi.on("session_before_tree", ({ preparation: { entriesToSummarize } }) => {
    remove(entriesToSummarize, blockedIndexes(entriesToSummarize.map(asMessage)));
  });
}

function asMessage(entry: SessionEntry): { role: string } {
  if (entry.type === "message") return entry.message;
  return { role: entry.type === "custom_message" ? "custom" : "none" };
}

function remove(list: unknown[], indexes: ReadonlySet<number>, offset = 0): void {
  for (let at = list.length - 1; at >= 0; at--) if (indexes.has(at + offset)) list.splice(at, 1);
}
