import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word } from "unbash";

/** Claude Code asks about a longer one. */
const MAX_LENGTH = 10_000;
/** The characters that shells do not all read in one way, and those that hide a part of a line from the eye. */
const ODD = /[^\P{Cc}\n\t]|[^\P{Z} ]|\p{Cf}|\\[ \t]|\S\\\n/u;

/** A program with arguments that are all known before it runs. */
export interface PlainCommand {
  /** Without their quotes. */
  words: string[];
  /** Its words as they are written, without its redirections. */
  text: string;
  /** The same with no quotes around the program. */
  unquoted: string;
  hasGlob: boolean;
}

/**
 * The commands of a line that holds nothing else than lists, pipes and `if`, and that writes to no file by redirection.
 * Undefined for any other line, such as one with a variable, a substitution or a loop.
 */
export function plainCommandsOf(line: string): PlainCommand[] | undefined {
  if (line.length > MAX_LENGTH || ODD.test(line)) return undefined;
  const commands: PlainCommand[] = [];
  let isPlain = true;
  function visit(node: SyntaxNode): void {
    const command = node.type === "Command" && plainCommand(node, line);
    if (command) commands.push(command);
    else if (isList(node)) forEachChild(node, visit);
    else isPlain = false;
  }
  visit(parse(line));
  return isPlain && commands.length > 0 ? commands : undefined;
}

/** The words of the command whose exit code is most likely the line's. */
export function lastCommandOf(line: string): string {
  let node: SyntaxNode | undefined = parse(line).commands.at(-1)?.command;
  while (node?.type === "AndOr" || node?.type === "Pipeline") node = node.commands.at(-1);
  return node?.type === "Command" ? [node.name, ...node.args].map((word) => word?.text).join(" ") : "";
}

function isList(node: SyntaxNode): boolean {
  if (node.type === "Script") return !node.errors?.length;
  if (node.type === "Statement") return !node.background;
  return ["AndOr", "Pipeline", "If", "Elif", "CompoundList"].includes(node.type);
}

function plainCommand({ name, prefix, args, redirects }: Command, line: string): PlainCommand | undefined {
  const words = args.filter((arg) => arg.type === "Word");
  if (!name || prefix.length > 0 || words.length < args.length) return undefined;
  const end = (words.at(-1) ?? name).end;
  if (![name, ...words].every(isKnown) || hasGlob(name)) return undefined;
  if (!redirects.every((redirect) => redirect.pos >= end && isHarmless(redirect))) return undefined;
  const text = line.slice(name.pos, end);
  return {
    words: [name, ...words].map(({ value }) => value),
    text,
    unquoted: /\s/.test(name.value) ? text : name.value + line.slice(name.end, end),
    hasGlob: words.some(hasGlob),
  };
}

function isKnown({ text, value, parts = [] }: Word): boolean {
  // zsh expands `=name`, `~[name]` and `<1-9>`, and Claude Code asks about them even in quotes.
  if (/^=\w|~\[|<\d*-\d*>|\n/.test(value) || /^~[^/]/.test(text)) return false;
  // Claude Code takes a `~` in quotes for the home too, and keeps every command from a process's variables.
  if ((value[0] === "~" && text[0] !== "~") || /\/proc\/.*\/environ/.test(value)) return false;
  if (text.replace(/'[^']*'/g, "").includes("$")) return false;
  // Claude Code takes more for a brace expansion than bash does, such as `@{u}..HEAD`.
  const quoted = parts.filter(({ type }) => type === "SingleQuoted" || type === "DoubleQuoted");
  const bare = quoted.reduce((rest, part) => rest.replace(part.text, ""), text);
  if (bare.includes("{") && /[,'"]|\.\./.test(text)) return false;
  return parts.every((part) =>
    part.type === "DoubleQuoted"
      ? part.parts.every((inner) => inner.type === "Literal" && !inner.text.includes("$"))
      : part.type === "Literal" || part.type === "SingleQuoted" || (part.type === "Glob" && !/[$`(]/.test(part.text)),
  );
}

function hasGlob({ parts = [] }: Word): boolean {
  return parts.some(({ type }) => type === "Glob");
}

function isHarmless(redirect: Redirection): boolean {
  if (redirect.type !== "Redirect" || redirect.descriptor?.type === "FileDescriptorVariable") return false;
  const { operator, target } = redirect;
  if (operator === "<") return target !== undefined && isKnown(target) && !hasGlob(target);
  return operator === ">&" ? /^[12]$/.test(target?.text ?? "") : /^&?>$/.test(operator) && target?.text === "/dev/null";
}
