import { ClaudeError } from "@pi-claude/wire-protocol";

export interface OAuthSettings {
  /** Default: `ANTHROPIC_BASE_URL`, else the public API. */
  baseUrl?: string;
  /** Without it and `clientId`, a login works only at a gateway that signs users in itself. */
  issuer?: string;
  clientId?: string;
  scopes?: string[];
  /** Extra parameters of a login, such as `audience`, `resource` or `prompt`. `null` removes one. */
  authorizationParams?: Record<string, string | null>;
  /** With `tokenEndpoint` and one of the two login endpoints set, no discovery takes place. */
  authorizationEndpoint?: string;
  tokenEndpoint?: string;
  deviceAuthorizationEndpoint?: string;
  revocationEndpoint?: string;
  /** Where the issuer sends the browser when the code is to be pasted. */
  redirectUri?: string;
  /** The port of the loopback callback. Default: any free one. */
  callbackPort?: number;
  /** Default: `"form"`. */
  tokenRequestFormat?: "form" | "json";
  /** A program and its arguments. It prints a bearer token. */
  tokenCommand?: string[];
  /**
   * Default: `"long"`, which is one hour. `"auto"` follows `PI_CACHE_RETENTION`. Without that it is an hour for a
   * request with `attended: true`, and five minutes for any other.
   */
  cacheRetention?: "auto" | "long" | "short" | "none";
}

export type Env = Record<string, string | undefined>;

export function resolveBaseUrl(settings: OAuthSettings, env: Env): string {
  return canonicalUrl(settings.baseUrl?.trim() || readEnv(env, "ANTHROPIC_BASE_URL") || "https://api.anthropic.com");
}

/** Whether the address is one of Anthropic's own, and so no gateway. */
export function isAnthropics(url: string): boolean {
  return URL.canParse(url) && /(?:^|\.)(?:anthropic\.com|claude\.(?:com|ai))\.?$/.test(new URL(url).hostname);
}

/** One spelling for addresses that differ only in the host's case, a default port or a final slash. */
export function canonicalUrl(url: string): string {
  return (URL.canParse(url) ? new URL(url).href : url).replace(/\/+$/, "");
}

/** CI systems define a missing secret as empty, and an env file with CRLF leaves a return on each value. */
export function readEnv(env: Env, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

/** Parses an address that a secret will travel to. Messages quote no more than its host: the rest may be secret too. */
export function secureUrl(value: string, name: string): URL {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url?.host) throw new ClaudeError("config", `${name} is not a URL that starts with https://.`);
  if (url.username || url.password) throw new ClaudeError("config", `${name} must not hold a user name or password.`);
  if (url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK.test(url.hostname))) return url;
  throw new ClaudeError(
    "config",
    `${name} must use HTTPS unless it is on loopback, but is ${url.protocol}//${url.host}.`,
  );
}

const LOOPBACK = /^(?:localhost|\[::1\]|127(?:\.\d+){3})$/;

/** The user's standing against a gateway's spend cap. */
export interface SpendLimit {
  /** `"daily"`, `"weekly"` or `"monthly"`, if the gateway says. */
  period?: string;
  /** The share that is spent, from 0 to 1. */
  used?: number;
  /** Epoch milliseconds. */
  resetsAt?: number;
}

export type OAuthEvent =
  /** Something that the user should hear, though the request goes on. It may repeat. */
  | { type: "notice"; message: string }
  /**
   * Comes with each reply, and with a refusal at the cap. The list is empty when no cap applies. Requests can be
   * answered out of order, so `sentAt` says when this one left, in epoch milliseconds.
   */
  | { type: "spend"; limits: SpendLimit[]; sentAt: number };
