import { secureUrl } from "../settings.ts";
import { parseLogin } from "./credential.ts";
import { clientWithId, errorCode, loadLibrary, refusal, requestOptions } from "./oauth-client.ts";

export interface RevocationTarget {
  revocationEndpoint: string;
  clientId: string;
}

/**
 * Revokes a stored login at the issuer that made it, whatever the settings are now. Resolves with false when there is
 * nowhere to do so. Removing it from pi's store is up to the caller.
 */
export async function revokeLogin(stored: unknown): Promise<boolean> {
  const login = parseLogin(stored);
  if (!login?.revocationEndpoint) return false;
  const target = { revocationEndpoint: login.revocationEndpoint, clientId: login.clientId };
  if (login.refresh) await revokeToken(target, login.refresh, "refresh_token");
  await revokeToken(target, login.access, "access_token").catch((error) => {
    // Many issuers revoke refresh tokens only, and let access tokens run out.
    if (!login.refresh) throw error;
  });
  return true;
}

/** Revokes one token as RFC 7009 describes. */
export async function revokeToken(
  target: RevocationTarget,
  token: string,
  type: "access_token" | "refresh_token",
): Promise<void> {
  const library = await loadLibrary();
  const url = secureUrl(target.revocationEndpoint, "The revocation endpoint");
  const server = { issuer: url.origin, revocation_endpoint: url.href };
  const options = { ...requestOptions(library, undefined), additionalParameters: { token_type_hint: type } };
  const response = await library.revocationRequest(
    server,
    clientWithId(target.clientId),
    library.None(),
    token,
    options,
  );
  if (!response.ok) throw refusal("The revocation endpoint", response.status, await errorCode(response));
}
