import { apiError, ClaudeError, gatewayCause, lastingRefusal, STATUS_OF_TYPE } from "@pi-claude/wire-protocol";
import type { TokenSource } from "../tokens/token-source.ts";
import { resetTime } from "./headers.ts";

interface Request {
  source: TokenSource;
  baseUrl: string;
  /** The body. */
  sent: string;
  /** Takes the token out of the server's words. */
  quote(words: string): string;
}

/** The server's own words, then the likely cause where we can tell one. */
export function responseError({ status, headers }: Response, body: string, request: Request): ClaudeError {
  const { type, message: words } = readError(body);
  const message = request.quote(words);
  const resetsAt = resetTime(headers);
  const { code } = apiError(status, words, { type, resetsAt });
  if (code === "plan_spent" || code === "plan_refused" || code === "window_not_included") {
    // The status is left out, since pi would retry on seeing it.
    const when = resetsAt && code === "plan_spent" ? ` It resets at ${new Date(resetsAt).toLocaleString()}.` : "";
    const told = `${message.replace(/\.?$/, ".")}${when}`;
    return lastingRefusal(status, told, words) ?? new ClaudeError(code, told);
  }
  const id = /^[\w-]{1,80}$/.exec(headers.get("request-id") ?? "")?.[0];
  const said = `${message} (HTTP ${status}${id ? `, request ${id}` : ""})`;
  const { source, baseUrl, sent } = request;
  const cause = gatewayCause(status, said, baseUrl, words) ?? lastingRefusal(status, said, words);
  if (cause) return cause;
  if (status === 401)
    return new ClaudeError(code, `The token from ${source.label} was refused: ${said}. ${source.remedy}`);
  const remedy = code === "refused" && REMEDIES.find(([names, field]) => names.test(message) && sent.includes(field));
  return new ClaudeError(code, remedy ? `${said}. ${remedy[2]}` : said);
}

/** The error for an error event in the stream. `quote` takes the token out of the server's words. */
export function eventError(data: string, quote: Request["quote"]): ClaudeError {
  const { type, message: words } = readError(data);
  const lasting = lastingRefusal(STATUS_OF_TYPE.get(type), quote(words), words);
  return lasting ?? new ClaudeError(apiError(undefined, words, { type }).code, quote(words));
}

/** What a refusal names, the field that we sent, and how to stop sending it. */
const REMEDIES: [names: RegExp, field: string, remedy: string][] = [
  [
    /\bttl\b|\b1h\b|cache.control/i,
    '"ttl":"1h"',
    'The server may not take one-hour cache markers. Set oauth.cacheRetention to "short".',
  ],
  [/cache.control/i, '"cache_control":', 'The server may not take cache markers. Set oauth.cacheRetention to "none".'],
  [
    /eager_input_streaming/,
    '"eager_input_streaming":',
    "To leave that field out, set compat.supportsEagerToolInputStreaming to false in pi's models.json.",
  ],
];

/** Reads the API's error object, and the forms that gateways and proxies use in its place. */
function readError(body: string): { type?: string; message: string } {
  const outer = [parseJson(body)].flat()[0];
  const inner = typeof outer?.error === "object" ? (outer.error as Fields) : outer;
  const message = [inner?.message, inner?.error, inner?.detail].find(isText) ?? plainText(body);
  // OpenAI's form has the reason in `code`.
  const reason = isText(inner?.code) && /^[a-z]+_[a-z_]+$/.test(inner.code) && !message.includes(inner.code);
  return { type: [inner?.type].find(isText), message: reason ? `${message} [${inner?.code}]` : message };
}

type Fields = Record<string, unknown> | null | undefined;

function parseJson(text: string): Fields | Fields[] {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

/** Of a proxy's error page, only the title is worth showing. */
function plainText(body: string): string {
  return (/<title>([^<]+)<\/title>/i.exec(body)?.[1] ?? body).trim() || "No explanation";
}
