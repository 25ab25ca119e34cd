import type * as pi from "@mariozechner/pi-ai";

/** The service counts the base64 text. */
const MAX_LENGTH = 10 * 1024 * 1024;
const MAX_SIDE = 8000;

/**
 * The image as the service takes it, or a note in its place if the service never would. Left in the history, such an
 * image would have every later request refused. An image that is only labelled wrongly gets the right label.
 */
export function sendableImage(image: pi.ImageContent): pi.ImageContent | pi.TextContent {
  const data = typeof image.data === "string" ? image.data.replace(/^data:[^,]{0,100},/, "") : "";
  const header = readImageHeader(data);
  if (!header) return note(`its data is not PNG, JPEG, GIF or WebP (given as ${String(image.mimeType).slice(0, 60)})`);
  const { mimeType, width = 0, height = 0 } = header;
  if (data.length > MAX_LENGTH) return note("it is larger than 10 MB");
  if (Math.max(width, height) > MAX_SIDE) return note(`it has ${width}x${height} pixels, over ${MAX_SIDE} on a side`);
  return mimeType === image.mimeType && data === image.data ? image : { ...image, mimeType, data };
}

function note(reason: string): pi.TextContent {
  return { type: "text", text: `[An image was left out, because ${reason}.]` };
}

interface ImageHeader {
  mimeType: string;
  width?: number;
  height?: number;
}

/** Reads `length` bytes at an offset. Bytes past the end read as zero. */
type Read = (offset: number, length: number) => Buffer;

/** The format and size of a base64 image in one of the service's four formats. Only the bytes needed are decoded. */
function readImageHeader(base64: string): ImageHeader | undefined {
  const read: Read = (offset, length) => {
    const text = base64.slice(Math.floor(offset / 3) * 4, Math.ceil((offset + length) / 3) * 4);
    return Buffer.concat([Buffer.from(text, "base64").subarray(offset % 3)], length);
  };
  const head = read(0, 30);
  const start = head.toString("latin1");
  if (start.startsWith("\x89PNG\r\n\x1a\n")) {
    return { mimeType: "image/png", width: head.readUInt32BE(16), height: head.readUInt32BE(20) };
  }
  if (/^GIF8[79]a/.test(start)) {
    return { mimeType: "image/gif", width: head.readUInt16LE(6), height: head.readUInt16LE(8) };
  }
  if (start.startsWith("\xff\xd8\xff")) return { mimeType: "image/jpeg", ...jpegSize(read) };
  if (start.startsWith("RIFF") && start.startsWith("WEBP", 8)) return { mimeType: "image/webp", ...webpSize(head) };
  return undefined;
}

type Size = Omit<ImageHeader, "mimeType">;

const MAX_SEGMENTS = 1000;

/** The size is in the frame segment, which follows any number of others. */
function jpegSize(read: Read): Size {
  for (let offset = 2, count = 0; count < MAX_SEGMENTS; count++) {
    const segment = read(offset, 9);
    const [start, marker = 0] = segment;
    if (start !== 0xff) break;
    const isFrame = marker >= 0xc0 && marker <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (isFrame) return { height: segment.readUInt16BE(5), width: segment.readUInt16BE(7) };
    offset += marker === 0xff ? 1 : 2 + segment.readUInt16BE(2);
  }
  return {};
}

/** The extended, lossless and lossy forms each store it in their own way. */
function webpSize(head: Buffer): Size {
  const form = head.toString("latin1", 12, 16);
  if (form === "VP8X") return { width: head.readUIntLE(24, 3) + 1, height: head.readUIntLE(27, 3) + 1 };
  if (form === "VP8L") {
    const bits = head.readUInt32LE(21);
    return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
  }
  return { width: head.readUInt16LE(26) & 0x3fff, height: head.readUInt16LE(28) & 0x3fff };
}
