import type { Mcp } from "@pi-claude/user-setup";

/** What can follow `/claude`, with the words of the help and of the completion list. */
export const ACTIONS = {
  status: "Sign-in, who pays, context and cache",
  usage: "Limits and when they reset",
  wait: "Go on with the interrupted turn when the plan resets",
  lift: "Lift the stop on usage credits, after a change of plan",
  transport: "Show or switch the transport",
  mcp: "MCP servers configured for Claude Code",
  import: "Continue a Claude Code session of this folder",
  logout: "Revoke and remove the login stored in pi",
  doctor: "Check the set-up; --live also makes up to three small requests",
};

const ARGUMENTS = {
  "transport cli": "Your own claude program",
  "transport oauth": "A direct bearer connection",
  "doctor --live": "Also make up to three small requests",
};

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
