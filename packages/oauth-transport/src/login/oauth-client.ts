import { ClaudeError } from "@pi-claude/wire-protocol";
import type * as oauth4webapi from "oauth4webapi";
import { authFetch, isTransient } from "../auth-fetch.ts";
import type { OAuthSettings } from "../settings.ts";
import { isBearerToken } from "./credential.ts";

export type OAuthLibrary = typeof oauth4webapi;

/** A public client of one issuer. Every endpoint in `server` has passed `secureUrl`. */
export interface OAuthClient {
  library: OAuthLibrary;
  server: oauth4webapi.AuthorizationServer;
  client: oauth4webapi.Client;
  format: OAuthSettings["tokenRequestFormat"];
}

/** The library insists on a client id. This one stands for having none, and is taken out of each request. */
const NO_CLIENT = "\0";

export function clientWithId(id: string | undefined): oauth4webapi.Client {
  return { client_id: id || NO_CLIENT };
}

/** Most runs of pi never log in or refresh, and need not pay for loading this. */
export function loadLibrary(): Promise<OAuthLibrary> {
  return import("oauth4webapi");
}

export function requestOptions(
  library: OAuthLibrary,
  signal: AbortSignal | undefined,
  format?: OAuthClient["format"],
): oauth4webapi.HttpRequestOptions<string, URLSearchParams | undefined> {
  return {
    signal,
    // The library's own rule has no exception for loopback.
    [library.allowInsecureRequests]: true,
    [library.customFetch]: (url, init) => {
      if (init.body?.get("client_id") === NO_CLIENT) init.body.delete("client_id");
      if (format !== "json") return authFetch(url, init);
      const headers = { ...init.headers, "content-type": "application/json" };
      return authFetch(url, { ...init, headers, body: JSON.stringify(Object.fromEntries(init.body ?? [])) });
    },
  };
}

/** Checks a token endpoint's answer to any grant. */
export async function readTokens(oauth: OAuthClient, response: Response): Promise<oauth4webapi.TokenEndpointResponse> {
  if (!response.ok) throw refusal("The token endpoint", response.status, await errorCode(response));
  // The errors of the parser and of the library carry the body, so they are replaced and not wrapped.
  const tokens = await response
    .json()
    .then((body) => Response.json(Object.fromEntries(Object.entries(body as object).filter(isOfUse))))
    .then((copy) => oauth.library.processGenericTokenEndpointResponse(oauth.server, oauth.client, copy))
    .catch(() => undefined);
  if (tokens?.token_type === "bearer" && isBearerToken(tokens.access_token)) return tokens;
  throw new ClaudeError("login_failed", "The token endpoint's answer holds no valid bearer token.");
}

/** The library would reject an answer for an empty field or its ID token, and with it a refresh token just rotated. */
function isOfUse([name, value]: [string, unknown]): boolean {
  return name !== "id_token" && value !== null && value !== "";
}

export async function errorCode(response: Response): Promise<unknown> {
  const body = await response
    .clone()
    .json()
    .catch(() => undefined);
  return (body as { error?: unknown } | undefined)?.error;
}

/** Only a standard error code is repeated: any other part of an answer could hold a secret. */
export function refusal(who: string, status: number | undefined, code: unknown): ClaudeError {
  const meaning = MEANINGS.get(code);
  const answer = `${who} refused the request${status === undefined ? "" : ` (HTTP ${status})`}`;
  const message = meaning ? `${answer}: ${meaning} (${code}).` : `${answer}.`;
  return new ClaudeError(status !== undefined && isTransient(status) ? "server_error" : "login_failed", message);
}

const MEANINGS: ReadonlyMap<unknown, string> = new Map([
  ["access_denied", "consent was denied"],
  ["expired_token", "the login timed out before it was approved"],
  ["invalid_grant", "the code or token is wrong, spent, expired or revoked"],
  ["invalid_client", "oauth.clientId is not a public client that the issuer knows"],
  ["unauthorized_client", "this client may not use this way of signing in"],
  ["unsupported_grant_type", "the issuer does not offer this way of signing in"],
  ["invalid_scope", "oauth.scopes holds a scope that the issuer does not allow"],
  ["invalid_target", "the issuer does not know the resource in oauth.authorizationParams"],
  ["consent_required", "it wants consent; check prompt in oauth.authorizationParams"],
  ["invalid_request", "check the oauth settings, tokenRequestFormat among them"],
]);
