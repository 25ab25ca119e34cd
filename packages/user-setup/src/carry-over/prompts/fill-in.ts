import { dirname } from "node:path";
import { isYes } from "../markdown.ts";
import type { Prompt } from "./find-prompts.ts";

const SHELL_LINE = /^[ \t]*```![ \t]*\n([\s\S]*?)\n[ \t]*```|(?<=^|\s)!`([^`\n]+)`/gm;
/** A quoted part of an argument, or an escaped space. */
const QUOTED = /(?<![^\s=])(?:"((?:\\.|[^"\\])*)"|'([^']*)')(?!\w)|\\ /g;
const UNSUPPORTED = ["allowed-tools", "disallowed-tools", "model", "effort", "context", "agent", "hooks", "paths"];

export interface Arguments {
  /** As typed. */
  all: string;
  each: string[];
}

/** What a skill or command asks for that pi does not do. */
export function unsupportedIn({ fields, body }: Prompt): string[] {
  return [
    ...(body.search(SHELL_LINE) >= 0 ? ["shell lines"] : []),
    ...UNSUPPORTED.filter((field) => (fields[field] ?? "inherit") !== "inherit"),
    ...(isYes(fields["user-invocable"] ?? true) ? [] : ["user-invocable"]),
  ];
}

/** Splits as a shell does, except that a quote inside a word, as in "it's", is text. */
export function parseArguments(all: string): Arguments {
  const words = all.match(new RegExp(`(?:${QUOTED.source}|\\S)+`, "g")) ?? [];
  const plain = (_whole: string, double?: string, single?: string): string =>
    double?.replace(/\\(["\\])/g, "$1") ?? single ?? " ";
  return { all, each: words.map((word) => word.replace(QUOTED, plain)) };
}

/**
 * The text with Claude Code's placeholders filled in, and with a note for each shell line. `taken` says whether an
 * argument went into it. Without `args`, their placeholders stay.
 */
export function fillIn(
  prompt: Prompt,
  variables: Record<string, string>,
  args?: Arguments,
): { text: string; taken: boolean } {
  const { kind, path, fields, body } = prompt;
  const names = [fields.arguments]
    .flat()
    .flatMap((value) => (typeof value === "string" ? (value.match(/[\w-]+/g) ?? []) : []));
  const values = new Map(
    Object.entries({ ...variables, ...(kind === "skills" && { CLAUDE_SKILL_DIR: dirname(path) }) }),
  );
  const named = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => `|${name}(?![\\w[])`)
    .join("");
  const placeholder = new RegExp(
    String.raw`\$\{(CLAUDE_\w+)\}|((?<!\\)\\)?\$(ARGUMENTS\[\d+\]|ARGUMENTS|\d+(?!\w)${named})`,
    "g",
  );
  let taken = false;

  function argument(token: string, { all, each }: Arguments): string | undefined {
    if (token === "ARGUMENTS") return all;
    const index = /^(?:ARGUMENTS\[)?(\d+)\]?$/.exec(token)?.[1];
    return index ? each[Number(index)] : (each[names.indexOf(token)] ?? "");
  }

  // In one pass, so that an argument stays text whatever it holds.
  const text = body
    .replace(
      SHELL_LINE,
      (_line, block?: string, inline?: string) => `[Not run, so its output is missing: ${block ?? inline}]`,
    )
    .replace(placeholder, (whole, variable: string | undefined, escaped: string | undefined, token: string) => {
      if (variable) return values.get(variable) ?? whole;
      if (!args) return whole;
      if (escaped) return whole.slice(1);
      const value = argument(token, args);
      taken ||= Boolean(value);
      return value ?? whole;
    });
  return { text, taken };
}
