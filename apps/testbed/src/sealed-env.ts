import { CLAUDE_PATH } from "./hosts.ts";
import { TIME_ZONE } from "./time-zone.ts";

export const MADE_UP_TOKEN = "made-up-token";

/** A value of `undefined` removes the variable. */
export type EnvChanges = Record<string, string | undefined>;

const NO_PROXY = "127.0.0.1,localhost,::1,[::1]";

/** Built from nothing, so that no variable of this machine reaches a sandbox. */
export function sealedEnv(folders: { home: string; tmp: string; bin: string }): Record<string, string> {
  return {
    HOME: folders.home,
    TMPDIR: folders.tmp,
    PATH: `${folders.bin}:/usr/bin:/bin`,
    TZ: TIME_ZONE,
    PI_OFFLINE: "1",
    PI_CLAUDE_COMMAND: CLAUDE_PATH,
    DISABLE_AUTOUPDATER: "1",
    NO_PROXY,
  };
}

export function gatewayEnv(url: string): Record<string, string> {
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_AUTH_TOKEN: MADE_UP_TOKEN,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    // Whatever a program might send to another host ends at our server, which opens no tunnel.
    HTTPS_PROXY: url,
  };
}

export function changeEnv(env: Record<string, string>, changes: EnvChanges = {}): Record<string, string> {
  const entries = Object.entries({ ...env, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/**
 * Throws unless requests stay on this machine. That takes a loopback base URL or, for the CLI on a plan, the proxy
 * that `planEnv` names, with no variable that would lead round it.
 */
export function assertSealed(env: EnvChanges, config: object = {}, planEnv?: Record<string, string>): void {
  const { oauth } = config as { oauth?: { baseUrl?: string } };
  if (planEnv) assertProxied(env, { ...planEnv, NO_PROXY });
  if (oauth?.baseUrl !== undefined) assertLoopback(oauth.baseUrl);
  if (usesOauth(env, config)) assertLoopback(env.ANTHROPIC_BASE_URL ?? oauth?.baseUrl);
  else if (!planEnv || env.ANTHROPIC_BASE_URL !== undefined) assertLoopback(env.ANTHROPIC_BASE_URL);
}

export function usesOauth(env: EnvChanges = {}, config: object = {}): boolean {
  return (env.PI_CLAUDE_TRANSPORT ?? (config as { transport?: string }).transport) === "oauth";
}

function assertProxied(env: EnvChanges, expected: Record<string, string>): void {
  // Programs also read `https_proxy`, `no_proxy` and `ALL_PROXY`, and some prefer them.
  const names = Object.keys({ ...expected, ...env }).filter((name) => /_proxy$/i.test(name));
  const changed = names.find((name) => env[name] !== expected[name]);
  if (changed) throw new Error(`A sandbox on a plan needs its own loopback proxy, so ${changed} cannot be changed`);
}

export function assertLoopback(url = ""): void {
  if (URL.canParse(url) && ["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname)) return;
  throw new Error(`A sandbox needs a loopback base URL, not "${url}"`);
}
