import { setTimeout as sleep } from "node:timers/promises";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { loginFromApiKey, PLACEHOLDER_API_KEY } from "../api-key.ts";
import { isBearerToken, isBoundTo, parseLogin, type StoredLogin } from "../login/credential.ts";
import { type Env, type OAuthSettings, readEnv, secureUrl } from "../settings.ts";
import { cachedToken, type GetToken, type TokenState } from "./cached-token.ts";
import { checkFederation, exchangeIdentity, federationKey, wantsFederation } from "./federation.ts";
import { runTokenCommand } from "./token-command.ts";

export interface TokenSourceStatus {
  type: "login" | "command" | "environment" | "federation" | "none";
  label: string;
  /** Why a request would fail before it is sent. */
  problem?: string;
}

export interface TokenSource {
  type: TokenSourceStatus["type"];
  label: string;
  /** What to do when the server turns the token down. */
  remedy: string;
  get: GetToken;
}

interface Inputs {
  settings: OAuthSettings;
  env: Env;
  baseUrl: string;
  storedLogin?: () => unknown;
  sharedTokens?: Map<string, object>;
  refreshFailure(login: StoredLogin): ClaudeError | undefined;
}

const WORDING = {
  login: { label: "the login stored in pi", remedy: "Run /login again." },
  command: { label: "oauth.tokenCommand", remedy: "Sign in again with that program." },
  environment: { label: "ANTHROPIC_AUTH_TOKEN", remedy: "Set it to a current token and restart pi." },
  federation: { label: "workload identity federation", remedy: "Check the federation rule and its service account." },
  none: { label: "none", remedy: "" },
};

const USE_BUILT_IN = "An API key works with pi's built-in provider: pi --provider anthropic.";

/** The first source that is present is the only one used. Another would bill another account without a word. */
export function createTokenSources(inputs: Inputs): {
  choose(apiKey: string | undefined, signal: AbortSignal): Promise<TokenSource>;
  status(): TokenSourceStatus;
} {
  const { settings, env, baseUrl } = inputs;
  const command = cachedToken((signal) => runTokenCommand(settings.tokenCommand ?? [], env, signal));
  const key = federationKey(env, baseUrl);
  const shared: TokenState = inputs.sharedTokens?.get(key) ?? {};
  inputs.sharedTokens?.set(key, shared);
  const federation = cachedToken(() => exchangeIdentity(env, baseUrl), shared);

  function typeFor(stored: unknown): TokenSourceStatus["type"] {
    if (stored) return "login";
    if (settings.tokenCommand?.length) return "command";
    if (readEnv(env, "ANTHROPIC_AUTH_TOKEN")) return "environment";
    return wantsFederation(env) ? "federation" : "none";
  }

  function open(stored: unknown): TokenSource {
    secureUrl(baseUrl, "The base URL");
    const type = typeFor(stored);
    if (type === "none") throw noSource(inputs);
    if (type === "federation") checkFederation(env);
    const source = { type, ...WORDING[type] };
    if (type === "command" || type === "federation")
      return { ...source, get: type === "command" ? command : federation };
    const token = type === "login" ? boundLogin(stored, inputs).access : environmentToken(env);
    return { ...source, get: async () => token };
  }

  return {
    async choose(apiKey, signal) {
      if (apiKey && apiKey !== PLACEHOLDER_API_KEY) return open(loginFromApiKey(apiKey) ?? refuseApiKey());
      // A login that pi did not pass on: the caller went around pi, or the host went on after a failed refresh.
      const { stored, waited } = await readWhenFree(inputs.storedLogin, signal);
      const source = open(stored);
      const login = parseLogin(stored);
      if (!login || Date.now() < login.expires) return source;
      // pi could not see the login before the wait. It can now, and refreshes it for its retry.
      if (waited) throw new ClaudeError("out_of_resources", "The stored login has not been refreshed yet.");
      throw (
        inputs.refreshFailure(login) ??
        new ClaudeError("signed_out", "The stored login has expired and pi did not refresh it. Run /login.")
      );
    },
    status() {
      // A store that cannot be read may hold a login.
      let type: TokenSourceStatus["type"] = "login";
      try {
        const stored = inputs.storedLogin?.();
        type = typeFor(stored);
        return { type, label: open(stored).label };
      } catch (error) {
        return { type, label: WORDING[type].label, problem: ClaudeError.from(error).message };
      }
    },
  };
}

function boundLogin(stored: unknown, { settings, baseUrl }: Inputs): StoredLogin {
  if ((stored as { type?: unknown }).type === "api_key") refuseApiKey();
  const login = parseLogin(stored);
  if (login && isBoundTo(login, settings, baseUrl)) return login;
  const problem = login
    ? `was made by ${login.issuer} for ${login.baseUrl}, and the settings now name another issuer or base URL`
    : "does not say which issuer and base URL it is for";
  throw new ClaudeError("signed_out", `The stored login ${problem}. Run /login, or /claude logout to remove it.`);
}

function environmentToken(env: Env): string {
  const token = readEnv(env, "ANTHROPIC_AUTH_TOKEN");
  if (!isBearerToken(token))
    throw new ClaudeError("config", 'ANTHROPIC_AUTH_TOKEN must hold the token alone, without "Bearer" or spaces.');
  if (token.startsWith("sk-ant-api"))
    throw new ClaudeError("config", `ANTHROPIC_AUTH_TOKEN holds an API key. ${USE_BUILT_IN}`);
  return token;
}

function refuseApiKey(): never {
  throw new ClaudeError(
    "config",
    `This provider takes no API key, from --api-key or stored by /login. ${USE_BUILT_IN}`,
  );
}

/** Names the one step that is most likely to help. */
function noSource({ settings, env }: Inputs): ClaudeError {
  const logIn = settings.issuer || settings.tokenEndpoint ? "Run /login." : undefined;
  const hasKey = !settings.clientId && readEnv(env, "ANTHROPIC_API_KEY");
  const step = hasKey ? `ANTHROPIC_API_KEY is not used here. ${USE_BUILT_IN}` : logIn;
  return new ClaudeError(
    "signed_out",
    `Transport "oauth" has no token. ${step ?? "Set up one of the token sources in docs/oauth.md."}`,
  );
}

/** Longer than a refresh may take. */
const LONGEST_WAIT_MS = 20_000;
const INTERVAL_MS = 500;

/** Reads pi's store. While `read` throws an error that is worth a retry, another pi is refreshing, and this waits. */
async function readWhenFree(
  read: (() => unknown) | undefined,
  signal: AbortSignal,
): Promise<{ stored: unknown; waited: boolean }> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let waited = false; ; waited = true) {
    try {
      return { stored: read?.(), waited };
    } catch (thrown) {
      if (ClaudeError.from(thrown).recovery !== "retry" || Date.now() >= deadline) throw thrown;
    }
    await sleep(INTERVAL_MS, undefined, { signal });
  }
}
