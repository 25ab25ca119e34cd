import { randomUUID } from "node:crypto";
import type { StreamOptions } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { USER_AGENT } from "../auth-fetch.ts";
import type { Env } from "../settings.ts";
import { OAUTH_BETA } from "../tokens/federation.ts";
import type { TokenSource } from "../tokens/token-source.ts";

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

interface Sender {
  source: TokenSource;
  token: string;
  betas: string[];
  sessionId: string | undefined;
}

/** Adds the headers that say who is asking. No custom header replaces these. */
export function signedHeaders(custom: Headers, { source, token, betas, sessionId }: Sender): Headers {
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
