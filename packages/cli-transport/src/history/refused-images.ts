import { createHash } from "node:crypto";
import type { ContentBlock, ImageBlock, TextBlock } from "@pi-claude/wire-protocol";

const LEFT_OUT: TextBlock = { type: "text", text: "[An image was left out, because the service refused it.]" };

/** The ids of the images in a turn, those in its tool results too. */
export function imageIds(content: ContentBlock[]): string[] {
  return content.flatMap((block) => {
    if (block.type === "tool_result" && Array.isArray(block.content)) return imageIds(block.content);
    return block.type === "image" ? idOf(block) : [];
  });
}

/** The content with a line of text in place of each of these images. */
export function withoutImages<Block extends ContentBlock>(
  content: Block[],
  ids: ReadonlySet<string>,
): (Block | TextBlock)[] {
  if (ids.size === 0) return content;
  return content.map((block) => {
    if (block.type === "tool_result" && Array.isArray(block.content)) {
      return { ...block, content: withoutImages(block.content, ids) };
    }
    return block.type === "image" && ids.has(idOf(block)) ? LEFT_OUT : block;
  });
}

function idOf({ source }: ImageBlock): string {
  // A payload hook may add an image by URL.
  return createHash("sha256")
    .update(source.data ?? JSON.stringify(source))
    .digest("base64url")
    .slice(0, 12);
}
