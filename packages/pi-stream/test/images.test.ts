import { expect, test } from "vitest";
import { sendableImage } from "../src/index.ts";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1"))).toString("base64");
const big16 = (n) => [n >> 8, n & 255];
const little = (n, size) => Array.from({ length: size }, (_, at) => (n >>> (8 * at)) & 255);
const webp = (form, ...rest) => bytes("RIFF\0\0\0\0WEBP", form, "\0\0\0\0", ...rest);

/** The start of a file of each form. */
const FORMS = [
  ["PNG", "image/png", (w, h) => bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", big16(w), "\0\0", big16(h))],
  ["GIF", "image/gif", (w, h) => bytes("GIF89a", little(w, 2), little(h, 2))],
  [
    "JPEG",
    "image/jpeg",
    (w, h) =>
      bytes("\xff\xd8\xff\xe1", big16(60_001), "x".repeat(59_999), "\xff\xff\xc2\0\x11\x08", big16(h), big16(w)),
  ],
  ["lossy WebP", "image/webp", (w, h) => webp("VP8 ", "\0\0\0\x9d\x01\x2a", little(w, 2), little(h, 2))],
  ["lossless WebP", "image/webp", (w, h) => webp("VP8L", "\x2f", little(w - 1 + ((h - 1) << 14), 4))],
  ["extended WebP", "image/webp", (w, h) => webp("VP8X", "\0\0\0\0", little(w - 1, 3), little(h - 1, 3))],
];

test.each(FORMS)("a %s of 8000 pixels is sent as it is, and a larger one becomes a note", (_name, mimeType, file) => {
  const image = { type: "image", mimeType, data: file(8000, 8000) };
  expect(sendableImage(image)).toBe(image);
  expect(sendableImage({ ...image, data: file(3, 8001) }).text).toContain("3x8001 pixels");
});

test.each(FORMS)("a %s with a wrong label and a data URL's prefix is put right", (_name, mimeType, file) => {
  const given = { type: "image", mimeType: "image/jpg", data: `data:image/jpg;base64,${file(1, 1)}` };
  expect(sendableImage(given)).toEqual({ type: "image", mimeType, data: file(1, 1) });
});

test.each([
  ["an SVG", bytes("<svg/>"), /not PNG/],
  ["no data", "", /not PNG/],
  ["missing data", undefined, /not PNG/],
  ["over 10 MB", bytes("GIF89a") + "A".repeat(10 * 1024 * 1024), /10 MB/],
])("%s becomes a note", (_name, data, wording) => {
  expect(sendableImage({ type: "image", mimeType: "image/png", data })).toEqual({
    type: "text",
    text: expect.stringMatching(wording),
  });
});
