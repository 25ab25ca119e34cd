/** What a refusal for size says. */
export interface Overflow {
  /** `"bytes"` if the body was too large to be read, whatever its tokens. */
  unit: "tokens" | "bytes";
  /** The tokens of the refused prompt, if stated. */
  tokens?: number;
  /** The most tokens that the model takes, if stated. */
  window?: number;
}

/** Reads a refusal for size, in any wording that a pi host or the `claude` program knows. Undefined for other text. */
export function readOverflow(message: string): Overflow | undefined {
  const text = message.slice(0, MAX_READ);
  if (!isOverflowWording(text)) return undefined;
  const stated = SIZES.map((pattern) => pattern.exec(text)?.groups).filter((groups) => groups !== undefined);
  const [tokens, window] = ["tokens", "window"].map((name) => toNumber(stated.find((groups) => groups[name])?.[name]));
  if (tokens || window) return { unit: "tokens", ...(tokens && { tokens }), ...(window && { window }) };
  return { unit: TOO_MANY_BYTES.test(text) ? "bytes" : "tokens" };
}

export function isOverflowWording(text: string): boolean {
  return WORDINGS.some((wording) => wording.test(text));
}

/**
 * Whether a refusal is about an image in the request, so that the request may succeed without it.
 * @internal
 */
export function namesImage(message: string): boolean {
  return /(?<![a-z])images?(?![a-z])|media.type/i.test(message);
}

/** No wording starts later than this, and a page of HTML is not searched to its end. */
const MAX_READ = 4000;

const WORDINGS = [
  /(?:prompt|input)[ _](?:is )?too[ _]long|prompt exceeds max length|reduce the length of the messages/i,
  /request(?: entity)?[ _]too[ _]large|payload too large|decoded body exceeds \d+ bytes/i,
  /exceed(?:s|ed)? (?:the )?(?:model'?s )?(?:maximum |available )?context (?:limit|window|length|size)/i,
  /context[ _]?(?:window|length)[ _]?exceed(?:ed|s limit)/i,
  /(?:longer|greater) than the (?:model'?s )?context length|too large for model with \d+ maximum context/i,
  /(?:maximum (?:prompt|context) length|configured context size) is \d/i,
  /input token count.*exceeds the maximum|exceeds the limit of \d/i,
  /maximum allowed input length of \d|range of input length should be/i,
  /too many tokens|token limit exceeded|exceeded model token limit/i,
  /^(?:413(?![^\s:])|[\w -]+ API error \(413\):|4(?:00|13)\s*(?:status code)?\s*\(no body\))/i,
];

const TOO_MANY_BYTES = /\b413\b|(?:request|entity|payload)[ _]too[ _]large|\bbytes\b|maximum size/i;

/** In these, TOKENS and WINDOW stand for the two numbers. The first pattern that gives a number decides it. */
const SIZES = [
  String.raw`TOKENS(?: tokens| \+ [\d,]+) > WINDOW`,
  "Max Input Tokens=WINDOW, Got=TOKENS",
  String.raw`(?:token count|input length|input)(?: of)? \(?TOKENS`,
  "(?:resulted in|request contains|prompt contains|prompt has) TOKENS",
  String.raw`\(TOKENS (?:in the messages|of text input)`,
  "requested(?::| about)? TOKENS",
  String.raw`(?:context|prompt) (?:length|size)(?: is| of)? \(?WINDOW`,
  String.raw`(?:tokens allowed|input length of|token count of [\d,]+ exceeds the limit of|token limit:) \(?WINDOW`,
  String.raw`(?:model with|input length should be \[\d+,) WINDOW`,
].map((pattern) => {
  const number = (name: string): string => String.raw`(?<![\d,])(?<${name.toLowerCase()}>\d+(?:,\d{3})*)`;
  return new RegExp(pattern.replace(/TOKENS|WINDOW/g, number), "i");
});

function toNumber(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits.replaceAll(",", ""));
}
