import { ClaudeError } from "@pi-claude/wire-protocol";
import type { TokenEndpointResponse } from "oauth4webapi";
import { secureUrl } from "../secure-url.ts";
import type { OAuthSettings } from "../settings.ts";
import { untilAborted } from "../until-aborted.ts";
import { callbackUri, listenForCallback } from "./callback-server.ts";
import { loginParams, tokenParams } from "./extra-params.ts";
import { browserUrl, type LoginUi } from "./login-ui.ts";
import { type OAuthClient, readTokens, refusal, requestOptions } from "./oauth-client.ts";
import { parsePastedCode } from "./pasted-code.ts";

export interface LoginAttempt {
  oauth: OAuthClient;
  settings: OAuthSettings;
  ui: LoginUi;
  signal: AbortSignal;
}

export function pasteFlow(attempt: LoginAttempt): Promise<TokenEndpointResponse> {
  const { oauth, settings, ui } = attempt;
  const redirectUri = settings.redirectUri ?? callbackUri(settings.callbackPort);
  if (/^http:/i.test(redirectUri)) secureUrl(redirectUri, "oauth.redirectUri");
  return authorize(attempt, redirectUri, async (url, state) => {
    ui.onAuth({
      url,
      instructions: "Sign in, then copy the code, or the address of the last page even if it fails to load.",
    });
    const pasted = await ui.onPrompt({ message: "Paste the code or the address:" });
    return parsePastedCode(pasted, { state, iss: oauth.server.issuer });
  });
}

export async function browserFlow(attempt: LoginAttempt): Promise<TokenEndpointResponse> {
  const callback = await listenForCallback(attempt.settings.callbackPort);
  try {
    return await authorize(attempt, callback.uri, (url) => {
      attempt.ui.onAuth({ url, instructions: "Sign in with your browser. pi waits for it; Escape cancels." });
      return callback.answer;
    });
  } finally {
    callback.close();
  }
}

async function authorize(
  { oauth, settings, signal }: LoginAttempt,
  redirectUri: string,
  visit: (url: string, state: string) => Promise<URLSearchParams>,
): Promise<TokenEndpointResponse> {
  const { library, server, client } = oauth;
  const { scopes = [] } = settings;
  const verifier = library.generateRandomCodeVerifier();
  const state = library.generateRandomState();
  const url = new URL(String(server.authorization_endpoint));
  const query = {
    response_type: "code",
    client_id: client.client_id,
    redirect_uri: redirectUri,
    scope: scopes.join(" "),
    state,
    code_challenge: await library.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    // OpenID Connect has the issuer ignore `offline_access` unless consent is asked for.
    prompt: scopes.includes("offline_access") ? "consent" : "",
  };
  for (const [name, value] of loginParams(settings, query)) url.searchParams.set(name, value);

  const answer = await untilAborted(visit(browserUrl(url.href), state), signal);
  if (settings.issuer === undefined) answer.delete("iss");
  const checked = checkAnswer(oauth, answer, state);
  const options = { ...requestOptions(library, signal, oauth.format), additionalParameters: tokenParams(settings) };
  const response = await library.authorizationCodeGrantRequest(
    server,
    client,
    library.None(),
    checked,
    redirectUri,
    verifier,
    options,
  );
  return readTokens(oauth, response);
}

function checkAnswer(
  { library, server, client }: OAuthClient,
  answer: URLSearchParams,
  state: string,
): URLSearchParams {
  if (answer.get("state") !== state) {
    throw new ClaudeError(
      "login_failed",
      "The answer has the wrong state: it belongs to another login. Run /login again.",
    );
  }
  if (answer.has("error")) throw refusal("The issuer", undefined, answer.get("error"));
  try {
    return library.validateAuthResponse(server, client, answer, state);
  } catch {
    throw new ClaudeError("login_failed", `The answer is not a valid one from ${server.issuer}. Run /login again.`);
  }
}
