import { sep } from "node:path";
import ignore from "ignore";

/** Each pair of braces multiplies the patterns. */
const MAX_EXPANDED = 1000;
/** Each `**` multiplies the time that a match can take. */
const MAX_GLOBSTARS = 4;

/** The patterns in a rule's `paths`: a list, or one text with commas. None means that the rule always applies. */
export function patternsIn(paths: unknown): string[] {
  const patterns = [paths]
    .flat()
    .flatMap((text) => (typeof text === "string" ? (text.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []) : []))
    .map((pattern) => pattern.trim())
    .filter(Boolean);
  return patterns.every((pattern) => pattern === "**") ? [] : patterns;
}

/** Tests a relative path as Claude Code does: by the rules of `.gitignore`, with braces, and in any letter case. */
export function matcherOf(patterns: string[]): (path: string) => boolean {
  const rules = ignore();
  let room = MAX_EXPANDED;
  for (const pattern of patterns) {
    if (pattern.split("**").length - 1 > MAX_GLOBSTARS) continue;
    const expanded = expandBraces(pattern, room);
    room -= expanded.length - 1;
    rules.add(expanded.map((each) => each.replace(/\/\*\*$/, "")));
  }
  return (path) => {
    try {
      return rules.ignores(path.replaceAll(sep, "/"));
    } catch {
      // The path leads out of the folder.
      return false;
    }
  };
}

/** A pattern that would become more than `limit` stays as it is. */
function expandBraces(pattern: string, limit: number): string[] {
  let expanded = [""];
  for (const [index, part] of pattern.split(/\{([^{}]*)\}/).entries()) {
    const choices = index % 2 === 1 ? part.split(",").map((choice) => choice.trim()) : [part];
    if (choices.length > 1 && expanded.length * choices.length > limit) return [pattern];
    expanded = expanded.flatMap((start) => choices.map((choice) => start + choice));
  }
  return expanded;
}
