// A wrapper in `cli.command` and an organisation's managed settings both outrank the environment that we give the CLI.
// So before any prompt, the CLI itself has to show that it runs in the throwaway folder and talks only to the mock.
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { readFrames } from "@pi-claude/wire-protocol";
import type { Program } from "../process/program.ts";
import { type Throwaway, USER_SETTINGS } from "./throwaway.ts";

/** Every variable that says where the login is or where a request goes. None of them holds a token. */
const WITNESSED = [
  ...["HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CLAUDE_SECURESTORAGE_CONFIG_DIR"],
  ...["ANTHROPIC_CONFIG_DIR", "ANTHROPIC_BASE_URL", "ANTHROPIC_UNIX_SOCKET"],
  ...["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
];

/** Managed settings that neither sign in, run a program nor change a request. Any other may, for all we know. */
const HARMLESS = [
  ...["$schema", "permissions", "allowManagedPermissionRulesOnly", "allowManagedHooksOnly", "sandbox", "attribution"],
  ...["includeCoAuthoredBy", "cleanupPeriodDays", "companyAnnouncements", "strictKnownMarketplaces", "model"],
  ...["TELEMETRY", "ERROR_REPORTING", "AUTOUPDATER", "BUG_COMMAND", "COST_WARNINGS"].map(
    (name) => `env.DISABLE_${name}`,
  ),
  ...["env.CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "env.CLAUDE_CODE_DISABLE_FEEDBACK_SURVEY"],
];

/** With `--bare` the CLI reads no stored login or Keychain, and runs no hook or `apiKeyHelper` of the organisation's. */
const FLAGS = "--bare -p --input-format stream-json --output-format stream-json --verbose --strict-mcp-config";
const QUESTIONS = ["initialize", "get_settings", "mcp_status"] as const;

export const NOT_SHOWN =
  "the claude program did not show where it would send requests. A wrapper that " +
  "enters a container has that effect, and so has an organisation's list of MCP servers or a change in the program";

/** Ends the self-test as skipped. Its message is the reason. */
export class SkipError extends Error {}

export function leakError(leak: string): SkipError {
  return new SkipError(`It could have reached your login or the service: ${leak}.`);
}

/** It then contacts no host as it starts. */
export const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };

/** Starts the CLI in the throwaway folder, with `QUIET`. */
export type Ask = (args: string[]) => Program;

interface Answers {
  get_settings?: { sources?: { source: string; settings: { env?: Record<string, string> } }[] };
  mcp_status?: { mcpServers?: { name: string; config?: { args?: string[] } }[] };
}

/** Why the self-test might reach the user's login or the service. Nothing, once the CLI has shown that it cannot. */
export async function findLeak(ask: Ask, place: Throwaway): Promise<string | undefined> {
  // A session contacts a cloud provider as it starts. This command contacts nobody.
  const auth = ask(["--bare", "auth", "status", "--json"]);
  auth.stdin.end();
  const status = await text(auth.stdout);
  const provider = /"apiProvider":\s*"(\w+)"/.exec(status)?.[1];
  if (!provider) return NOT_SHOWN;
  if (provider !== "firstParty") return "the claude program is set to use a cloud provider or gateway";
  if (status.includes('"forcedLoginMethod"'))
    return "your organisation's settings for Claude Code have forceLoginMethod";
  if (/"analyticsDisabled":\s*false/.test(status))
    return "a wrapper or a managed setting has the claude program contact its own hosts";

  const { get_settings, mcp_status } = await question(ask, place);
  const sources = get_settings?.sources;
  const values = mcp_status?.mcpServers?.find(({ name }) => name === "witness")?.config?.args;
  const { env = {}, ...managed } = sources?.find(({ source }) => source === "policySettings")?.settings ?? {};
  const given = [...Object.keys(managed), ...Object.keys(env).map((name) => `env.${name}`)];
  const keys = given.filter((key) => !HARMLESS.includes(key));
  if (keys.length > 0) return `your organisation's settings for Claude Code have ${keys.join(", ")}`;
  if (!sources || values?.length !== WITNESSED.length) return NOT_SHOWN;
  const changed = WITNESSED.filter((name, at) => values[at] !== (place.env[name] ?? ""));
  if (changed.length > 0) return `a wrapper round the claude program changes ${changed.join(", ")}`;
  const isOurs = ({ source, settings }: (typeof sources)[number]): boolean =>
    source === "policySettings" || settings.env?.PI_SELF_TEST === place.root;
  const readsOurs = sources.some(({ source }) => source === "userSettings") && sources.every(isOurs);
  return readsOurs ? undefined : "the claude program reads other settings than the test's own";
}

/** The CLI fills in variables in an MCP server's arguments, and reports them. The server's program does not exist. */
async function question(ask: Ask, place: Throwaway): Promise<Answers> {
  const witness = { command: join(place.root, "none"), args: WITNESSED.map((name) => `\${${name}:-}`) };
  const settings = place.write(USER_SETTINGS, { env: { ...QUIET, PI_SELF_TEST: place.root } });
  const servers = place.write("servers.json", { mcpServers: { witness } });
  const args = [...FLAGS.split(" "), "--settings", settings, "--mcp-config", servers];
  const cli = ask(args);
  const requests = QUESTIONS.map((subtype) => ({ type: "control_request", request_id: subtype, request: { subtype } }));
  cli.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  const answers: Record<string, unknown> = {};
  try {
    for await (const frame of readFrames(cli.stdout)) {
      if (frame.type !== "control_response") continue;
      answers[frame.response.request_id] = frame.response.subtype === "success" ? frame.response.response : undefined;
      // Left to exit by itself, it takes its name off the list of running processes.
      if (QUESTIONS.every((subtype) => subtype in answers)) cli.stdin.end();
    }
  } finally {
    await cli.end();
  }
  return answers;
}
