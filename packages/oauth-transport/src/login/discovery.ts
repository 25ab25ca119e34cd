import { ClaudeError } from "@pi-claude/wire-protocol";
import type { AuthorizationServer } from "oauth4webapi";
import { authFetch, isTransient } from "../auth-fetch.ts";
import { canonicalUrl, isAnthropics, type OAuthSettings, secureUrl } from "../settings.ts";
import { issuerOf } from "./credential.ts";
import { clientWithId, loadLibrary, type OAuthClient, type OAuthLibrary, requestOptions } from "./oauth-client.ts";

export type Flow = "paste" | "browser" | "device";

export interface IssuerReport {
  issuer: string;
  /** False when the endpoints are explicit, in which case nothing was contacted. */
  discovered: boolean;
  flows: Flow[];
  canRevoke: boolean;
}

export async function checkIssuer(
  settings: OAuthSettings,
  baseUrl: string,
  signal?: AbortSignal,
): Promise<IssuerReport> {
  const { server } = await connect(settings, baseUrl, signal);
  return {
    issuer: issuerOf(settings),
    discovered: !hasExplicitEndpoints(settings),
    flows: flowsOf(server),
    canRevoke: server.revocation_endpoint !== undefined,
  };
}

/** The default comes first. */
export function flowsOf(server: AuthorizationServer): Flow[] {
  const codeFlows: Flow[] = server.authorization_endpoint ? ["paste", "browser"] : [];
  return server.device_authorization_endpoint ? [...codeFlows, "device"] : codeFlows;
}

const ENDPOINTS = {
  authorization_endpoint: "authorizationEndpoint",
  token_endpoint: "tokenEndpoint",
  device_authorization_endpoint: "deviceAuthorizationEndpoint",
  revocation_endpoint: "revocationEndpoint",
} as const;

export async function connect(settings: OAuthSettings, baseUrl: string, signal?: AbortSignal): Promise<OAuthClient> {
  const { issuer, clientId } = settings;
  const explicit = hasExplicitEndpoints(settings);
  const clientless = !explicit && isClientless(settings, baseUrl);
  if (!clientless && !(clientId && (issuer || explicit))) {
    throw new ClaudeError(
      "config",
      "To log in, set oauth.baseUrl in claude.json to a gateway with its own sign-in, or set oauth.issuer and " +
        'oauth.clientId. There is no default. A Claude plan works through transport "cli".',
    );
  }
  const library = await loadLibrary();
  let found: AuthorizationServer = { issuer: issuer ?? issuerOf(settings) };
  if (clientless) found = await discoverGateway(baseUrl, signal);
  else if (issuer && !explicit) found = await discover(library, issuer, signal);
  const server: Record<string, unknown> = { ...found };
  for (const [field, key] of Object.entries(ENDPOINTS)) {
    const value = settings[key] ?? server[field];
    server[field] = value
      ? secureUrl(String(value), settings[key] ? `oauth.${key}` : `The issuer's ${field}`).href
      : undefined;
  }
  const checked = server as AuthorizationServer;
  if (!checked.token_endpoint || flowsOf(checked).length === 0) {
    throw new ClaudeError("config", "The issuer lists no endpoints to log in with. Set them in claude.json.");
  }
  return { library, server: checked, client: clientWithId(clientId), format: settings.tokenRequestFormat };
}

function hasExplicitEndpoints(settings: OAuthSettings): boolean {
  return Boolean(settings.tokenEndpoint && (settings.authorizationEndpoint || settings.deviceAuthorizationEndpoint));
}

async function discover(library: OAuthLibrary, issuer: string, signal?: AbortSignal): Promise<AuthorizationServer> {
  const url = secureUrl(issuer, "oauth.issuer");
  const ask = (algorithm: "oidc" | "oauth2"): Promise<Response> =>
    library.discoveryRequest(url, { ...requestOptions(library, signal), algorithm });
  // Where a server has no OpenID metadata, it may send its sign-in page, or redirect to it.
  const first = await ask("oidc").catch((error) => {
    if (ClaudeError.from(error).code !== "config") throw error;
  });
  const response = first?.ok && !first.headers.get("content-type")?.includes("html") ? first : await ask("oauth2");
  return library.processDiscoveryResponse(url, response).catch((error: { code?: string }) => {
    const problem =
      error.code === library.JSON_ATTRIBUTE_COMPARISON
        ? "publishes metadata for another issuer. oauth.issuer must match its `issuer` field exactly"
        : `publishes no OAuth metadata (HTTP ${response.status}). Check oauth.issuer, or set the endpoints`;
    throw new ClaudeError("config", `${url.href} ${problem}.`);
  });
}

/** With no issuer named, a gateway is asked whether it is its own. Anthropic's own servers never are. */
export function withGatewayAsIssuer(settings: OAuthSettings, baseUrl: string): OAuthSettings {
  return settings.issuer || settings.tokenEndpoint || isAnthropics(baseUrl)
    ? settings
    : { ...settings, issuer: baseUrl };
}

/** Whether the settings describe a gateway that signs users in itself, and knows no clients. */
function isClientless({ issuer, clientId }: OAuthSettings, baseUrl: string): boolean {
  return !clientId && issuer !== undefined && canonicalUrl(issuer) === baseUrl && !isAnthropics(baseUrl);
}

/** Such a gateway offers the device flow only. All of its endpoints must be its own, so a mere relay is not one. */
async function discoverGateway(baseUrl: string, signal?: AbortSignal): Promise<AuthorizationServer> {
  const { origin } = secureUrl(baseUrl, "The base URL");
  const response = await authFetch(`${baseUrl}/.well-known/oauth-authorization-server`, { signal });
  if (isTransient(response.status)) {
    throw new ClaudeError("server_error", `${origin} did not say how to sign in (HTTP ${response.status}).`);
  }
  const metadata = response.ok ? ((await response.json().catch(() => null)) as Record<string, unknown> | null) : null;
  const own = (name: string): string | undefined => {
    const url = metadata?.[name];
    return typeof url === "string" && URL.canParse(url) && new URL(url).origin === origin ? url : undefined;
  };
  const server = {
    issuer: baseUrl,
    token_endpoint: own("token_endpoint"),
    device_authorization_endpoint: own("device_authorization_endpoint"),
    revocation_endpoint: own("revocation_endpoint"),
  };
  if (server.token_endpoint && server.device_authorization_endpoint) return server;
  throw new ClaudeError(
    "config",
    `${origin} offers no sign-in of its own. Set oauth.issuer and oauth.clientId in claude.json, ` +
      "or put the gateway's token in ANTHROPIC_AUTH_TOKEN.",
  );
}
