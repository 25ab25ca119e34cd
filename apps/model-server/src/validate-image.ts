import type { ImageBlock } from "@pi-claude/wire-protocol";

const MAX_BASE64_BYTES = 10 * 1024 * 1024;
const MAX_PIXELS = 8000;

interface Format {
  /** Matches the first bytes, in hex. */
  magic: RegExp;
  /** Width and height. Throws when the header is cut short. */
  size(bytes: Buffer): number[];
}

const FORMATS: Record<string, Format> = {
  "image/jpeg": { magic: /^ffd8ff/, size: jpegSize },
  "image/png": { magic: /^89504e470d0a1a0a/, size: (bytes) => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)] },
  "image/gif": { magic: /^474946383[79]61/, size: (bytes) => [bytes.readUInt16LE(6), bytes.readUInt16LE(8)] },
  "image/webp": { magic: /^52494646.{8}57454250/, size: webpSize },
};

const UNREADABLE = ".image.source.base64.data: Could not process image";

/** The rest of the block's path and what is wrong there. Only the image's header is read. */
export function imageProblem({ source: { media_type, data } }: ImageBlock): string | undefined {
  const declared = FORMATS[media_type];
  if (!declared) {
    return ".image.source.base64.media_type: Input should be 'image/jpeg', 'image/png', 'image/gif' or 'image/webp'";
  }
  if (data.length > MAX_BASE64_BYTES) {
    return `.image.source.base64: image exceeds 10 MB maximum: ${data.length} bytes > ${MAX_BASE64_BYTES} bytes`;
  }
  // Only a JPEG can have its size far from the start.
  const bytes = Buffer.from(media_type === "image/jpeg" ? data : data.slice(0, 64), "base64");
  const start = bytes.toString("hex", 0, 12);
  if (!Object.values(FORMATS).some(({ magic }) => magic.test(start))) return UNREADABLE;
  if (!declared.magic.test(start)) {
    return `.image.source.base64.data: Image does not match the provided media type ${media_type}`;
  }
  try {
    if (Math.max(...declared.size(bytes)) <= MAX_PIXELS) return undefined;
  } catch {
    return UNREADABLE;
  }
  return `.image.source.base64.data: At least one of the image dimensions exceed max allowed size: ${MAX_PIXELS} pixels`;
}

/** Steps from segment to segment up to the frame header. */
function jpegSize(bytes: Buffer): number[] {
  for (let at = 2; ; at += 2 + bytes.readUInt16BE(at + 2)) {
    const marker = bytes.readUInt8(at + 1);
    const isFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (isFrame) return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)];
  }
}

function webpSize(bytes: Buffer): number[] {
  const kind = bytes.toString("latin1", 12, 16);
  if (kind === "VP8X") return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1];
  if (kind !== "VP8L") return [bytes.readUInt16LE(26) & 0x3fff, bytes.readUInt16LE(28) & 0x3fff];
  const bits = bytes.readUInt32LE(21);
  return [(bits & 0x3fff) + 1, ((bits >>> 14) & 0x3fff) + 1];
}
