import { ClaudeError } from "@pi-claude/wire-protocol";
import type { AuthorizationServer } from "oauth4webapi";
import { authFetch, isTransient } from "../auth-fetch.ts";
import { canonicalUrl, isAnthropics, type OAuthSettings, secureUrl } from "../settings.ts";

/** With no issuer named, a gateway is asked whether it is its own. Anthropic's own servers never are. */
export function withGatewayAsIssuer(settings: OAuthSettings, baseUrl: string): OAuthSettings {
  return settings.issuer || settings.tokenEndpoint || isAnthropics(baseUrl)
    ? settings
    : { ...settings, issuer: baseUrl };
}

/** Whether the settings describe a gateway that signs users in itself, and knows no clients. */
export function isClientless({ issuer, clientId }: OAuthSettings, baseUrl: string): boolean {
  return !clientId && issuer !== undefined && canonicalUrl(issuer) === baseUrl && !isAnthropics(baseUrl);
}

/** Such a gateway offers the device flow only. All of its endpoints must be its own, so a mere relay is not one. */
export async function discoverGateway(baseUrl: string, signal?: AbortSignal): Promise<AuthorizationServer> {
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
