import { randomUUID } from "node:crypto";
import type { Model, StreamOptions } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { USER_AGENT } from "../auth-fetch.ts";
import type { Env, SpendLimit } from "../settings.ts";
import { OAUTH_BETA } from "../tokens/federation.ts";
import type { TokenSource } from "../tokens/token-source.ts";

const PREFIX = "anthropic-ratelimit-unified-";

/** The headers that pi would have put on the request: the model's, and over them the caller's. */
export function piHeaders(model: Model, { headers, sessionId }: StreamOptions): StreamOptions["headers"] {
  const compat = (model.compat ?? {}) as { sendSessionAffinityHeaders?: boolean; sessionAffinityFormat?: string };
  const name = compat.sessionAffinityFormat === "openrouter" ? "x-session-id" : "x-session-affinity";
  return { ...(compat.sendSessionAffinityHeaders && sessionId && { [name]: sessionId }), ...model.headers, ...headers };
}

/** The user's own headers: those of `ANTHROPIC_CUSTOM_HEADERS`, one on a line, and over them pi's. */
export function customHeaders(env: Env, given: StreamOptions["headers"] = {}): Headers {
  const headers = new Headers({ accept: "application/json", "anthropic-version": "2023-06-01" });
  const lines = (env.ANTHROPIC_CUSTOM_HEADERS ?? "").split("\n").filter((line) => line.includes(":"));
  const listed = lines.map((line) => [line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1)] as const);
  for (const [name, value] of [...listed, ...Object.entries(given)]) {
    try {
      if (value === null || value === undefined) headers.delete(name);
      else headers.set(name.trim(), value.trim());
    } catch {
      // The error of `Headers` quotes the value, which may be a secret.
      const which = /^[\w-]{1,60}$/.test(name) ? `The header ${name}` : "A header";
      throw new ClaudeError("config", `${which} in ANTHROPIC_CUSTOM_HEADERS or models.json is not valid HTTP.`);
    }
  }
  return headers;
}

interface Asker {
  source: TokenSource;
  token: string;
  betas: string[];
  sessionId: string | undefined;
}

/** Adds the headers that say who is asking. No custom header replaces these. */
export function signedHeaders(custom: Headers, { source, token, betas, sessionId }: Asker): Headers {
  const headers = new Headers(custom);
  headers.delete("x-api-key");
  headers.set("authorization", `Bearer ${token}`);
  headers.set("user-agent", USER_AGENT);
  headers.set("x-pi-claude-request-id", randomUUID());
  if (sessionId) headers.set("x-pi-claude-session-id", encodeURIComponent(sessionId.toWellFormed()));
  // A gateway's own tokens get no beta: some gateways refuse one that they do not know.
  const isAnthropics = source.type === "federation" || (source.type === "command" && token.startsWith("sk-ant-"));
  const all = [...(custom.get("anthropic-beta")?.split(",") ?? []), ...betas, ...(isAnthropics ? [OAUTH_BETA] : [])];
  const distinct = new Set(all.map((beta) => beta.trim()).filter(Boolean));
  if (distinct.size > 0) headers.set("anthropic-beta", [...distinct].join(","));
  return headers;
}

/** A gateway describes at most one cap in a response: the fullest, or the one that blocks longest. */
export function spendLimits(headers: Headers): SpendLimit[] {
  const used = Number.parseFloat(headers.get(`${PREFIX}overage-utilization`) ?? "");
  if (!(used >= 0)) return [];
  const period = /^[a-z]{1,20}$/.exec(headers.get(`${PREFIX}overage-period`) ?? "")?.[0];
  const resetsAt = epochHeader(headers, "overage-reset") ?? epochHeader(headers, "reset");
  return [{ ...(period && { period }), used: Math.min(used, 1), ...(resetsAt && { resetsAt }) }];
}

/** When the limit behind a 429 ends, in epoch milliseconds. */
export function resetTime(headers: Headers): number | undefined {
  const stated = headers.get(`${PREFIX}status`) === "rejected" ? epochHeader(headers, "reset") : undefined;
  const wait = headers.get("retry-after") ?? "";
  return stated ?? validTime(/^[\d.]+$/.test(wait) ? Date.now() + Number(wait) * 1000 : Date.parse(wait));
}

function epochHeader(headers: Headers, name: string): number | undefined {
  return validTime(Number(headers.get(PREFIX + name)) * 1000);
}

function validTime(ms: number): number | undefined {
  return new Date(ms).getTime() || undefined;
}
