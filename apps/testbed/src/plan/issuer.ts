import { setTimeout as sleep } from "node:timers/promises";
import { type Account, type Login, SCOPES } from "./accounts.ts";

export interface Answer {
  /** Default 200. */
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
}

/** Gives out made-up logins and renews them. A refresh token is spent as it arrives, even if nobody gets the answer. */
export class Issuer {
  /** Renewals that were granted, counted on arrival. */
  renewals = 0;
  /** Renewals that came with a spent or unknown refresh token. */
  refusals = 0;
  /** How long a granted renewal takes. */
  delayMs = 0;
  /** How long a new access token lasts. */
  lifetimeMs = 8 * 3_600_000;
  /** The login that was given out last. */
  newest: Login | undefined;
  readonly #byAccessToken = new Map<string, { account: Account; expiresAt: number }>();
  readonly #byRefreshToken = new Map<string, Account>();
  #held: Promise<void> | undefined;

  /** Keeps back the answer to each renewal from now on, until the returned function is called. */
  hold(): () => void {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#held = promise;
    return resolve;
  }

  issue(account: Account, lifetimeMs = this.lifetimeMs): Login {
    const serial = this.#byAccessToken.size + 1;
    const expiresAt = Date.now() + lifetimeMs;
    this.newest = { accessToken: `made-up-access-${serial}`, refreshToken: `made-up-refresh-${serial}`, expiresAt };
    this.#byAccessToken.set(this.newest.accessToken, { account, expiresAt });
    this.#byRefreshToken.set(this.newest.refreshToken, account);
    return this.newest;
  }

  /** What is known of the token in an `Authorization` header. */
  lookUp(authorization = ""): { account: Account; expiresAt: number } | undefined {
    return this.#byAccessToken.get(authorization.replace(/^Bearer /, ""));
  }

  async renew(refreshToken: string): Promise<Answer> {
    const account = this.#byRefreshToken.get(refreshToken);
    if (!account) {
      this.refusals++;
      return { status: 400, json: { error: "invalid_grant", error_description: "Refresh token not found or invalid" } };
    }
    this.renewals++;
    this.#byRefreshToken.delete(refreshToken);
    const login = this.issue(account);
    await Promise.all([this.#held, sleep(this.delayMs, undefined, { ref: false })]);
    const tokens = { access_token: login.accessToken, refresh_token: login.refreshToken };
    return { json: { token_type: "Bearer", ...tokens, expires_in: this.lifetimeMs / 1000, scope: SCOPES.join(" ") } };
  }
}
