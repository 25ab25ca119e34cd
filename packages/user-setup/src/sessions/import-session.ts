import type { Message } from "@mariozechner/pi-ai";
import type { ExtensionCommandContext, SessionManager } from "@mariozechner/pi-coding-agent";
import type { Tool } from "@pi-claude/tool-mapping";
import { printable } from "../files/text.ts";
import { convertSession, type Step } from "./convert-session.ts";
import { listSessions, type StoredSession } from "./list-sessions.ts";
import { readSession } from "./read-session.ts";

export interface ImportOptions {
  /** Claude Code's folder, usually `~/.claude`. It is only read. */
  configDir: string;
  /** pi's tools, as from `pi.getAllTools()`. */
  tools: readonly Tool[];
  signal?: AbortSignal;
}

/** With `"imported"`, the user has been told, and `ctx` belongs to a session that has ended: do not use it again. */
export type ImportOutcome = { type: "imported" } | { type: "not_imported"; text: string; failed: boolean };

/** pi reads a session file into one string, and a string ends at about this size. */
const MAX_MEGABYTES = 500;
const SHORT_ID = 8;

/** Continues a Claude Code session of this folder as a new pi session. `id` may be its start, or empty to ask the user. */
export async function importSession(
  id: string,
  ctx: ExtensionCommandContext,
  options: ImportOptions,
): Promise<ImportOutcome> {
  const chosen = await choose(id.toLowerCase(), await listSessions(options.configDir, ctx.cwd), ctx);
  if ("type" in chosen) return chosen;
  if (chosen.bytes > MAX_MEGABYTES * 1e6)
    return refusal(`That session is over ${MAX_MEGABYTES} MB, the most that can be imported.`);
  const transcript = await readSession(chosen.path, options.signal);
  const steps = convertSession(transcript, options.tools);
  const { damagedLines } = transcript;
  const damage = damagedLines > 0 ? ` Damaged lines that were left out: ${damagedLines}.` : "";
  const count = steps.filter(({ type }) => type === "message").length;
  if (count === 0) return refusal(`That session holds no message.${damage}`);

  const title = printable(chosen.title);
  const told = `Imported "${title}" from Claude Code: ${count} message${count === 1 ? "" : "s"}.${damage}`;
  let tell = (): unknown => process.stderr.write(`${told}\n`);
  const { cancelled } = await ctx.newSession({
    setup: async (manager) => write(steps, title, manager),
    async withSession({ hasUI, ui }) {
      if (hasUI) tell = () => ui.notify(told, damage ? "warning" : "info");
    },
  });
  if (cancelled) return refusal("Another extension cancelled the new session.");
  // pi may redraw its terminal after `withSession`, which would wipe a notice given there.
  tell();
  return { type: "imported" };
}

async function choose(
  id: string,
  sessions: StoredSession[],
  ctx: ExtensionCommandContext,
): Promise<StoredSession | ImportOutcome> {
  if (sessions.length === 0) return refusal("Claude Code has no session of this folder.");
  const matches = sessions.filter((session) => session.id.toLowerCase().startsWith(id));
  const [first] = matches;
  if (!first) return refusal("No Claude Code session of this folder has that id. /claude import lists them.");
  if (id && matches.length === 1) return first;
  const rows = matches.map(row);
  if (!ctx.hasUI)
    return {
      type: "not_imported",
      text: [...rows, "", "Choose one with /claude import <id>."].join("\n"),
      failed: id !== "",
    };
  const picked = await ctx.ui.select("Continue which Claude Code session?", rows);
  return matches[rows.indexOf(picked ?? "")] ?? { type: "not_imported", text: "Nothing was imported.", failed: false };
}

function row({ id, title, changedAt }: StoredSession): string {
  const date = changedAt.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${id.slice(0, SHORT_ID)}  ${date}  ${printable(title)}`;
}

function write(steps: Step[], title: string, manager: SessionManager): void {
  const { model } = manager.buildSessionContext();
  const ids = new Map<Message | undefined, string>();
  for (const step of steps) {
    if (step.type === "message") ids.set(step.message, manager.appendMessage(step.message));
    // pi wants an entry to keep from. If Claude Code kept no message, that is one which the model never sees.
    else
      manager.appendCompaction(
        step.summary,
        ids.get(step.firstKept) ?? manager.appendSessionInfo(title),
        step.tokensBefore,
      );
  }
  manager.appendSessionInfo(title);
  // When the session is resumed, pi would otherwise look for the model of the last imported reply.
  if (model) manager.appendModelChange(model.provider, model.modelId);
}

function refusal(text: string): ImportOutcome {
  return { type: "not_imported", text, failed: true };
}
