import { isObject, type JsonObject } from "../input-schema.ts";
import { bash } from "./bash.ts";
import { type Builtin, type Origin, refuse, type Translation, withoutEmpty } from "./builtin.ts";
import { edit, glob, read, write } from "./files.ts";
import { grep } from "./grep.ts";

export const BUILTINS: readonly Builtin[] = [read, write, edit, bash, grep, glob];

/**
 * What a model must be told besides Claude's own descriptions of these tools, if any of them is translated. It covers
 * all six, because it is said once and another may be turned on later.
 * @internal
 */
export function correctionsFor(claudeNames: readonly string[]): string | undefined {
  if (!BUILTINS.some(({ claudeName }) => claudeNames.includes(claudeName))) return undefined;
  const opening =
    "pi runs your tools. For those that you have, this holds where their descriptions say otherwise. A tool that " +
    "they name, such as Monitor or Agent, exists only if it is among your tools.";
  return [opening, ...BUILTINS.map(({ claudeName, correction }) => `- ${claudeName}: ${correction}`)].join("\n");
}

/** An extension may replace one of pi's tools. Its replacement is translated only if it takes the same parameters. */
export function hasPiParameters({ piParameters }: Builtin, schema: unknown): boolean {
  if (!isObject(schema) || !isObject(schema.properties)) return false;
  const properties = Object.entries(schema.properties);
  return (
    properties.length === Object.keys(piParameters).length &&
    properties.every(([name, property]) => isObject(property) && isSameParameter(property, piParameters[name]))
  );
}

export function usesClaudeKeys({ claudeKeys }: Builtin, input: JsonObject): boolean {
  return claudeKeys.some((key) => Object.hasOwn(input, key));
}

export function toPi(builtin: Builtin, input: JsonObject, origin: Origin): Translation {
  const given = withoutEmpty(input);
  const known = [...builtin.claudeKeys, ...Object.keys(builtin.piParameters)];
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown === undefined) return builtin.toPi(given, origin);
  return refuse(`There is no argument ${JSON.stringify(unknown)}. Call the tool again without it.`);
}

export function toClaude(builtin: Builtin, args: JsonObject): JsonObject | undefined {
  const isWellTyped = Object.entries(args).every(
    ([name, value]) => (Array.isArray(value) ? "array" : typeof value) === builtin.piParameters[name],
  );
  return isWellTyped ? builtin.toClaude(args) : undefined;
}

function isSameParameter({ type, items }: JsonObject, piType: string | undefined): boolean {
  if (piType === undefined || type !== piType) return false;
  if (type !== "array") return true;
  // The only list is that of edits, and replacements of that tool tend to differ in just its items.
  return (
    isObject(items) && isObject(items.properties) && `${Object.keys(items.properties).sort()}` === "newText,oldText"
  );
}
