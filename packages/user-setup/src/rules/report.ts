import type { SettingsFile } from "../settings/claude-settings.ts";
import { fitsPattern, onlyManagedCount, parameterOf, type Rule, rulesIn } from "../settings/permission-rules.ts";
import type { CarryOverCheck } from "../setup.ts";
import { BOUND_TOOLS } from "./calls.ts";
import { isPathRule } from "./path-rules.ts";

const name = "Permissions";
const MAX_LISTED = 20;

/** The doctor's rows. They name files and tools, and never what stands in a rule's brackets. */
export function ruleRows(files: readonly SettingsFile[]): CarryOverCheck[] {
  // The doctor's row on MCP is about the others.
  const rules = rulesIn(files).filter(({ tool }) => !tool.startsWith("mcp__"));
  const holding = rules.filter(binds);
  const idle = rules.filter((rule) => !binds(rule));
  const malformed = rules.filter(({ isMalformed }) => isMalformed);
  const from = holding.length > 0 ? ` From ${counted(holding.map(({ file }) => file.name))}.` : "";
  const only = onlyManagedCount(files) ? " Your organisation lets only its own rules count." : "";
  const rows: CarryOverCheck[] = [
    { result: "ok", name, detail: `Deny and ask rules that bind pi's tools: ${holding.length}.${from}${only}` },
  ];
  if (idle.length > 0) {
    rows.push({ result: "note", name, detail: `Rules that bind nothing in pi: ${counted(idle.map(toolOf))}.` });
  }
  if (malformed.length > 0) {
    const where = counted(malformed.map((rule) => `${toolOf(rule)} in ${rule.file.name}`));
    const detail = `Malformed rules, which Claude Code skips and pi reads as best it can: ${where}.`;
    rows.push({ result: "note", name, detail, remedy: "Write each as Tool or Tool(pattern), such as Bash(rm *)." });
  }
  return rows;
}

function binds(rule: Rule): boolean {
  const names = [...BOUND_TOOLS.values()].flatMap((tool) => tool.names);
  if (!rule.content) return names.some((known) => fitsPattern(rule.tool, known));
  if (isPathRule(rule) || rule.tool === "Bash" || rule.tool === "PowerShell") return true;
  return names.includes(rule.tool) && parameterOf(rule) !== undefined;
}

/** A rule that lacks its brackets may have anything in place of a tool's name. */
function toolOf({ tool }: Rule): string {
  return /^[A-Z*][A-Za-z*]{0,39}$/.test(tool) ? tool : "an unknown tool";
}

function counted(items: string[]): string {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  const shown = [...counts].slice(0, MAX_LISTED).map(([item, count]) => `${item} (${count})`);
  return [...shown, ...(counts.size > MAX_LISTED ? ["and more"] : [])].join(", ");
}
