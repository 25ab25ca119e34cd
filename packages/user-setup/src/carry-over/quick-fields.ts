import type { Fields } from "../files/json.ts";

const ENTRY = /^([A-Za-z][\w-]*):(?: +(.*))?$/;
const BLOCK = /^([|>])(-?)$/;
const WORDS = /^(?:true|True|TRUE|false|False|FALSE|null|Null|NULL)$/;

/**
 * Reads the plain YAML that nearly all frontmatter is, and gives undefined for anything else. pi's YAML parser takes
 * several times as long, which hundreds of skills make a wait at each start. A repeated key has its last value, as in
 * Claude Code.
 */
export function quickFields(yaml: string): Fields | undefined {
  return /[^\n -~\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/.test(yaml) ? undefined : mapOf(yaml.split("\n"));
}

function mapOf(lines: string[]): Fields | undefined {
  const fields: Fields = {};
  for (let at = 0; at < lines.length; ) {
    const line = lines[at++] ?? "";
    if (line === "" || line.startsWith("#")) continue;
    const [, key, written = ""] = ENTRY.exec(line.trimEnd()) ?? [];
    if (!key || WORDS.test(key)) return undefined;
    const from = at;
    while (at < lines.length && /^(?: |- |$)/.test(lines[at] ?? "")) at++;
    const below = lines.slice(from, at);
    while (below.at(-1) === "") below.pop();
    const value = below.length > 0 ? valueBelow(written, below) : scalarOf(written);
    if (value === undefined) return undefined;
    fields[key] = value;
  }
  return fields;
}

function valueBelow(written: string, below: string[]): unknown {
  const indent = /^ */.exec(below[0] ?? "")?.[0] ?? "";
  if (below.some((line) => !line.startsWith(indent) || line.trim() === "")) return undefined;
  const lines = below.map((line) => line.slice(indent.length));
  const [, style, strips] = BLOCK.exec(written) ?? [];
  if (style && indent && !lines.some((line) => /^ | $/.test(line))) {
    return lines.join(style === "|" ? "\n" : " ") + (strips ? "" : "\n");
  }
  // Words that go on over several lines.
  const isWords = [written, ...lines].every((line) => /^\p{L}/u.test(line) && !line.endsWith(" "));
  if (written) return isWords && indent ? scalarOf([written, ...lines].join(" ")) : undefined;
  if (lines.every((line) => line.startsWith("- "))) return listOf(lines.map((line) => line.slice(2)));
  return indent && !lines[0]?.startsWith("#") ? mapOf(lines) : undefined;
}

function listOf(items: string[]): unknown[] | undefined {
  const values = items.map((item) => scalarOf(item.trim()));
  return values.includes(undefined) ? undefined : values;
}

function scalarOf(written: string): unknown {
  if (WORDS.test(written)) return JSON.parse(written.toLowerCase());
  if (/^(?:\p{L}|\d+\.\d+\.)/u.test(written)) return /: | #|:$/.test(written) ? undefined : written;
  if (/^\d{1,9}(?:\.\d{1,9})?$/.test(written)) return Number(written);
  if (/^"(?:[^"\\]|\\["\\n])*"$/.test(written)) return JSON.parse(written);
  if (/^'(?:[^']|'')*'$/.test(written)) return written.slice(1, -1).replaceAll("''", "'");
  const pairs = /^\{([^[\]{}]+)\}$/.exec(written)?.[1]?.trim().split(/ *, */);
  if (pairs) return pairs.every((pair) => ENTRY.test(pair)) ? mapOf(pairs) : undefined;
  return /^\[[^[\]{}]+\]$/.test(written) ? listOf(written.slice(1, -1).split(",")) : undefined;
}
