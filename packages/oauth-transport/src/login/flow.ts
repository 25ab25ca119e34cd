// What the ways of signing in share.

import { ClaudeError } from "@pi-claude/wire-protocol";
import { type OAuthSettings, secureUrl } from "../settings.ts";
import type { OAuthClient } from "./oauth-client.ts";

export interface LoginAttempt {
  oauth: OAuthClient;
  settings: OAuthSettings;
  ui: LoginUi;
  signal: AbortSignal;
}

/** The callbacks that pi passes to `login`. */
export interface LoginUi {
  onAuth(info: { url: string; instructions?: string }): void;
  onPrompt(prompt: { message: string }): Promise<string>;
  /** Resolves with the chosen id, or with nothing when the user cancels. Without it, the code is pasted. */
  onSelect?(prompt: { message: string; options: { id: string; label: string }[] }): Promise<string | undefined>;
  onDeviceCode?(info: { userCode: string; verificationUri: string }): void;
  signal?: AbortSignal;
}

/** pi shows no error for exactly this message. */
export const CANCELLED = "Login cancelled";

/** The issuer chose this address, and a host may open it by putting it between double quotes in a shell command. */
export function browserUrl(url: string): string {
  return secureUrl(url, "The issuer's login page").href.replace(/["$\\`]/g, encodeURIComponent);
}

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
