import { setTimeout as sleep } from "node:timers/promises";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { DeviceAuthorizationResponse, TokenEndpointResponse } from "oauth4webapi";
import { isTransient } from "../auth-fetch.ts";
import { browserUrl, type LoginAttempt, loginParams, tokenParams } from "./flow.ts";
import { errorCode, readTokens, refusal, requestOptions } from "./oauth-client.ts";

/** RFC 8628's default interval, and its step after `slow_down`. */
const INTERVAL_S = 5;

export async function deviceFlow(attempt: LoginAttempt): Promise<TokenEndpointResponse> {
  const { oauth, settings, ui, signal } = attempt;
  const { library, server, client } = oauth;
  const device = await requestDeviceCode(attempt);
  const expiresAt = Date.now() + device.expires_in * 1000;
  const url = browserUrl(device.verification_uri_complete ?? device.verification_uri);
  const userCode = device.user_code.replace(/\p{Cc}/gu, "");
  if (ui.onDeviceCode) ui.onDeviceCode({ userCode, verificationUri: url });
  else ui.onAuth({ url, instructions: `Enter code: ${userCode}. pi waits for your approval; Escape cancels.` });

  const options = { ...requestOptions(library, signal, oauth.format), additionalParameters: tokenParams(settings) };
  let interval = device.interval ?? INTERVAL_S;
  while (Date.now() < expiresAt) {
    await sleep(interval * 1000, undefined, { signal });
    const response = await library
      .deviceCodeGrantRequest(server, client, library.None(), device.device_code, options)
      .catch((error) => {
        if (ClaudeError.from(error).recovery !== "retry") throw error;
      });
    // The user is busy on another device, so a lost connection only slows the polling, as the RFC asks.
    if (!response) {
      interval *= 2;
      continue;
    }
    const code = await errorCode(response);
    if (code === "slow_down" || isTransient(response.status)) interval += INTERVAL_S;
    else if (code !== "authorization_pending") return readTokens(oauth, response);
  }
  throw new ClaudeError("login_failed", "The login timed out before it was approved. Run /login again.");
}

async function requestDeviceCode({ oauth, settings, signal }: LoginAttempt): Promise<DeviceAuthorizationResponse> {
  const { library, server, client } = oauth;
  const query = new URLSearchParams(loginParams(settings, { scope: settings.scopes?.join(" ") ?? "" }));
  const options = requestOptions(library, signal);
  const response = await library.deviceAuthorizationRequest(server, client, library.None(), query, options);
  if (!response.ok) throw refusal("The device endpoint", response.status, await errorCode(response));
  return library.processDeviceAuthorizationResponse(server, client, response).catch(() => {
    throw new ClaudeError("login_failed", "The device endpoint's answer holds no valid device code.");
  });
}
