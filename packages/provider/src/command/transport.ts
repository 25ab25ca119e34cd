import { PROVIDER } from "../names.ts";
import { connection, transportSource } from "./connection.ts";
import type { Needs } from "./parts.ts";
import type { Line, Report } from "./report.ts";
import { short } from "./session-figures.ts";

const HOW = "/claude transport cli, or /claude transport oauth";

/** Shows the transport, or switches it. Either way it says who pays. */
export async function transport(
  needs: Needs<"settings" | "transports" | "watch" | "ctx">,
  args: string,
): Promise<Report> {
  const { settings, ctx } = needs;
  const wanted = args.toLowerCase();
  if (wanted !== "" && wanted !== "cli" && wanted !== "oauth") return { lines: [`Use ${HOW}.`], failed: true };
  if (wanted === "" || wanted === settings.transport || settings.loaded.blocked) {
    const { lines, failed } = await connection(needs);
    if (settings.loaded.blocked) return { lines, failed };
    return { lines: [...lines, ["Set by", transportSource(settings) ?? "default"], ["To switch", HOW]], failed };
  }

  const before = ctx.model;
  settings.switchTransport(wanted);
  const { lines, failed } = await connection(needs);
  const notes: Line[] = [];
  const after = before?.provider === PROVIDER ? ctx.modelRegistry.find(PROVIDER, before.id) : undefined;
  if (after && after.contextWindow !== before?.contextWindow) {
    notes.push(["Context", `the window is now ${short(after.contextWindow)} tokens`]);
  }
  const done = `Switched to ${wanted} until pi exits. To keep it, set "transport" in claude.json.`;
  return { lines: [done, "", ...lines, ...notes], failed };
}
