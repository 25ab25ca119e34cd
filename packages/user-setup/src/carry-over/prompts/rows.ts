import type { Shared } from "../part.ts";
import { type CarryOverCheck, listed, omissionRows } from "../report.ts";
import type { Catalog } from "./catalog.ts";
import { limitsOf } from "./expander.ts";
import type { Line } from "./listing.ts";
import { kindOf, shownName } from "./names.ts";

export const KINDS = ["skills", "commands", "plugins"] as const;
const TITLES = { skills: "Skills", commands: "Commands", plugins: "Plugin skills" };

/** The doctor's rows for the kinds that are on. */
export function rowsOf(catalog: Catalog, lines: Line[], { place, isOn }: Shared): CarryOverCheck[] {
  const rows = KINDS.filter(isOn).flatMap((kind): CarryOverCheck[] => {
    const entries = catalog.all.filter((entry) => kindOf(entry) === kind && !entry.isOff && !entry.isShadowed);
    const omissions = catalog.omissions.filter((omission) => omission.kind === kind);
    if (kind === "plugins" && entries.length + omissions.length === 0) return [];
    const name = TITLES[kind];
    const limits = entries.flatMap((entry) => limitsOf(entry) ?? []);
    return [
      {
        result: "ok",
        name,
        detail: `In use: ${listed([...new Set(entries.map((entry) => `/${shownName(entry)}`))])}.`,
      },
      ...(limits.length > 0 ? [{ result: "note" as const, name, detail: listed(limits, " ") }] : []),
      ...omissionRows(name, omissions, place),
    ];
  });
  return [...rows, ...[overBudget(lines) ?? []].flat()];
}

export function overBudget(lines: Line[]): CarryOverCheck | undefined {
  const cut = lines.filter(({ isCut }) => isCut).length;
  if (cut === 0) return undefined;
  return {
    result: "note",
    name: "Skill list",
    detail: `The list of skills is over its budget, so the model sees ${cut} of ${lines.length} by name alone. All can still be used.`,
    remedy:
      "To choose which, use skillOverrides in Claude Code's settings. To give the list more room, raise skillListingBudgetFraction there.",
  };
}
