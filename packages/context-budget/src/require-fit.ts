import { ClaudeError } from "@pi-claude/wire-protocol";
import { type Scale, sum } from "./estimate.ts";
import type { Whole } from "./reason.ts";
import { MAX_REQUEST_BYTES, maxImages } from "./room.ts";
import { sizeOf } from "./size.ts";

interface Limits {
  window: number;
  /** The estimate from which the service is known to refuse this request. */
  refusedFrom: number;
  onlyImages: boolean;
}

const ADVICE = "Send less at once, or choose a model with more room.";

/** Throws `too_large` if a request that was cut as far as it can be would still be refused. */
export function requireFit({ weight, size, images }: Whole, limits: Limits, scale: Scale): void {
  const { window, refusedFrom, onlyImages } = limits;
  const imageBytes = sum(images, (bytes) => bytes);
  if (weight.estimate >= refusedFrom) {
    const andImages = imageBytes > 0 ? ` and ${count(imageBytes)} bytes of images` : "";
    const refused = `The service refused the newest message for its size, about ${count(size.likely)} tokens${andImages}`;
    // A gateway's limit is not known.
    throw tooLarge(size.likely > window ? `${refused}; the limit is ${count(window)} tokens` : refused);
  }
  const preamble = sizeOf({ estimate: weight.preamble, text: weight.preamble }, 1, scale);
  if (preamble.least > window) throw over("The system prompt and tools come", preamble.plain, window, "tokens");
  const subject = "The newest message brings the request";
  if (size.least > window && !onlyImages) throw over(subject, size.plain, window, "tokens");
  if (images.length > maxImages(window)) throw over(subject, images.length, maxImages(window), "images");
  if (imageBytes > MAX_REQUEST_BYTES) throw over(subject, imageBytes, MAX_REQUEST_BYTES, "bytes of images");
}

function over(subject: string, size: number, limit: number, unit: string): ClaudeError {
  return tooLarge(`${subject} to about ${count(size)} ${unit}; the limit is ${count(limit)}`);
}

function tooLarge(fact: string): ClaudeError {
  return new ClaudeError("too_large", `${fact}. ${ADVICE}`);
}

function count(value: number): string {
  return value.toLocaleString("en-US");
}
