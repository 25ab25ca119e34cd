import { type Fields, fieldsOf } from "../../files/json.ts";
import type { Entry } from "./entry.ts";
import type { Budget } from "./policy.ts";

export const INTRO =
  "Skills are instructions for particular tasks. When a task fits one, read its file and follow it. " +
  "Each is listed under its file's path, where * stands for its name (after the last colon, if it has one). " +
  "Relative paths in a skill start at its file's folder.";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const LEAST_WEIGHT = 0.1;

export interface Line {
  entry: Entry;
  text: string;
  /** Its description has given way. */
  isCut: boolean;
}

/**
 * A line for each entry that the model may choose. Every name stays. Descriptions take the room that is left, those of
 * the most used first. `usage` is Claude Code's own count.
 */
export function fit(entries: Entry[], { total, each }: Budget, usage: Fields = {}): Line[] {
  const lines = entries
    .filter(({ forModel }) => forModel !== "hidden")
    .map((entry): Line => {
      const title = entry.title && entry.forModel === "described" ? ` (${entry.title})` : "";
      return { entry, text: `- ${entry.name}${title}`, isCut: false };
    });
  let room = total - lines.map(({ text }) => text).join("\n").length;
  const now = Date.now();
  const score = ({ entry }: Line): number => scoreOf(fieldsOf(usage[entry.name]), now);
  for (const line of lines.toSorted((a, b) => score(b) - score(a))) {
    const { forModel, description } = line.entry;
    if (forModel === "named") continue;
    const shown = description.length > each ? `${description.slice(0, each - 1).toWellFormed()}…` : description;
    const rest = `: ${shown}`;
    line.isCut = rest.length > room;
    if (line.isCut) continue;
    line.text += rest;
    room -= rest.length;
  }
  return lines;
}

/** A use counts half as much with each week. */
function scoreOf({ usageCount, lastUsedAt }: Fields, now: number): number {
  if (typeof usageCount !== "number" || typeof lastUsedAt !== "number") return 0;
  return usageCount * Math.max(0.5 ** ((now - lastUsedAt) / WEEK_MS), LEAST_WEIGHT);
}

/** The lines under their paths. Skills of one folder share a path, since one for each would outweigh the names. */
export function textOf(lines: Line[], intro = INTRO): string {
  const groups = new Map<string, string[]>();
  for (const { entry, text } of lines) {
    const heading = `${patternOf(entry)}${entry.scope ? ` (for work on files in ${entry.scope}/, before others)` : ""}`;
    groups.set(heading, [...(groups.get(heading) ?? [heading]), text]);
  }
  if (groups.size === 0) return "";
  return [intro, ...[...groups.values()].map((group) => group.join("\n"))].filter(Boolean).join("\n\n");
}

function patternOf({ name, path }: Entry): string {
  const [, folder, own, rest] = /^(.*?[\\/])([^\\/]+)([\\/]skill\.md|\.md)$/i.exec(path) ?? [];
  return own === name.split(":").at(-1) ? `${folder}*${rest}` : path;
}
