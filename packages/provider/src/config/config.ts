import { MODEL_KEY, SETTINGS } from "./settings.ts";

/** Paths are absolute. A command is an absolute path, or a name to look up on PATH. */
export interface Config {
  transport: "cli" | "oauth";
  cli: {
    command: string;
    configDir?: string;
    /** The text for `CLAUDE_CONFIG_DIR`, where it is not that of `configDir`. Stored keys are made from `configDir`. */
    configDirAsWritten?: string;
    systemPrompt: "pi" | "append" | "claude";
    tools: "pi" | "claude";
    strictMcpConfig: boolean;
    useApiKey: boolean;
    allowUsageCredits: boolean;
    prewarm: boolean;
    maxProcesses: number;
    waitForReset: boolean;
    idleTimeoutSeconds: number;
  };
  oauth: {
    baseUrl?: string;
    issuer?: string;
    clientId?: string;
    scopes?: string[];
    authorizationParams?: Record<string, string | null>;
    authorizationEndpoint?: string;
    tokenEndpoint?: string;
    deviceAuthorizationEndpoint?: string;
    revocationEndpoint?: string;
    redirectUri?: string;
    callbackPort?: number;
    tokenRequestFormat: "form" | "json";
    tokenCommand?: string[];
    cacheRetention: "auto" | "long" | "short" | "none";
  };
  budget: { enabled: boolean; compactAt?: number; blockAt?: number };
  carryOver: Record<"instructions" | "skills" | "commands" | "permissions" | "hooks" | "plugins" | "memory", boolean>;
  mcp: { exposure: "direct" | "deferred" | "codemode" };
  webSearch: boolean;
  models: Record<string, { like?: string; contextWindow?: number; maxTokens?: number }>;
  debugLog?: string;
}

/** Lays checked values, by dotted key, over the defaults. */
export function buildConfig(values: ReadonlyMap<string, unknown>): Config {
  const section = (name: string): Record<string, unknown> =>
    Object.fromEntries(
      [...SETTINGS]
        .filter(([key]) => key.startsWith(`${name}.`))
        .map(([key, { schema }]) => [key.slice(name.length + 1), values.get(key) ?? values.get(name) ?? schema.default])
        .filter(([, value]) => value !== undefined),
    );
  const single = (key: string): unknown => values.get(key) ?? SETTINGS.get(key)?.schema.default;
  const models = new Map<string, Config["models"][string]>();
  for (const [key, value] of values) {
    const [, id, field] = MODEL_KEY.exec(key) ?? [];
    if (id && field) models.set(id, { ...models.get(id), [field]: value });
  }
  // Each value has passed the schema of its key, and `Config` mirrors those schemas.
  return {
    transport: single("transport"),
    cli: section("cli"),
    oauth: section("oauth"),
    budget: section("budget"),
    carryOver: section("carryOver"),
    mcp: section("mcp"),
    webSearch: single("webSearch"),
    models: Object.fromEntries(models),
  } as Config;
}
