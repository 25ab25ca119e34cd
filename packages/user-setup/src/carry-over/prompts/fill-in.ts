// Each rule here is Claude Code's, and the topic `arguments` in parity/setup compares the two.
import { dirname } from "node:path";
import { findLines, markOf, replaceLines, type ShellLine } from "../shell-lines/find-lines.ts";
import { fillVariables, VARIABLE } from "../shell-lines/use.ts";
import type { Prompt } from "./entry.ts";

const UNSUPPORTED = ["disallowed-tools", "model", "effort", "context", "agent", "hooks"];

const [DOUBLE, SINGLE] = [String.raw`"((?:\\.|[^"\\])*)"`, "'([^']*)'"];
const QUOTED = new RegExp(String.raw`${DOUBLE}|${SINGLE}|\\(\W)`, "gs");
/** A quote that starts a word and is never closed takes the rest. */
const WORD = new RegExp(String.raw`(?<open>(?!${DOUBLE}|${SINGLE})["'].*)|(?:${QUOTED.source}|[^ \t\r\n])+`, "gs");

/** As in `US$5`. After `-` or `/` at the start of a word, the letters are an option. */
const CURRENCY = String.raw`(?<!\w|(?:^|[\s"'\x60])(?:--?|/))[A-Z]{1,2}\$`;
/** Not a price, such as `$0.05`, `$1,000`, `$5k` or `US$5`. */
const NUMBER = String.raw`(?<!${CURRENCY})(?:0|[1-9]\d*)(?!\w|\.\d|,\d{3}(?!\d))`;
/** An awk program that only prints fields keeps them. Any other loses them to the arguments. */
const AWK = String.raw`\b[gmn]?awk +(?:-F *(?:'[^'$]*'|"[^"$]*"|[^\s'"$]+) +)?'\{ *print *\$\d+(?:[ ,]*\$\d+)* *\}'`;

export interface Arguments {
  /** As typed. */
  all: string;
  each: string[];
}

export interface Filled {
  text: string;
  /** The shell lines in `text`. */
  lines: ShellLine[];
  /** Whether the text has a place for an argument. */
  taken: boolean;
}

/** What a skill or command asks for that pi does not do. */
export function unsupportedIn({ fields }: Prompt): string[] {
  return UNSUPPORTED.filter((field) => (fields[field] ?? "inherit") !== "inherit");
}

/** Quotes and backslashes hold a word together. Nothing is expanded, and `C:\dir` keeps its backslash. */
export function parseArguments(all: string): Arguments {
  const plain = (_whole: string, double?: string, single?: string, escaped = ""): string =>
    double ?? single ?? escaped.replace("\n", "");
  const words = [...all.matchAll(WORD)].filter(([word]) => !/^(?:\\\n)+$/.test(word));
  return { all, each: words.map(({ 0: word, groups }) => groups?.open ?? word.replace(QUOTED, plain)) };
}

/** The values for `${NAME}` in a prompt: `variables`, and its own. */
export function variablesOf(prompt: Prompt, variables: Record<string, string>): Map<string, string> {
  const folder = prompt.kind === "skills" && { CLAUDE_SKILL_DIR: dirname(prompt.path) };
  return new Map(Object.entries({ ...variables, ...prompt.variables, ...folder }));
}

/** What the user typed, as the model gets it. It can start no shell line. */
export function asText(typed: string, values: Map<string, string>): string {
  const apart = typed.replaceAll("`!", "` !").replaceAll("!`", "! `");
  return fillVariables(apart.replace(/(?<=^|\s)!/g, "\\!"), values);
}

/** The text with Claude Code's placeholders filled in, and a note in the place of each shell line. */
export function fillIn(
  prompt: Prompt,
  variables: Record<string, string>,
  args?: Arguments,
): Pick<Filled, "text" | "taken"> {
  const { text, lines, taken } = fill(prompt, variables, args);
  return { text: replaceLines(text, lines, ({ command }) => `[Not run, so its output is missing: ${command}]`), taken };
}

/** Fills in the placeholders, in shell lines too. Without `args`, theirs stay. */
export function fill(prompt: Prompt, variables: Record<string, string>, args?: Arguments): Filled {
  const { fields, body } = prompt;
  const values = variablesOf(prompt, variables);
  const names = namesIn(fields.arguments);
  const named = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => String.raw`${name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?![\w[])|`)
    .join("");
  const token = String.raw`${named}ARGUMENTS\[\d+\]|ARGUMENTS|${NUMBER}`;
  const placeholder = new RegExp(
    String.raw`${AWK}|${VARIABLE.source}|(?<!\\)(?:(\\)\$(?=${named}ARGUMENTS|\d)|(?:\\\\)*\$(${token}))`,
    "g",
  );
  let taken = false;

  function replacement(whole: string, variable?: string, backslash?: string, word?: string): string {
    if (variable) return values.get(variable) ?? whole;
    if (!args) return whole;
    if (backslash) return "$";
    const value = word && argumentFor(word, names, args);
    if (value === undefined) return whole;
    taken = true;
    return whole.slice(0, whole.indexOf("$")) + asText(value, values);
  }

  // In one pass, so that an argument is never taken for a placeholder.
  const own = findLines(body).map((line) => ({ was: markOf(line), is: markOf(line) }));
  const text = body.replace(placeholder, (whole, variable, backslash, word, at: number) => {
    const value = replacement(whole, variable, backslash, word);
    for (const mark of own) if (mark.was > at) mark.is += value.length - whole.length;
    return value;
  });
  return { ...withOnly(new Set(own.map(({ is }) => is)), text), taken };
}

function namesIn(field: unknown): string[] {
  const names: unknown[] = typeof field === "string" ? field.split(/\s+/) : Array.isArray(field) ? field : [];
  return names.filter((name): name is string => typeof name === "string" && !/^\s*\d*$/.test(name));
}

function argumentFor(word: string, names: string[], { all, each }: Arguments): string | undefined {
  if (names.includes(word)) return each[names.indexOf(word)] ?? "";
  return word === "ARGUMENTS" ? all : each[Number(word.replace(/\D/g, ""))];
}

/** A line whose `!` is not at one of `marks` was put together by an argument. A space takes it apart. */
function withOnly(marks: Set<number>, text: string): Pick<Filled, "text" | "lines"> {
  const lines: ShellLine[] = [];
  let spaces = 0;
  const result = replaceLines(text, findLines(text), (line) => {
    if (marks.has(markOf(line))) {
      lines.push({ ...line, start: line.start + spaces });
      return line.written;
    }
    spaces++;
    return line.written.replace("!", line.written.startsWith("!") ? "! " : " !");
  });
  return { text: result, lines };
}
