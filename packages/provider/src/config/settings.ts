/** The part of JSON Schema that settings use. It is plain data because importing TypeBox would slow pi's start. */
export type ValueSchema = { default?: string | number | boolean } & (
  | { type: "boolean" }
  | { type: "integer" | "number"; minimum: number; maximum: number }
  | { type: "string"; enum?: string[]; format?: "uri"; pattern?: string; minLength?: 1 }
  | { type: "array"; items: { type: "string" }; minItems: number }
  | { type: "object"; additionalProperties: { type: ["string", "null"] } }
);

export interface Setting {
  /**
   * `payer`: decides who pays, so a mistake in it blocks requests. `user`: any other that a project may not set.
   * `project`: harmless. `project-on`: a project may turn it on, but not off.
   */
  access: "payer" | "user" | "project" | "project-on";
  schema: ValueSchema;
  description: string;
}

const text: ValueSchema = { type: "string", minLength: 1 };
const uri: ValueSchema = { type: "string", format: "uri" };
const url: ValueSchema = { ...uri, pattern: "^https?://" };
const flag = (byDefault: boolean): ValueSchema => ({ type: "boolean", default: byDefault });
const choice = (first: string, ...rest: string[]): ValueSchema => ({
  type: "string",
  enum: [first, ...rest],
  default: first,
});
const list = (minItems: number): ValueSchema => ({ type: "array", items: { type: "string" }, minItems });
const tokens = (minimum: number): ValueSchema => ({ type: "integer", minimum, maximum: 100_000_000 });
const seconds: ValueSchema = { type: "number", minimum: 0.1, maximum: 86_400 };
const processes: ValueSchema = { type: "integer", minimum: 1, maximum: 256 };
const parameters: ValueSchema = { type: "object", additionalProperties: { type: ["string", "null"] } };
const port: ValueSchema = { type: "integer", minimum: 1, maximum: 65_535 };

type Row = [key: string, access: Setting["access"], schema: ValueSchema, description: string];

export const SETTINGS: ReadonlyMap<string, Setting> = table([
  ["transport", "payer", choice("cli", "oauth"), "Your own claude program, or a direct bearer connection."],
  ["cli.command", "payer", { ...text, default: "claude" }, "The claude program: a name on PATH, or a path."],
  ["cli.configDir", "payer", text, "The CLI's config folder, which selects its account."],
  ["cli.systemPrompt", "project", choice("pi", "append", "claude"), "pi's prompt, the CLI's then pi's, or the CLI's."],
  ["cli.tools", "project", choice("pi", "claude"), "pi's tool schemas, or the CLI's six built-ins, translated."],
  ["cli.strictMcpConfig", "project-on", flag(false), "Leave out the MCP servers configured for Claude Code."],
  ["cli.useApiKey", "payer", flag(false), "Pass ANTHROPIC_API_KEY to the CLI. It outranks a plan."],
  ["cli.allowUsageCredits", "user", flag(false), "Go on when the CLI reports that usage credits are paying."],
  ["cli.prewarm", "user", flag(true), "Keep one spare process ready."],
  ["cli.maxProcesses", "user", { ...processes, default: 8 }, "Processes that serve requests at once. Others wait."],
  ["cli.waitForReset", "user", flag(false), "When the plan is spent, go on at its reset."],
  ["cli.idleTimeoutSeconds", "user", { ...seconds, default: 300 }, "Silence from the CLI before a retryable error."],
  ["oauth.baseUrl", "payer", url, "The Messages API or gateway."],
  ["oauth.issuer", "payer", url, "The authorization server for /login."],
  ["oauth.clientId", "payer", text, "Your OAuth client's id."],
  ["oauth.scopes", "payer", list(0), "The scopes to ask for."],
  ["oauth.authorizationParams", "payer", parameters, "Extra parameters of a login. null removes one."],
  ["oauth.authorizationEndpoint", "payer", url, "Used in place of the discovered one."],
  ["oauth.tokenEndpoint", "payer", url, "Used in place of the discovered one."],
  ["oauth.deviceAuthorizationEndpoint", "payer", url, "Used in place of the discovered one."],
  ["oauth.revocationEndpoint", "payer", url, "Used in place of the discovered one."],
  ["oauth.redirectUri", "payer", uri, "The redirect for a code that you paste."],
  ["oauth.callbackPort", "user", port, "The port of the browser callback on loopback."],
  ["oauth.tokenRequestFormat", "user", choice("form", "json"), "The body of token requests."],
  ["oauth.tokenCommand", "payer", list(1), "A program that prints a token, then its arguments. No shell runs."],
  [
    "oauth.cacheRetention",
    "user",
    choice("auto", "long", "short", "none"),
    "Prompt cache. auto: an hour with a person present, else five minutes.",
  ],
  ["budget.enabled", "project", flag(true), "Fit each request to the model's window."],
  ["budget.compactAt", "project", tokens(1000), "The context size, in tokens, at which to compact."],
  ["budget.blockAt", "project", tokens(1000), "The most tokens that a request may hold."],
  ["carryOver.instructions", "user", flag(false), "Use Claude Code's CLAUDE.md files and rules in pi."],
  ["carryOver.skills", "user", flag(false), "Use Claude Code's skills in pi."],
  ["carryOver.commands", "user", flag(false), "Use Claude Code's commands in pi."],
  ["carryOver.permissions", "user", flag(false), "Make Claude Code's deny and ask rules bind pi's built-in tools."],
  ["carryOver.hooks", "user", flag(false), "Run Claude Code's command hooks in pi."],
  ["carryOver.plugins", "user", flag(false), "Use the plugins that are installed and enabled in Claude Code."],
  ["carryOver.memory", "user", flag(false), "Give the model Claude Code's auto memory of the project."],
  [
    "mcp.exposure",
    "user",
    choice("direct", "deferred", "codemode"),
    "Any but direct hands MCP servers to pi's client.",
  ],
  ["webSearch", "user", flag(false), "Offer the tool web_search."],
]);

/** The keys under `models.<id>`. */
export const MODEL_SETTINGS: ReadonlyMap<string, Setting> = table([
  ["like", "user", text, "Adds this id, with the traits of the named model."],
  ["contextWindow", "project", tokens(1000), "The model's window, in tokens."],
  ["maxTokens", "project", tokens(1), "The model's output limit, in tokens."],
]);

/** A model's id may hold dots of its own. */
export const MODEL_KEY = /^models\.(.+)\.([^.]+)$/s;
export const SECTIONS: readonly string[] = ["cli", "oauth", "budget", "carryOver", "mcp", "models"];

/** `true` or `false` in place of the section `carryOver`. It holds for each key that is not set by itself. */
export const ALL_CARRY_OVER: Setting = {
  access: "user",
  schema: flag(false),
  description: "Turns every carryOver key on, or off.",
};

export function findSetting(key: string): Setting | undefined {
  return SETTINGS.get(key) ?? MODEL_SETTINGS.get(MODEL_KEY.exec(key)?.[2] ?? "");
}

/** True for a key that decides who pays, and for a section that holds one. */
export function decidesWhoPays(key: string): boolean {
  return [...SETTINGS].some(([name, { access }]) => access === "payer" && (name === key || name.startsWith(`${key}.`)));
}

function table(rows: Row[]): Map<string, Setting> {
  return new Map(rows.map(([key, access, schema, description]) => [key, { access, schema, description }]));
}
