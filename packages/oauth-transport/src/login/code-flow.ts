import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { untilAborted } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { TokenEndpointResponse } from "oauth4webapi";
import { secureUrl } from "../settings.ts";
import { browserUrl, type LoginAttempt, loginParams, tokenParams } from "./flow.ts";
import { type OAuthClient, readTokens, refusal, requestOptions } from "./oauth-client.ts";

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

/**
 * Reads a code, `code#state` or the whole address as an authorization response. What the short forms cannot carry is
 * taken from `expected`; PKCE still ties the code to this login. A code out of the address bar is percent-encoded.
 */
function parsePastedCode(pasted: string, expected: { state: string; iss: string }): URLSearchParams {
  // A terminal that wraps a long address adds white space in the middle too.
  const text = pasted.replace(/\s+/g, "");
  const isAddress = /:\/\/|(?:^|[?&])(?:code|error)=/.test(text);
  const [beforeHash = "", afterHash] = text.split("#");
  const answer = isAddress
    ? new URLSearchParams(beforeHash.slice(beforeHash.indexOf("?") + 1))
    : new URLSearchParams({ code: percentDecode(beforeHash), state: afterHash || expected.state, iss: expected.iss });
  if (answer.get("code") || answer.has("error")) return answer;
  throw new ClaudeError("login_failed", "The pasted text holds no code. Run /login again.");
}

interface Callback {
  uri: string;
  answer: Promise<URLSearchParams>;
  close(): void;
}

function callbackUri(port: number | undefined): string {
  return `http://127.0.0.1${port ? `:${port}` : ""}/callback`;
}

async function listenForCallback(port = 0): Promise<Callback> {
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(url.startsWith("/callback?") ? url.slice(url.indexOf("?")) : "");
      // Browsers also ask for icons.
      if (!query.has("code") && !query.has("error")) return void response.writeHead(404).end();
      response.writeHead(200, { "content-type": "text/plain", "cache-control": "no-store", connection: "close" });
      response.on("close", () => resolve(query)).end("You can close this page. pi shows how the login went.\n");
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const problem = code === "EADDRINUSE" ? "is busy" : `cannot be opened (${code})`;
    throw new ClaudeError(
      "login_failed",
      `Port ${port} ${problem}. Change oauth.callbackPort, or paste the code instead.`,
    );
  });
  return {
    uri: callbackUri((server.address() as AddressInfo).port),
    answer,
    close: () => server.close().closeAllConnections(),
  };
}
