import type * as pi from "@mariozechner/pi-ai";
import { readImageHeader } from "./image-header.ts";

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
