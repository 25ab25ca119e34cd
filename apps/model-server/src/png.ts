import { crc32, deflateSync } from "node:zlib";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

export interface PngOptions {
  width?: number;
  height?: number;
  /** Pads the file until its base64 has this length, rounded down to a multiple of four. It is never under 108. */
  length?: number;
}

/** A whole, black PNG file in base64, by default of one pixel. */
export function png({ width = 1, height = 1, length = 0 }: PngOptions = {}): string {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  header.writeUInt8(1, 8);
  // One bit for each pixel, and a filter byte for each row.
  const rows = Buffer.alloc((Math.ceil(width / 8) + 1) * height);
  const picture = Buffer.concat([SIGNATURE, chunk("IHDR", header), chunk("IDAT", deflateSync(rows))]);
  const padding = Buffer.alloc(Math.max(0, Math.floor(length / 4) * 3 - picture.length - 24));
  // Decoders skip a chunk whose name starts in lower case.
  return Buffer.concat([picture, chunk("paDd", padding), chunk("IEND", Buffer.alloc(0))]).toString("base64");
}

function chunk(name: string, data: Buffer): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length, 0);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}
