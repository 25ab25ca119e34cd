import { type Fields, fieldsOf } from "../files/json.ts";
import type { ParseFrontmatter } from "./types.ts";

const FRONTMATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
const ONE_LINE_VALUE = /^([ \t]*(?:[\w-]+:|-)[ \t]+)(\S.*)$/gm;

export interface Document {
  /** Undefined when the frontmatter cannot be read. */
  fields: Fields | undefined;
  body: string;
}

/** Claude Code takes values that YAML refuses without quotes, such as `argument-hint: [a] [b]` or `paths: *.ts`. */
export function splitFrontmatter(text: string, parse: ParseFrontmatter): Document {
  const [block = "", yaml = ""] = FRONTMATTER.exec(text) ?? [];
  const read = (source: string): Fields | undefined => strictFields(`---\n${source}\n---`, parse);
  const quote = (line: string, start: string, value: string): string =>
    read(line.trim()) ? line : start + JSON.stringify(value.trim());
  const fields = yaml ? (read(yaml) ?? read(yaml.replace(ONE_LINE_VALUE, quote))) : {};
  return { fields, body: text.slice(block.length).trim() };
}

/** The frontmatter as pi reads it, or undefined where pi fails. */
export function strictFields(text: string, parse: ParseFrontmatter): Fields | undefined {
  try {
    return fieldsOf(parse(text).frontmatter);
  } catch {
    return undefined;
  }
}

export function isYes(value: unknown): boolean {
  return /^(?:true|yes|on|1)$/i.test(String(value));
}
