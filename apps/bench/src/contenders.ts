import { CLAUDE_PATH, type Host, NEW_HOST, OLD_HOST, REPO_ROOT } from "@pi-claude/testbed";
import { BRIDGE, BRIDGE_HOST } from "./bridge.ts";

export interface Contender {
  name: string;
  host: Host;
  provider: string;
  extensions: string[];
  /** It runs the CLI, which then has a made-up plan login and no base URL. */
  plan: boolean;
  env?: Record<string, string>;
  /** `claude.json`. */
  config?: object;
  /** Other JSON files for pi's agent folder. */
  agentFiles?: Record<string, object>;
}

export const FLOOR_AT_DEFAULT: Contender = {
  name: "pi's own provider, five-minute cache",
  host: NEW_HOST,
  provider: "anthropic",
  extensions: [],
  plan: false,
};

/** With the one-hour cache that the CLI uses on a plan, and `oauth` with a person present. */
export const FLOOR: Contender = { ...FLOOR_AT_DEFAULT, name: "pi's own provider", env: { PI_CACHE_RETENTION: "long" } };
export const WARM = ours("cli", {});
export const COLD = ours("cli, no spare", { cli: { prewarm: false } });
export const OAUTH = { ...ours("oauth", { transport: "oauth" }), plan: false };

export const RIVAL: Contender = {
  name: "pi-claude-bridge 0.6.3, pi 0.83",
  host: BRIDGE_HOST,
  provider: "claude-bridge",
  extensions: [BRIDGE],
  plan: true,
  agentFiles: { "claude-bridge.json": { provider: { pathToClaudeCodeExecutable: CLAUDE_PATH } } },
};

export function onOldHost(contender: Contender): Contender {
  return { ...contender, name: `${contender.name}, pi 0.73`, host: OLD_HOST };
}

function ours(name: string, config: object): Contender {
  return { name, host: NEW_HOST, provider: "claude", extensions: [REPO_ROOT], plan: true, config };
}
