import * as agent from "@mariozechner/pi-coding-agent";
import { withoutBlocked } from "@pi-claude/pi-stream";
import type { ExportedMessage } from "@pi-claude/user-setup/sessions";

/** The messages that compactions have replaced, and then those that the model sees now, summary first. */
export function wholeBranch(session: agent.ExtensionContext["sessionManager"]): ExportedMessage[] {
  const branch = session.getBranch();
  const last = agent.getLatestCompactionEntry(branch);
  const keptFrom = last ? branch.findIndex(({ id }) => id === last.firstKeptEntryId || id === last.id) : 0;
  const edits = new Map(branch.map((entry) => [editedBy(entry), entry]));
  const replaced = branch.slice(0, keptFrom).flatMap((entry) => {
    const edit = edits.get(entry.id);
    const alone = [{ ...entry, parentId: null }, ...(edit ? [{ ...edit, parentId: entry.id }] : [])];
    return agent.buildSessionContext(alone, (edit ?? entry).id).messages;
  });
  const { messages } = agent.buildSessionContext(session.getEntries(), session.getLeafId());
  return withoutBlocked([...replaced, ...messages]).flatMap((message): ExportedMessage[] =>
    message.role === "compactionSummary" ? [message] : agent.convertToLlm([message]),
  );
}

/** In newer versions of pi, an entry can change what the model sees of an earlier one, or hide it. */
export function editedBy(entry: { type: string; targetId?: string }): string | undefined {
  return entry.type === "context_edit" ? entry.targetId : undefined;
}
