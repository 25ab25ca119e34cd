import { fieldsOf } from "../files/json.ts";
import { printable } from "../files/text.ts";
import type { Verdict } from "../verdict.ts";
import type { SettingsFile } from "./claude-settings.ts";

/** One entry of `permissions.deny` or `permissions.ask`, such as `Bash(rm:*)`. */
export interface Rule {
  type: "deny" | "ask";
  text: string;
  /** Claude's name for the tool. It may hold `*`. */
  tool: string;
  /** What stands between the brackets, with `\(`, `\)` and `\\` read. Without it, the rule is for every call. */
  content?: string;
  /** Claude Code skips such a rule. Here it holds as it was most likely meant. */
  isMalformed?: boolean;
  file: SettingsFile;
}

/** Deny rules come first, since they outrank ask rules from any file. */
export function rulesIn(files: readonly SettingsFile[]): Rule[] {
  const counted = onlyManagedCount(files) ? files.filter(({ scope }) => scope === "managed") : files;
  return (["deny", "ask"] as const).flatMap((type) =>
    counted.flatMap((file) =>
      [fieldsOf(file.fields.permissions)[type]]
        .flat()
        .flatMap((text) => (typeof text === "string" ? { type, text, file, ...parseRule(text) } : [])),
    ),
  );
}

/** An organisation can set aside everyone else's rules, even those that deny. */
export function onlyManagedCount(files: readonly SettingsFile[]): boolean {
  const choices = files.map(({ scope, fields }) =>
    scope === "managed" ? fields.allowManagedPermissionRulesOnly : null,
  );
  return choices.findLast((choice) => typeof choice === "boolean") === true;
}

export function parseRule(text: string): Pick<Rule, "tool" | "content" | "isMalformed"> {
  const open = text.indexOf("(");
  const name = (open < 0 ? text : text.slice(0, open)).trim();
  // pi's own names for the tools are in lower case.
  const tool = /^[a-z]+$/.test(name) ? name.charAt(0).toUpperCase() + name.slice(1) : name;
  const close = text.lastIndexOf(")");
  const written = open < 0 ? "" : text.slice(open + 1, close > open ? close : undefined);
  const content = written.replace(/\\([()\\])/g, "$1");
  return {
    tool,
    ...(content !== "" && content !== "*" && { content }),
    ...((tool === "" || text !== (written ? `${tool}(${written})` : tool)) && { isMalformed: true }),
  };
}

/** Whether a name fits a pattern in which `*` stands for any text. */
export function fitsPattern(pattern: string, name: string): boolean {
  return fits(pattern.split("*"), name);
}

/** The fixed pieces of a text, with a wildcard between each two. */
export type Pattern = readonly string[];

export function fits(pattern: Pattern, text: string): boolean {
  const head = pattern[0] ?? "";
  if (pattern.length === 1 || !text.startsWith(head)) return head === text;
  let at = head.length;
  for (const piece of pattern.slice(1, -1)) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.slice(at).endsWith(pattern.at(-1) ?? "");
}

/** The name and the pattern in a rule such as `Bash(timeout:5000)`. */
export function parameterOf({ content = "" }: Rule): { name: string; pattern: string } | undefined {
  const colon = content.indexOf(":");
  return colon > 0 ? { name: content.slice(0, colon).trim(), pattern: content.slice(colon + 1).trim() } : undefined;
}

/** Whether such a rule fits a call's arguments, in any letter case. It never fits one that is left out. */
export function fitsParameter(rule: Rule, input: Record<string, unknown>): boolean {
  const parameter = parameterOf(rule);
  if (!parameter) return false;
  const values = [input[parameter.name]]
    .flat()
    .filter((value) => ["string", "number", "boolean"].includes(typeof value));
  return values.some((value) => fitsPattern(parameter.pattern.toLowerCase(), String(value).trim().toLowerCase()));
}

/** Names a rule and its file, for the model and the user. */
export function describeRule({ type, text, file }: Rule): string {
  return `the ${type} rule ${printable(text)} in ${file.name}`;
}

export function verdictOf(rule: Rule): Verdict {
  return { type: rule.type, reason: `This call matches ${describeRule(rule)}.` };
}
