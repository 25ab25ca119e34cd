import type { ExtensionCommandContext } from "@mariozechner/pi-coding-agent";
import type { Mcp } from "@pi-claude/user-setup";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { quoteKey } from "../config/index.ts";
import { modeOf } from "../host/terminal.ts";
import type { Parts } from "../request/answer.ts";
import { logout, transport } from "./connection.ts";
import { doctor } from "./doctor/doctor.ts";
import { lift } from "./plan.ts";
import { type Line, type Report, refusal, show } from "./report.ts";
import { continueSession, handBack } from "./sessions.ts";
import { setup } from "./setup.ts";
import { status } from "./status.ts";
import { usage } from "./usage.ts";
import { keepWaitingAfterReload, wait } from "./wait.ts";

/** What can follow `/claude`, with the words of the help and of the completion list. */
const ACTIONS = {
  status: "Sign-in, who pays, context and cache",
  usage: "Limits and when they reset",
  wait: "Go on with the interrupted turn when the plan resets",
  lift: "Lift the stop on usage credits or the long window, after a change of plan",
  setup: "Choose what to bring from Claude Code",
  transport: "Show or switch the transport",
  mcp: "MCP servers configured for Claude Code",
  hooks: "Hooks configured for Claude Code",
  plugins: "Plugins installed for Claude Code",
  import: "Continue a Claude Code session of this folder",
  export: "Hand this conversation to Claude Code",
  logout: "Revoke and remove the login stored in pi",
  doctor: "Check the set-up; --live also makes up to three small requests",
};

const ARGUMENTS = {
  "transport cli": "Your own claude program",
  "transport oauth": "A direct bearer connection",
  "setup all": "Turn all of it on",
  "setup none": "Turn all of it off",
  "hooks approve": "Read this project's hooks, and allow them",
  "hooks revoke": "Withdraw that approval",
  "plugins approve": "Read this project's choice of plugins, and allow it",
  "plugins revoke": "Withdraw that approval",
  "doctor --live": "Also make up to three small requests",
};

const SLOW_MS = 700;
/** These wait for the user, or show their own progress. */
const NEVER_SLOW = /^(?:(?:mcp|hooks|plugins)\s+approve|import|wait|setup\b.*)$/i;
const HELP: Line[] = Object.entries(ACTIONS).map(([name, description]) => [`/claude ${name}`, description]);

/** Registers `/claude`. */
export function installCommand(parts: Parts): void {
  parts.pi.registerCommand("claude", {
    description: `Claude: ${Object.keys(ACTIONS).join(", ")}`,
    getArgumentCompletions: (prefix) => complete(prefix, parts.mcp),
    handler: (args, ctx) => run(args, parts, ctx),
  });
  keepWaitingAfterReload(parts);
}

type Item = { value: string; label: string; description?: string };

export function complete(prefix: string, mcp: Pick<Mcp, "completions">): Item[] | null {
  const typed = prefix.trimStart().replace(/\s+/g, " ");
  const lower = typed.toLowerCase();
  const items = lower.startsWith("mcp ")
    ? mcp.completions(typed.slice("mcp ".length)).map((item) => ({ ...item, value: `mcp ${item.value}` }))
    : Object.entries(lower.includes(" ") ? ARGUMENTS : ACTIONS)
        // Enter after "doctor " must not pick the check that costs tokens.
        .filter(([value]) => value.startsWith(lower) && lower !== "doctor ")
        .map(([value, description]) => ({ value, label: value.replace(/.* /, ""), description }));
  // While a list is open, Enter picks from it and does not run the command.
  return items.length === 0 || items.some(({ value }) => value === typed) ? null : items;
}

/** Carries out `/claude <args>`. */
async function run(args: string, parts: Parts, ctx: ExtensionCommandContext): Promise<void> {
  const { session, notices } = parts;
  // The TUI puts the report in the place of this notice.
  const showsProgress = modeOf(ctx) === "tui" && !NEVER_SLOW.test(args.trim());
  const cancel = showsProgress ? session.later(() => notices.notify("Working…", "info"), SLOW_MS) : undefined;
  const report = await route(args.trim(), parts, ctx).catch((error) => refusal(ClaudeError.from(error).message));
  cancel?.();
  // The session can end while an action runs, and pi then throws at any use of `ctx`.
  if (report && !session.signal.aborted) await show(report, ctx);
}

async function route(args: string, parts: Parts, ctx: ExtensionCommandContext): Promise<Report | undefined> {
  const [word = ""] = args.split(/\s/);
  const [action, rest] = [word.toLowerCase() || "status", args.slice(word.length).trim()];
  if (action === "mcp" || action === "hooks" || action === "plugins") {
    const commands = { mcp: parts.mcp.command, hooks: parts.guards.command, plugins: parts.guards.pluginsCommand };
    const { text, failed } = await commands[action](rest, ctx);
    return { lines: text, failed };
  }
  if (action === "import") return continueSession(parts, ctx, rest);
  if (action === "setup") return setup(parts, ctx, rest);
  if (action === "transport") return transport(parts, ctx, rest);
  if (action === "doctor") {
    const live = rest.toLowerCase() === "--live";
    return live || !rest ? doctor(parts, ctx, { live }) : misuse("/claude doctor takes only --live.");
  }
  const help = (): Report => ({ lines: HELP });
  const carryOut = new Map(Object.entries({ status, usage, wait, lift, export: handBack, logout, help })).get(action);
  if (!carryOut) return misuse(`/claude has no action ${quoteKey(word)}.`);
  return rest ? misuse(`/claude ${action} takes no argument.`) : carryOut(parts, ctx);
}

function misuse(problem: string): Report {
  return { lines: [problem, "", ...HELP], failed: true };
}
