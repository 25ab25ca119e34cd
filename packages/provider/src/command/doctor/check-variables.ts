import type { Check } from "../../backends/backend.ts";
import type { Config, Env } from "../../config/index.ts";

/** A variable, or a family of them, and what it does on each transport. Without an entry it does nothing there. */
type Effect = [name: RegExp, effects: { cli?: string; oauth?: string }];

const UNSET = "Unset it to use the claude program's own login.";

/** Names each variable that overrides a setting or the sign-in. Values stay out. */
export function checkVariables(env: Env, transport: Config["transport"], config: Config): Check[] {
  const names = Object.keys(env).filter((name) => env[name]?.trim());
  const lines = effectsUnder(config).flatMap(([pattern, effects]) => {
    const set = names.filter((name) => pattern.test(name)).sort();
    return set.length > 0 ? `${set.join(", ")}: ${effects[transport] ?? `not used by ${transport}.`}` : [];
  });
  if (lines.length === 0) return [{ result: "ok", name: "Variables", detail: "None overrides anything." }];
  return lines.map((detail) => ({ result: "note", name: "Variable", detail }));
}

function effectsUnder({ cli, oauth }: Config): Effect[] {
  const both = (effect: string): Effect[1] => ({ cli: effect, oauth: effect });
  const server = "requests go to that server. Unset it to reach Anthropic directly.";
  return [
    [
      /^ANTHROPIC_API_KEY$/,
      {
        cli: cli.useApiKey
          ? "passed to the claude program, where it outranks a plan and bills per token. Turn off cli.useApiKey to withhold it."
          : "withheld from the claude program. Set cli.useApiKey to pay with it.",
      },
    ],
    [
      /^ANTHROPIC_AUTH_TOKEN$/,
      { cli: `outranks a plan. ${UNSET}`, oauth: "the token, unless there is a stored login or oauth.tokenCommand." },
    ],
    [/^CLAUDE_CODE_OAUTH_TOKEN$/, { cli: `the claude program signs in with it. ${UNSET}` }],
    [/^ANTHROPIC_BASE_URL$/, { cli: server, oauth: oauth.baseUrl ? "oauth.baseUrl outranks it." : server }],
    [
      /^CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY|ANTHROPIC_\w+)$/,
      { cli: `if on, that provider serves and bills requests. ${UNSET}` },
    ],
    [
      /^CLAUDE_CONFIG_DIR$/,
      both(
        cli.configDir
          ? "cli.configDir or PI_CLAUDE_CONFIG_DIR outranks it."
          : "selects Claude Code's account and MCP servers.",
      ),
    ],
    [
      /^ANTHROPIC_(?:FEDERATION_RULE_ID|IDENTITY_TOKEN(?:_FILE)?|(?:ORGANIZATION|SERVICE_ACCOUNT|WORKSPACE)_ID)$/,
      { cli: "passed to the claude program.", oauth: "workload identity, the last token source to be tried." },
    ],
    [/^ANTHROPIC_CUSTOM_HEADERS$/, both("adds headers to each request.")],
    [/^ANTHROPIC_(?:BETAS|PROFILE)$/, { cli: "changes the claude program's requests." }],
    [/^DISABLE_PROMPT_CACHING/, { cli: "if on, every request pays for its whole input. Unset it to use the cache." }],
    [/^HTTPS?_PROXY$/i, both("requests may pass through that proxy.")],
    [/^PI_CLAUDE_TRANSPORT$/, both("overrides transport in claude.json.")],
    [/^PI_CLAUDE_COMMAND$/, both("overrides cli.command in claude.json.")],
    [/^PI_CLAUDE_CONFIG_DIR$/, both("selects Claude Code's account, and overrides cli.configDir.")],
    [/^PI_CLAUDE_WAIT$/, both("overrides cli.waitForReset in claude.json.")],
    [/^PI_CLAUDE_DEBUG$/, both("controls the debug log.")],
    [
      /^PI_CLAUDE_(?!(?:TRANSPORT|COMMAND|CONFIG_DIR|WAIT|DEBUG)$)/,
      both(
        "unknown. There are PI_CLAUDE_TRANSPORT, PI_CLAUDE_COMMAND, PI_CLAUDE_CONFIG_DIR, PI_CLAUDE_WAIT and PI_CLAUDE_DEBUG.",
      ),
    ],
  ];
}
