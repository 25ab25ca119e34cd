import type { ContentBlock, ImageBlock, Message, TextBlock } from "@pi-claude/wire-protocol";

/** The size of each image on the wire, oldest first. */
export function imageSizes(messages: Message[]): number[] {
  const sizes: number[] = [];
  const visit = (content: Message["content"] = []): void => {
    if (typeof content === "string") return;
    for (const block of content) {
      // An image given by URL or file id has no data.
      if (block.type === "image") sizes.push(block.source.data?.length ?? 0);
      else if (block.type === "tool_result") visit(block.content);
    }
  };
  for (const { content } of messages) visit(content);
  return sizes;
}

export interface ImageCut {
  /** This many of the oldest images are notes. */
  notedImages: number;
  /** Except these, which came with the user's newest turn. Both ends are counted in images. */
  sparedImages?: { from: number; to: number };
}

export function isSpared(index: number, { sparedImages }: Pick<ImageCut, "sparedImages">): boolean {
  return sparedImages !== undefined && index >= sparedImages.from && index < sparedImages.to;
}

/** Puts notes in place of the images that the cut takes. */
export function noteImages(messages: Message[], cut: ImageCut): Message[] {
  let seen = 0;
  const goes = (index: number): boolean => index < cut.notedImages && !isSpared(index, cut);
  const note = <T extends ContentBlock>(block: T): T | TextBlock =>
    block.type === "image" && goes(seen++) ? noteFor(block as ImageBlock) : block;
  const visit = (block: ContentBlock): ContentBlock =>
    block.type === "tool_result" && Array.isArray(block.content) && block.content.some(({ type }) => type === "image")
      ? { ...block, content: block.content.map(note) }
      : note(block);
  return messages.map((message) =>
    seen >= cut.notedImages || typeof message.content === "string"
      ? message
      : { ...message, content: message.content.map(visit) },
  );
}

function noteFor({ cache_control }: ImageBlock): TextBlock {
  return { type: "text", text: "[Image omitted to fit the request.]", ...(cache_control && { cache_control }) };
}
