// An entry point of its own, for what an extension needs to register the provider.

/** The `apiKey` to register, so that pi offers the provider with no login. It is never sent. */
export const PLACEHOLDER_API_KEY = "pi-claude-no-key";

const LOGIN_PREFIX = "pi-claude-login.";

/**
 * pi passes a login on as one string. This one carries what the token is bound to, and omits the refresh token.
 * @internal
 */
export function loginToApiKey(credentials: object): string {
  return LOGIN_PREFIX + Buffer.from(JSON.stringify({ ...credentials, refresh: "" })).toString("base64url");
}

/**
 * Undefined when `apiKey` is not one of ours.
 * @internal
 */
export function loginFromApiKey(apiKey: string): unknown {
  if (!apiKey.startsWith(LOGIN_PREFIX)) return undefined;
  return JSON.parse(Buffer.from(apiKey.slice(LOGIN_PREFIX.length), "base64url").toString());
}
