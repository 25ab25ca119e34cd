import type { ImageContent, TextContent } from "@mariozechner/pi-ai";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { boundText, type Save } from "./bound-text.ts";
import { repeatsContent } from "./repeats-content.ts";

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

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

function text(value: string): TextContent {
  return { type: "text", text: value.toWellFormed() };
}
