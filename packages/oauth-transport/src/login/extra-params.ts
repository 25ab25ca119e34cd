import { ClaudeError } from "@pi-claude/wire-protocol";
import type { OAuthSettings } from "../settings.ts";

/** These tie the answer to this login, or have a setting of their own. */
const RESERVED = /^(?:response_type|client_id|redirect_uri|scope|state|code_challenge(?:_method)?)$/;

/** The parameters that start a login: `standard`, changed by `oauth.authorizationParams`. Empty ones are left out. */
export function loginParams(settings: OAuthSettings, standard: Record<string, string>): [string, string][] {
  const reserved = Object.keys(settings.authorizationParams ?? {}).find((name) => RESERVED.test(name));
  if (reserved) throw new ClaudeError("config", `oauth.authorizationParams may not set ${reserved}. Remove it.`);
  const all = Object.entries({ ...standard, ...settings.authorizationParams });
  return all.filter((entry): entry is [string, string] => Boolean(entry[1]));
}

/** RFC 8707 has `resource` repeated in each token request. The other parameters belong to the login alone. */
export function tokenParams({ authorizationParams }: OAuthSettings): Record<string, string> {
  return authorizationParams?.resource ? { resource: authorizationParams.resource } : {};
}
