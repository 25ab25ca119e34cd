import { readFile } from "node:fs/promises";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { authFetch, isTransient } from "../auth-fetch.ts";
import { isBearerToken, renewalTime } from "../login/credential.ts";
import { type Env, readEnv } from "../settings.ts";
import type { IssuedToken } from "./cached-token.ts";

/** What Anthropic's public SDK sends with the tokens of a federation rule or a Console profile. */
export const OAUTH_BETA = "oauth-2025-04-20";

const FEDERATION_BETA = "oidc-federation-2026-04-01";
const MAX_ASSERTION_KIB = 16;

export function wantsFederation(env: Env): boolean {
  return readEnv(env, "ANTHROPIC_FEDERATION_RULE_ID") !== undefined;
}

export function checkFederation(env: Env): void {
  const lacks = (name: string): ClaudeError =>
    new ClaudeError("config", `Workload identity federation also needs ${name}.`);
  if (!readEnv(env, "ANTHROPIC_ORGANIZATION_ID")) throw lacks("ANTHROPIC_ORGANIZATION_ID");
  if (!readEnv(env, "ANTHROPIC_IDENTITY_TOKEN_FILE") && !readEnv(env, "ANTHROPIC_IDENTITY_TOKEN")) {
    throw lacks("ANTHROPIC_IDENTITY_TOKEN_FILE or ANTHROPIC_IDENTITY_TOKEN");
  }
}

/** Names what a token is for. Transports with the same key can use the same token. */
export function federationKey(env: Env, baseUrl: string): string {
  const names = ["FEDERATION_RULE_ID", "ORGANIZATION_ID", "SERVICE_ACCOUNT_ID", "WORKSPACE_ID", "IDENTITY_TOKEN_FILE"];
  return JSON.stringify([baseUrl, ...names.map((name) => readEnv(env, `ANTHROPIC_${name}`))]);
}

/**
 * Trades the workload's identity token for an access token (RFC 7523). Takes no signal: an identity token may be good
 * for one exchange only, so the answer is wanted even if the request that asked for it has been aborted.
 */
export async function exchangeIdentity(env: Env, baseUrl: string): Promise<IssuedToken> {
  const response = await authFetch(`${baseUrl}/v1/oauth/token`, {
    method: "POST",
    headers: { "content-type": "application/json", "anthropic-beta": `${OAUTH_BETA},${FEDERATION_BETA}` },
    body: JSON.stringify({
      grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
      assertion: await readIdentityToken(env),
      federation_rule_id: readEnv(env, "ANTHROPIC_FEDERATION_RULE_ID"),
      organization_id: readEnv(env, "ANTHROPIC_ORGANIZATION_ID"),
      service_account_id: readEnv(env, "ANTHROPIC_SERVICE_ACCOUNT_ID"),
      workspace_id: readEnv(env, "ANTHROPIC_WORKSPACE_ID"),
    }),
  });
  const failed = `The workload identity exchange failed (HTTP ${response.status}).`;
  if (isTransient(response.status)) throw new ClaudeError("server_error", failed);
  if (!response.ok) {
    const remedy =
      "Check that the federation rule matches the identity token, that the token has not been exchanged before, " +
      "and whether the rule needs ANTHROPIC_WORKSPACE_ID.";
    throw new ClaudeError("signed_out", `${failed} ${remedy}`);
  }
  const body = (await response.json().catch(() => null)) as { access_token?: unknown; expires_in?: unknown } | null;
  const seconds = Number(body?.expires_in);
  if (!isBearerToken(body?.access_token) || !Number.isFinite(seconds)) {
    throw new ClaudeError("protocol", "The workload identity exchange gave no access token with an expiry.");
  }
  return { token: body.access_token, renewAt: renewalTime(seconds * 1000), expiresAt: Date.now() + seconds * 1000 };
}

/** Read for each exchange, because platforms rotate the file. */
async function readIdentityToken(env: Env): Promise<string> {
  const path = readEnv(env, "ANTHROPIC_IDENTITY_TOKEN_FILE");
  const name = path ? "ANTHROPIC_IDENTITY_TOKEN_FILE" : "ANTHROPIC_IDENTITY_TOKEN";
  const text = path
    ? await readFile(path, "utf8").catch(({ code }: NodeJS.ErrnoException) => {
        throw new ClaudeError("config", `The file that ${name} names cannot be read (${code}).`);
      })
    : env[name];
  const token = text?.trim();
  if (isBearerToken(token) && token.length <= MAX_ASSERTION_KIB * 1024) return token;
  throw new ClaudeError("config", `${name} must give one identity token of at most ${MAX_ASSERTION_KIB} KiB.`);
}
