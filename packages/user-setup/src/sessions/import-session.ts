import type { Message } from "@mariozechner/pi-ai";
import type { ExtensionCommandContext, SessionManager } from "@mariozechner/pi-coding-agent";
import { createToolMap, type Tool, type ToolMap } from "@pi-claude/tool-mapping";
import { chooseSession, fit, type Picker } from "./choose-session.ts";
import { convertSession, type Step } from "./convert-session.ts";
import { readSession } from "./read-session.ts";

export interface ImportOptions {
  /** Claude Code's folder, usually `~/.claude`. It is only read. */
  configDir: string;
  /** pi's tools, as from `pi.getAllTools()`. */
  tools: readonly Tool[];
  signal?: AbortSignal;
  /** The name that the user gave this project's folder in `projects`, if any. */
  projectName?: string;
  /** Claude Code's name for an MCP tool of pi's. */
  mcpName?(piName: string): string | undefined;
  /** Shows the list in place of pi's `select`, which can neither search nor scroll. */
  pick?: Picker;
}

/** With `"imported"`, the user has been told, and `ctx` belongs to a session that has ended: do not use it again. */
export type ImportOutcome = { type: "imported" } | { type: "not_imported"; text: string; failed: boolean };

/** pi reads a session file into one string, and a string ends at about this size. */
const MAX_MEGABYTES = 500;
const NAME_COLUMNS = 60;

/**
 * Continues a Claude Code session of this folder as a new pi session. `id` may be the start of one. If it is empty, or
 * words of a title, the user is asked.
 */
export async function importSession(
  id: string,
  ctx: ExtensionCommandContext,
  options: ImportOptions,
): Promise<ImportOutcome> {
  const chosen = await chooseSession(id, ctx, options);
  if ("failed" in chosen) return { type: "not_imported", ...chosen };
  if (chosen.bytes > MAX_MEGABYTES * 1e6)
    return refusal(`That session is over ${MAX_MEGABYTES} MB, the most that can be imported.`);
  const transcript = await readSession(chosen.path, options.signal);
  const steps = convertSession(transcript, callReader(options));
  const { damagedLines } = transcript;
  const damage = damagedLines > 0 ? ` Damaged lines that were left out: ${damagedLines}.` : "";
  const count = steps.filter(({ type }) => type === "message").length;
  if (count === 0) return refusal(`That session holds no message.${damage}`);

  const title = fit(chosen.title, NAME_COLUMNS);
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

/** Turns a call of Claude Code's into pi's. */
export function callReader({ tools, mcpName }: Pick<ImportOptions, "tools" | "mcpName">): ToolMap["fromWire"] {
  const { fromWire } = createToolMap(tools);
  const piNames = new Map(tools.map(({ name }) => [mcpName?.(name), name]));
  return ({ name, input }) => fromWire({ name: piNames.get(name) ?? name, input });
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
