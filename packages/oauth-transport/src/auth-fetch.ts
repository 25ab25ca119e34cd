import { anySignal } from "@pi-claude/pi-stream";
// What every call over the network shares: our name, deadlines, and the rule on redirects.

import { ClaudeError } from "@pi-claude/wire-protocol";
import manifest from "../package.json" with { type: "json" };

export const USER_AGENT = `pi-claude/${manifest.version}`;

const TIMEOUT_MS = 15_000;

/** One request to an issuer or a token endpoint: under our name, within a deadline, and never redirected. */
export async function authFetch(url: string, init: RequestInit): Promise<Response> {
  const { origin } = new URL(url);
  const headers = new Headers(init.headers);
  headers.set("user-agent", USER_AGENT);
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MS);
  const signal = anySignal(init.signal, deadline.signal);
  try {
    const response = await fetch(url, { ...init, headers, signal, redirect: "manual" });
    // The deadline covers the body too.
    await response.clone().arrayBuffer();
    if (isRedirect(response)) throw redirectRefused(origin);
    return response;
  } catch (error) {
    init.signal?.throwIfAborted();
    if (deadline.signal.aborted)
      throw new ClaudeError("stalled", `${origin} gave no answer in ${TIMEOUT_MS / 1000} s.`);
    throw error instanceof ClaudeError ? error : unreachable(origin, error);
  } finally {
    clearTimeout(timer);
  }
}

export function isRedirect(response: Response): boolean {
  return response.status >= 300 && response.status < 400;
}

export function redirectRefused(origin: string): ClaudeError {
  return new ClaudeError(
    "config",
    `${origin} answered with a redirect, which is never followed. Configure the final address.`,
  );
}

export function unreachable(origin: string, error: unknown): ClaudeError {
  // Node puts the code on the cause, and Bun on the error itself.
  const { cause, code: own } = error as { cause?: { code?: string }; code?: unknown };
  const code = cause?.code ?? (typeof own === "string" ? own : undefined);
  return new ClaudeError("connection", `Could not reach ${origin}${code ? ` (${code})` : ""}.`);
}

/** Whether the same request may well succeed a little later. */
export function isTransient(status: number): boolean {
  return status >= 500 || status === 429 || status === 408;
}
