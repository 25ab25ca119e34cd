/** Writes a file that lasts for the session, and returns its path. */
export type Save = (content: string | Buffer) => string;

/** The limit of pi's own tools, and of a line that its `read` takes. */
const MAX_TEXT_BYTES = 50 * 1024;
const LINE_PART = /[^\n]{1,2000}/gu;

/** The start of a text that is over the limit, and where to find the whole. Undefined for a text within it. */
export function boundText(text: string, save: Save): string | undefined {
  const whole = Buffer.from(text);
  if (whole.length <= MAX_TEXT_BYTES) return undefined;
  const start = new TextDecoder().decode(whole.subarray(0, MAX_TEXT_BYTES), { stream: true });
  const lines = text.split("\n");
  const isReadable = lines.every((line) => Buffer.byteLength(line) < MAX_TEXT_BYTES);
  const broken = (): string => lines.flatMap((line) => line.match(LINE_PART) ?? "").join("\n");
  const copy = isReadable ? "" : `, and with its long lines broken, for read, in ${save(broken())}`;
  return `${start}\n\n[Cut after ${MAX_TEXT_BYTES} of ${whole.length} bytes. The whole text is in ${save(whole)}${copy}]`;
}
