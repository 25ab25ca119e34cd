import { ClaudeError } from "./claude-error.ts";
import type { CliFrame, HostFrame } from "./frames.ts";

export const MAX_LINE_BYTES = 64 * 1024 * 1024;

const LINE_FEED = 0x0a;

/**
 * The frames in a stream of bytes, however it is split. It reads only as fast as frames are taken.
 * A line over the cap is refused as soon as it gets there. A last line that was cut short is an `incomplete_reply`.
 */
export async function* readFrames(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { maxLineBytes = MAX_LINE_BYTES }: { maxLineBytes?: number } = {},
): AsyncGenerator<CliFrame, void> {
  const decoder = new TextDecoder();
  let line = "";
  let bytes = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      // Splitting bytes and not text keeps U+2028 inside its line.
      const feed = chunk.indexOf(LINE_FEED, start);
      const end = feed < 0 ? chunk.length : feed;
      bytes += end - start;
      if (bytes > maxLineBytes) throw violation(`a line of more than ${maxLineBytes.toLocaleString("en-US")} bytes`);
      line += decoder.decode(chunk.subarray(start, end), { stream: feed < 0 });
      if (feed < 0) break;
      if (line.trim()) yield toCliFrame(parse(line, notJson));
      [line, bytes, start] = ["", 0, feed + 1];
    }
  }
  if (line.trim()) yield toCliFrame(parse(line, line.startsWith("{") ? cutShort : notJson));
}

/** One line. U+2028 and U+2029 are escaped, since some readers end a line there. */
export function encodeFrame(frame: HostFrame): string {
  return `${JSON.stringify(frame).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

function parse(line: string, failure: () => ClaudeError): unknown {
  if (nestsTooDeeply(line)) throw violation(`JSON nested more than ${MAX_NESTING} levels deep`);
  try {
    return JSON.parse(line);
  } catch {
    // The parser's message would quote the line, which may hold a secret.
    throw failure();
  }
}

function notJson(): ClaudeError {
  return violation("a line that is not JSON");
}

function cutShort(): ClaudeError {
  return new ClaudeError("incomplete_reply", "The output of the claude program stopped in the middle of a line.");
}

function violation(what: string): ClaudeError {
  return new ClaudeError(
    "protocol",
    `The claude program printed ${what}. If cli.command is a wrapper, it must print nothing of its own.`,
  );
}

/** For each known type, the field without which it means nothing. */
const PAYLOAD: ReadonlyMap<unknown, [field: string, fits: (value: unknown) => boolean]> = new Map([
  ["control_request", ["request", isObject]],
  ["control_response", ["response", isObject]],
  ["system", ["subtype", (value) => typeof value === "string"]],
  ["stream_event", ["event", isObject]],
  ["assistant", ["message", (value) => isObject(value) && isObjectList(value.content)]],
  ["result", ["subtype", (value) => typeof value === "string"]],
  ["transcript_mirror", ["entries", isObjectList]],
  ["rate_limit_event", ["rate_limit_info", isObject]],
]);

/** Types a parsed line. A type that a later CLI adds comes back as `unknown`; a broken known one is an error. */
function toCliFrame(value: unknown): CliFrame {
  if (!isObject(value)) throw new ClaudeError("protocol", "The claude program printed JSON that is not a frame.");
  const [field, fits] = PAYLOAD.get(value.type) ?? [];
  if (!field || !fits) return { type: "unknown", frame: value };
  if (fits(value[field])) return value as unknown as CliFrame;
  throw new ClaudeError("protocol", `The claude program printed a ${value.type} frame without a valid "${field}".`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isObjectList(value: unknown): boolean {
  return Array.isArray(value) && value.every(isObject);
}

/**
 * Deeper JSON parses, but then overflows the stack of whatever copies or stores it.
 * @internal
 */
export const MAX_NESTING = 256;

/**
 * Whether JSON text, whole or partial, opens more than `MAX_NESTING` levels. One pass, which builds nothing.
 * @internal
 */
export function nestsTooDeeply(json: string): boolean {
  return json.length > MAX_NESTING && watchNesting()(json);
}

/**
 * `nestsTooDeeply` for text that comes in parts. Give the function each part in turn.
 * @internal
 */
export function watchNesting(): (part: string) => boolean {
  let depth = 0;
  let quoted = false;
  let escaped = false;
  return (part) => {
    for (let at = 0; at < part.length; at++) {
      const character = part[at];
      if (escaped) escaped = false;
      else if (character === '"') quoted = !quoted;
      else if (quoted) escaped = character === "\\";
      else if (character === "]" || character === "}") depth--;
      else if ((character === "[" || character === "{") && ++depth > MAX_NESTING) return true;
    }
    return false;
  };
}
