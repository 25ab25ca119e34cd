import * as agent from "@mariozechner/pi-coding-agent";
import { withoutBlocked } from "@pi-claude/pi-stream";
import type { ExportedMessage } from "@pi-claude/user-setup/sessions";

/** The messages that compactions have replaced, and then those that the model sees now, summary first. */
export function wholeBranch(session: agent.ExtensionContext["sessionManager"]): ExportedMessage[] {
  const branch = session.getBranch();
  const last = agent.getLatestCompactionEntry(branch);
  const keptFrom = last ? branch.findIndex(({ id }) => id === last.firstKeptEntryId || id === last.id) : 0;
  const replaced = branch
    .slice(0, keptFrom)
    .flatMap((entry) => agent.buildSessionContext([{ ...entry, parentId: null }], entry.id).messages);
  const { messages } = agent.buildSessionContext(session.getEntries(), session.getLeafId());
  return withoutBlocked([...replaced, ...messages]).flatMap((message): ExportedMessage[] =>
    message.role === "compactionSummary" ? [message] : agent.convertToLlm([message]),
  );
}
