import type { TokenEndpointResponse } from "oauth4webapi";
import { canonicalUrl, type OAuthSettings } from "../settings.ts";

/** What pi keeps in `auth.json`. The endpoints are kept too, so that no later setting can send a token elsewhere. */
export type StoredLogin = {
  access: string;
  /** Empty when the issuer gave none. */
  refresh: string;
  /** When the login is due for renewal, in epoch milliseconds. */
  expires: number;
  issuer: string;
  baseUrl: string;
  /** Empty for a gateway that has no clients. */
  clientId: string;
  tokenEndpoint: string;
  revocationEndpoint?: string;
};

const ASSUMED_LIFETIME_S = 3600;

export function parseLogin(value: unknown): StoredLogin | undefined {
  const login = (value ?? {}) as Partial<StoredLogin>;
  const texts = [login.refresh, login.issuer, login.baseUrl, login.clientId, login.tokenEndpoint];
  const whole = texts.every((text) => typeof text === "string") && typeof login.expires === "number";
  return whole && isBearerToken(login.access) ? (login as StoredLogin) : undefined;
}

/** With explicit endpoints there may be no issuer, and the token endpoint stands for it. */
export function issuerOf(settings: OAuthSettings): string {
  return canonicalUrl(settings.issuer ?? settings.tokenEndpoint ?? "");
}

export function isBoundTo(login: StoredLogin, settings: OAuthSettings, baseUrl: string): boolean {
  return login.baseUrl === baseUrl && login.issuer === issuerOf(settings);
}

/** An issuer that does not rotate refresh tokens leaves the field out, and the earlier one stays good. */
export function tokenFields(
  tokens: TokenEndpointResponse,
  earlierRefresh = "",
): Pick<StoredLogin, "access" | "refresh" | "expires"> {
  const refresh = tokens.refresh_token ?? earlierRefresh;
  const { access_token: access, expires_in: seconds } = tokens;
  if (refresh) return { access, refresh, expires: renewalTime((seconds ?? ASSUMED_LIFETIME_S) * 1000) };
  // Nothing can renew this one, so it serves to its very end.
  return { access, refresh, expires: seconds === undefined ? Number.MAX_SAFE_INTEGER : Date.now() + seconds * 1000 };
}

/** `Headers` quotes a value that it rejects, so a token is checked before it gets there. */
export function isBearerToken(value: unknown): value is string {
  return typeof value === "string" && /^[\x21-\x7e]+$/.test(value);
}

const MARGIN_MS = 5 * 60_000;

/** Five minutes before expiry. A short-lived token gets half of its life, or every request would renew it. */
export function renewalTime(lifetimeMs: number): number {
  return Date.now() + lifetimeMs - Math.min(MARGIN_MS, lifetimeMs / 2);
}
