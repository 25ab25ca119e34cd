import type { ImageContent, TextContent } from "@mariozechner/pi-ai";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { textOf } from "../../files/text.ts";

export type Part = TextContent | ImageContent;

const MAX_IMAGE_BASE64 = 5 * 2 ** 20;
const MAX_IMAGES = 20;
const SIGNATURES = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^47494638/,
  "image/webp": /^52494646.{8}57454250/,
};

/** What the model gets of a result. Whatever it cannot take is saved, and the text says where. */
export function convertResult({ content, structuredContent, isError }: CallToolResult, save: Save): Part[] {
  // pi keeps only the text of a failed call.
  let room = isError ? 0 : MAX_IMAGES;

  function binary(data: string, claimedType = "unknown type"): Part {
    const bytes = Buffer.from(data, "base64");
    // An image under a wrong type would have the API refuse every later request.
    const start = bytes.toString("hex", 0, 12);
    const mimeType = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
    if (mimeType && data.length <= MAX_IMAGE_BASE64 && room-- > 0) {
      return { type: "image", mimeType, data: bytes.toString("base64") };
    }
    return text(`[${bytes.length} bytes of ${claimedType}, saved as ${save(bytes)}]`);
  }

  function convert(block: ContentBlock): Part[] {
    if (block.type === "text") return block.text.trim() ? [text(block.text)] : [];
    if (block.type === "resource_link") {
      return [text(`[Resource ${block.uri}: ${[block.name, block.description].filter(Boolean).join(". ")}]`)];
    }
    if (block.type !== "resource") return [binary(block.data, block.mimeType)];
    const { resource } = block;
    const heading = `[Resource ${resource.uri}]`;
    if ("text" in resource) return [text(`${heading}\n${resource.text}`)];
    return [text(heading), binary(resource.blob, resource.mimeType)];
  }

  const parts = content.flatMap(convert);
  if (structuredContent !== undefined && !repeatsContent(structuredContent, content)) {
    parts.push(text(JSON.stringify(structuredContent)));
  }
  if (parts.length === 0) return [text("(no output)")];
  const start = boundText(textOf(parts), save);
  return start === undefined ? parts : [text(start), ...parts.filter((part) => part.type === "image")];
}

function text(value: string): TextContent {
  return { type: "text", text: value.toWellFormed() };
}

/** Whether a structured result says nothing that the content does not. Most servers send the same thing both ways. */
function repeatsContent(structured: unknown, content: ContentBlock[]): boolean {
  const texts = content.flatMap((block) => (block.type === "text" ? block.text : []));
  if (texts.some((text) => /^\s*(?:\{|\[\s*[^\sA-Za-z])/.test(text))) return true;
  const shown = new Set([...texts, ...content.flatMap(valuesIn)]);
  const values = valuesIn(structured);
  return values.length > 0 && values.every((value) => shown.has(value));
}

function valuesIn(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(valuesIn) : [String(value)];
}

/** Writes a file that lasts for the session, and returns its path. */
export type Save = (content: string | Buffer) => string;

/** The limit of pi's own tools, and of a line that its `read` takes. */
const MAX_TEXT_BYTES = 50 * 1024;
const LINE_PART = /[^\n]{1,2000}/gu;

/** The start of a text that is over the limit, and where to find the whole. Undefined for a text within it. */
function boundText(text: string, save: Save): string | undefined {
  const whole = Buffer.from(text);
  if (whole.length <= MAX_TEXT_BYTES) return undefined;
  const start = new TextDecoder().decode(whole.subarray(0, MAX_TEXT_BYTES), { stream: true });
  const lines = text.split("\n");
  const isReadable = lines.every((line) => Buffer.byteLength(line) < MAX_TEXT_BYTES);
  const broken = (): string => lines.flatMap((line) => line.match(LINE_PART) ?? "").join("\n");
  const copy = isReadable ? "" : `, and with its long lines broken, for read, in ${save(broken())}`;
  return `${start}\n\n[Cut after ${MAX_TEXT_BYTES} of ${whole.length} bytes. The whole text is in ${save(whole)}${copy}]`;
}
