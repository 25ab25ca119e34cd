import type { ContentBlock } from "@modelcontextprotocol/client";

/** Whether a structured result says nothing that the content does not. Most servers send the same thing both ways. */
export function repeatsContent(structured: unknown, content: ContentBlock[]): boolean {
  const texts = content.flatMap((block) => (block.type === "text" ? block.text : []));
  if (texts.some((text) => /^\s*(?:\{|\[\s*[^\sA-Za-z])/.test(text))) return true;
  const shown = new Set([...texts, ...content.flatMap(valuesIn)]);
  const values = valuesIn(structured);
  return values.length > 0 && values.every((value) => shown.has(value));
}

function valuesIn(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(valuesIn) : [String(value)];
}
