import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { quoteKey } from "../config/index.ts";
import { modeOf } from "../host/output.ts";
import { ACTIONS } from "./actions.ts";
import { doctor } from "./doctor/doctor.ts";
import { importSession } from "./import.ts";
import { lift } from "./lift.ts";
import { logout } from "./logout.ts";
import type { Parts } from "./parts.ts";
import type { Line, Report } from "./report.ts";
import { show } from "./show.ts";
import { status } from "./status.ts";
import { transport } from "./transport.ts";
import { usage } from "./usage.ts";
import { wait } from "./wait.ts";

const SLOW_MS = 700;
/** These wait for the user, or show their own progress. */
const NEVER_SLOW = /^(?:mcp\s+approve|import|wait)$/i;
const HELP: Line[] = Object.entries(ACTIONS).map(([name, description]) => [`/claude ${name}`, description]);

/** Carries out `/claude <args>`. */
export async function run(args: string, parts: Parts, ctx: ExtensionCommandContext): Promise<void> {
  const { session, notices } = parts;
  // The TUI puts the report in the place of this notice.
  const showsProgress = modeOf(ctx) === "tui" && !NEVER_SLOW.test(args.trim());
  const cancel = showsProgress ? session.later(() => notices.notify("Working…", "info"), SLOW_MS) : undefined;
  const report = await route(args.trim(), parts, ctx).catch(
    (error): Report => ({ lines: [ClaudeError.from(error).message], failed: true }),
  );
  cancel?.();
  // The session can end while an action runs, and pi then throws at any use of `ctx`.
  if (report && !session.signal.aborted) await show(report, ctx);
}

async function route(args: string, parts: Parts, ctx: ExtensionCommandContext): Promise<Report | undefined> {
  const [word = ""] = args.split(/\s/);
  const [action, rest] = [word.toLowerCase() || "status", args.slice(word.length).trim()];
  const needs = { ...parts, ctx, watch: await parts.plan.watch() };
  if (action === "mcp") {
    const { text, failed } = await parts.mcp.command(rest, ctx);
    return { lines: text, failed };
  }
  if (action === "import") return importSession(needs, rest);
  if (action === "transport") return transport(needs, rest);
  if (action === "doctor") {
    const live = rest.toLowerCase() === "--live";
    return live || !rest ? doctor(needs, { live }) : misuse("/claude doctor takes only --live.");
  }
  const help = (): Report => ({ lines: HELP });
  const carryOut = new Map(Object.entries({ status, usage, wait, lift, logout, help })).get(action);
  if (!carryOut) return misuse(`/claude has no action ${quoteKey(word)}.`);
  return rest ? misuse(`/claude ${action} takes no argument.`) : carryOut(needs);
}

function misuse(problem: string): Report {
  return { lines: [problem, "", ...HELP], failed: true };
}
