import { printable } from "@pi-claude/user-setup/files";
import { MODEL_KEY, MODEL_SETTINGS, SECTIONS, SETTINGS } from "./settings.ts";

/** No real key is longer, and the cost of comparing grows with the length. */
const MAX_NAME_LENGTH = 40;

/** Endings that leave the meaning of a name as it is, as in `configDirectory` and `commandPath`. */
const EMPTY_ENDINGS = "s|ectory|path|file|line|name|url|uri|list|type|kind|mode|enabled|override|config|option|setting";

/**
 * The known key that is most like an unknown one. `isNear` holds for a likely slip: other letter case or separators,
 * a typo, a shorter or longer name for the same thing, or the right name in the wrong section.
 */
export function nearestKey(unknown: string): { key: string; isNear: boolean } {
  const modelId = MODEL_KEY.exec(unknown)?.[1];
  const modelKeys = [...MODEL_SETTINGS.keys()].map((field) => `models.${modelId ?? "<id>"}.${field}`);
  const [section, name] = split(unknown);
  let best = { key: "", isNear: false, cost: Number.POSITIVE_INFINITY };
  for (const key of modelId ? modelKeys : [...SETTINGS.keys(), ...SECTIONS, ...modelKeys]) {
    const [keySection, keyName] = split(key);
    const edits = Math.min(distance(name, keyName), distance(plain(unknown), plain(key)));
    const isNear = edits <= (keyName.length > 7 ? 2 : 1) || (section === keySection && meansTheSame(name, key));
    const cost = (isNear ? 0 : 100) + edits + (section === keySection ? 0 : 0.5);
    if (cost < best.cost) best = { key, isNear, cost };
  }
  return { key: best.key, isNear: best.isNear };
}

/**
 * In a compound, the last word says what a thing is: `claudeCommand` is a command, and `commandTimeout` is not. A name
 * that is cut short starts where a word of the key does: `apiKey` stands for `useApiKey`, and `port` not for `transport`.
 */
function meansTheSame(name: string, key: string): boolean {
  const words = key.slice(key.lastIndexOf(".") + 1).split(/(?=[A-Z])/);
  const isCutShort = name.length >= 3 && words.some((_, at) => plain(words.slice(at).join("")).startsWith(name));
  return isCutShort || new RegExp(`${plain(words.join(""))}(?:${EMPTY_ENDINGS})*$`).test(name);
}

function split(key: string): [section: string, name: string] {
  const dot = key.lastIndexOf(".");
  return [key.slice(0, dot + 1), plain(key.slice(dot + 1))];
}

function plain(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, MAX_NAME_LENGTH);
}

/** Edit distance, in which swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  const at = (row: number[], j: number): number => row[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replace = at(previous, j) + (a[i] === b[j] ? 0 : 1);
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? at(older, j - 1) + 1 : replace;
      row.push(Math.min(replace, swap, at(row, j) + 1, at(previous, j + 1) + 1));
    }
    [older, previous] = [previous, row];
  }
  return at(previous, b.length);
}

const MAX_KEY_LENGTH = 80;

export function quoteKey(key: string): string {
  return `"${printable(key.slice(0, MAX_KEY_LENGTH))}${key.length > MAX_KEY_LENGTH ? "..." : ""}"`;
}
