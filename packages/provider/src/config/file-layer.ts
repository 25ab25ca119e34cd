import { isDeepStrictEqual } from "node:util";
import { type JsoncFile, lineAt, printable } from "@pi-claude/user-setup/files";
import { getNodeValue, type Node } from "jsonc-parser";
import { checkValue } from "./check-value.ts";
import { nearestKey, quoteKey } from "./nearest-key.ts";
import { ALL_CARRY_OVER, decidesWhoPays, findSetting, MODEL_KEY, SECTIONS, type Setting } from "./settings.ts";

/** What one file, or the environment, contributes. */
export interface Layer {
  /** Checked values by dotted key, each with the file or variable that set it. */
  values: Map<string, { value: unknown; source: string }>;
  notices: string[];
  /** Mistakes that leave it unclear who should pay. */
  blockers: string[];
}

export function emptyLayer(): Layer {
  return { values: new Map(), notices: [], blockers: [] };
}

export type Scope = "user" | "project";

const MAX_MISTAKES = 20;

/** Checks each key of a file on its own, so that one mistake costs no other setting. */
export function fileLayer(file: JsoncFile, path: string, scope: Scope): Layer {
  const layer = emptyLayer();
  const forbidden = new Set<string>();
  const isFull = (): boolean => layer.notices.length + layer.blockers.length >= MAX_MISTAKES;

  function report(problem: string, line: number | undefined, blocks: boolean, outcome = "It is ignored."): void {
    const message = `${printable(path)}${line ? `, line ${line}` : ""}: ${problem}`;
    if (blocks && scope === "user") layer.blockers.push(message);
    else layer.notices.push(`${message} ${outcome}`);
  }

  function read(key: string, node: Node, line: () => number): void {
    const setting = findSetting(key);
    if (setting) readSetting(key, setting, getNodeValue(node), line);
    else if (key === "carryOver" && node.type === "boolean") readSetting(key, ALL_CARRY_OVER, node.value, line);
    else if (key === "carryOver")
      report('"carryOver" must be true or false, without quotes, or a { } object.', line(), false);
    else if (isSection(key, node)) report(`${quoteKey(key)} must be a { } object.`, line(), decidesWhoPays(key));
    else {
      const nearest = nearestKey(key);
      const meant = nearest.isNear ? nearest.key : misplacedPayerKey(key, node);
      const hint = meant ? `Did you mean ${quoteKey(meant)}?` : `The nearest is ${quoteKey(nearest.key)}.`;
      report(`There is no key ${quoteKey(key)}. ${hint}`, line(), meant !== undefined && decidesWhoPays(meant));
    }
  }

  function readSetting(key: string, { access, schema }: Setting, value: unknown, line: () => number): void {
    if (scope === "project" && access !== "project" && !(access === "project-on" && value !== false)) {
      forbidden.add(key);
      return;
    }
    const checked = checkValue(schema, value);
    if (checked.type === "invalid") {
      report(`${quoteKey(key)} must be ${checked.expected}.`, line(), access === "payer");
      return;
    }
    const earlier = layer.values.get(key);
    if (earlier && !isDeepStrictEqual(earlier.value, checked.value)) {
      report(`${quoteKey(key)} is set twice. Remove one.`, line(), access === "payer", "The last one counts.");
    }
    layer.values.set(key, { value: checked.value, source: path });
  }

  if (file.type === "broken") report(file.problem, file.line, true, "The file is ignored.");
  if (file.type !== "parsed") return layer;
  for (const { key, node, offset } of entries(file.properties, "")) {
    if (isFull()) {
      // The unread rest might name the payer.
      report(
        `Reading stopped after ${MAX_MISTAKES} mistakes. Correct them.`,
        lineAt(file.text, offset),
        true,
        "The rest is ignored.",
      );
      break;
    }
    if (key !== "$schema") read(key, node, () => lineAt(file.text, offset));
  }
  if (forbidden.size > 0) {
    const keys = [...forbidden].map(quoteKey).join(", ");
    report(`A project's file cannot set ${keys}.`, undefined, false, "Only claude.json in pi's agent folder can.");
  }
  return layer;
}

/** Flattens sections to dotted keys, which makes `"cli.tools": x` and `"cli": { "tools": x }` the same. */
function* entries(properties: Node[], prefix: string): Generator<{ key: string; node: Node; offset: number }> {
  for (const { children: [name, node] = [], offset } of properties) {
    if (!name || !node) continue;
    const key = `${prefix}${name.value}`;
    if (node.type === "object" && isSection(key, node)) yield* entries(node.children ?? [], `${key}.`);
    else yield { key, node, offset };
  }
}

function isSection(key: string, node: Node): boolean {
  if (!key.startsWith("models.")) return SECTIONS.includes(key);
  return !findSetting(key) && (node.type === "object" || !MODEL_KEY.test(key));
}

/** Finds a key that decides who pays inside an unknown section, as in `"claude": { "transport": "oauth" }`. */
function misplacedPayerKey(section: string, node: Node): string | undefined {
  // An MCP server has a command, a transport and a sign-in of its own.
  if (node.type !== "object" || /mcp/i.test(section)) return undefined;
  for (const { children: [name, value] = [] } of node.children ?? []) {
    // So many things have a command, such as Claude Code's status line.
    const isAnothers = name?.value === "command" && !/cli|claude/i.test(section);
    const key = ["", "cli.", "oauth."].map((prefix) => `${prefix}${name?.value}`).find(decidesWhoPays);
    const found = isAnothers ? undefined : (key ?? (value && misplacedPayerKey(name?.value, value)));
    if (found) return found;
  }
  return undefined;
}
