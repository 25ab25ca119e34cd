import { ClaudeError, describeError } from "@pi-claude/wire-protocol";
import { loginToApiKey } from "../api-key.ts";
import { type OAuthSettings, secureUrl } from "../settings.ts";
import { isBoundTo, parseLogin, type StoredLogin, tokenFields } from "./credential.ts";
import { type LoginUi, tokenParams } from "./flow.ts";
import { logIn } from "./log-in.ts";
import { clientWithId, loadLibrary, readTokens, requestOptions } from "./oauth-client.ts";

export type Credentials = { access: string; refresh: string; expires: number };

/** pi stores what `login` returns, and calls `refreshToken` under its lock on `auth.json`. */
export interface LoginHooks {
  login(ui: LoginUi): Promise<StoredLogin>;
  refreshToken(credentials: Credentials): Promise<Credentials>;
  /** The result is for `stream` alone, as its `apiKey`. It is not a bearer token. */
  getApiKey(credentials: Credentials): string;
}

export function createLoginHooks(
  settings: OAuthSettings,
  baseUrl: string,
  signal: AbortSignal | undefined,
): { hooks: LoginHooks; refreshFailure(login: StoredLogin): ClaudeError | undefined } {
  // A host may discard a refresh error and call the provider all the same, which then has to say what went wrong.
  let failed: { access: string; error: ClaudeError } | undefined;

  async function refreshToken(credentials: Credentials): Promise<Credentials> {
    const login = parseLogin(credentials);
    // pi asks five minutes before `expires`, which holds that margin already. `stream` reports a foreign login.
    if (!login || !isBoundTo(login, settings, baseUrl) || Date.now() < login.expires) return credentials;
    try {
      return await refresh(login, settings);
    } catch (thrown) {
      const { code, message, recovery } = ClaudeError.from(thrown);
      const remedy = recovery === "retry" ? "" : " Run /login, or /claude logout to use another token source.";
      const error = new ClaudeError(code, `The stored login could not be refreshed. ${message}${remedy}`);
      failed = { access: login.access, error };
      // pi shows this message as the turn's error, and reads it to decide on a retry.
      throw new ClaudeError(code, describeError(error));
    }
  }

  return {
    hooks: { login: (ui) => logIn(settings, baseUrl, ui, signal), refreshToken, getApiKey: loginToApiKey },
    refreshFailure: (login) => (failed?.access === login.access ? failed.error : undefined),
  };
}

/** Takes no signal: once the issuer has rotated the token, its answer is the only copy. */
async function refresh(login: StoredLogin, settings: OAuthSettings): Promise<StoredLogin> {
  const format = settings.tokenRequestFormat;
  if (!login.refresh) {
    throw new ClaudeError(
      "signed_out",
      "The issuer gave no refresh token; it may need offline_access in oauth.scopes.",
    );
  }
  const library = await loadLibrary();
  const server = { issuer: login.issuer, token_endpoint: secureUrl(login.tokenEndpoint, "The token endpoint").href };
  const client = clientWithId(login.clientId);
  const options = { ...requestOptions(library, undefined, format), additionalParameters: tokenParams(settings) };
  const response = await library.refreshTokenGrantRequest(server, client, library.None(), login.refresh, options);
  return { ...login, ...tokenFields(await readTokens({ library, server, client, format }, response), login.refresh) };
}
