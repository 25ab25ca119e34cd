import type { CacheRetention } from "@mariozechner/pi-ai";
import type { Effort } from "@pi-claude/wire-protocol";
import type { Env } from "../process/find-program.ts";
import type { CliSettings, PromptMode } from "../settings.ts";
import { withAccountFolder } from "./claude-folder.ts";

/** Left by a Claude Code that pi runs inside. */
const OF_A_PARENT = ["CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SSE_PORT"];

/** Meant for the user's own work in Claude Code, and at odds with what pi asks for. */
const AT_ODDS = [
  // Further model requests.
  "CLAUDE_CODE_RETRY_WATCHDOG",
  "CLAUDE_CODE_RESUME_INTERRUPTED_TURN",
  "CLAUDE_CODE_EMIT_TOOL_USE_SUMMARIES",
  // No notes, and so no prompt cache.
  "CLAUDE_CODE_SKIP_PROMPT_HISTORY",
  // A log among the frames on stdout.
  "ANTHROPIC_LOG",
  // No plan login.
  "CLAUDE_CODE_SIMPLE",
  // Other thinking, tool names or instructions.
  "MAX_THINKING_TOKENS",
  "CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING",
  "CLAUDE_AGENT_SDK_MCP_NO_PREFIX",
  "CLAUDE_CODE_BRIEF",
  "CLAUDE_CODE_ENABLE_TOKEN_USAGE_ATTACHMENT",
  // Time limits in the description of Bash that pi's tool is not given.
  "BASH_DEFAULT_TIMEOUT_MS",
  "BASH_MAX_TIMEOUT_MS",
];

/** The user's own value outranks these, whether it is in the environment or in `settings.json`. */
const DEFAULTS = { CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "1" };

interface Wishes {
  mode: PromptMode;
  effort: Effort;
  cacheRetention?: CacheRetention;
  /** pi's `compat` for the model. */
  compat?: unknown;
  changesInPlace?: boolean;
}

/** The user's environment, as the CLI gets it. */
export function inheritedEnv(env: Env, settings: CliSettings): Env {
  const withheld = [...OF_A_PARENT, ...Object.keys(blankedEnv(settings))];
  // Windows ignores the case of a name.
  const kept = Object.entries(withAccountFolder(env, settings)).filter(
    ([name, value]) => value !== undefined && !withheld.includes(name.toUpperCase()),
  );
  return { ...DEFAULTS, ...Object.fromEntries(kept) };
}

/** Leaving a variable out is not enough, since the `env` of the user's `settings.json` can set it too. */
export function blankedEnv({ useApiKey }: CliSettings): Record<string, string> {
  const names = useApiKey ? AT_ODDS : [...AT_ODDS, "ANTHROPIC_API_KEY"];
  return Object.fromEntries(names.map((name) => [name, ""]));
}

/** What makes the CLI send pi's request once, and as it is. */
export function controlEnv({ mode, effort, cacheRetention, compat, changesInPlace }: Wishes): Record<string, string> {
  const { supportsEagerToolInputStreaming } = (compat ?? {}) as { supportsEagerToolInputStreaming?: boolean };
  return {
    // pi retries, compacts and chooses the model, where the user can see it.
    CLAUDE_CODE_MAX_RETRIES: "0",
    CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
    CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
    CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: "1",
    DISABLE_COMPACT: "1",
    // The service counts tokens, where the CLI would refuse on a guess.
    CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE: "1000000000",
    // With this off, the CLI cannot add a tool in place. Where it stays on, each tool is marked as always loaded.
    ...(!changesInPlace && { ENABLE_TOOL_SEARCH: "false" }),
    CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH: "1000000",
    CLAUDE_CODE_TOTAL_TOKENS_REMINDER: "off",
    ...(supportsEagerToolInputStreaming === false && { CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: "0" }),
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
    // Up to 2.1.276, the CLI would send the prompt to Haiku for a title.
    CLAUDE_CODE_DISABLE_TERMINAL_TITLE: "1",
    // Has 2.1.260 and 2.1.267 add the date as a note, as later versions do. In the first turn, it would spoil the cache.
    CLAUDE_CODE_CARVED_SLATE: "1",
    CLAUDE_CODE_EFFORT_LEVEL: effort,
    // pi's prompt names the folder, which for a subagent need not be the CLI's.
    ...(mode === "pi" && { CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: "1" }),
    ...(mode === "claude" && { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" }),
    ...(cacheRetention === "none" && { DISABLE_PROMPT_CACHING: "1" }),
    ...(cacheRetention === "long" && { CLAUDE_CODE_PROMPT_CACHE_TTL: "1h" }),
  };
}

/** Set once the request has left, it makes the CLI find any further one too long to send. */
export const FUSE_ENV: Readonly<Record<string, string>> = { CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE: "1" };
