import { resolve } from "node:path";
import { variable } from "@pi-claude/cli-transport/process";
import { type Fields, fieldsOf, isFields } from "../../files/json.ts";
import type { Env } from "../../setup.ts";
import type { Endpoint, ServerEntry } from "../types.ts";

const VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const PLAN_TOKENS = ["CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_OAUTH_TOKEN"];
const MIN_TIMEOUT_MS = 1000;
const COMMON_FIELDS = ["type", "timeout", "disabled", "enabled"];
const FIELDS = { stdio: ["command", "args", "env", "cwd"], http: ["url", "headers"], sse: ["url", "headers"] };

/** How long a call may go without progress, unless a limit is set. */
export const SILENCE_MS = 600_000;

type Expand = (text: string) => string;

/** Checks one value of `mcpServers`, and fills in its variables. The entry's own `cwd` counts from `folder`. */
export function parseEntry(
  entry: unknown,
  env: Env,
  root: string,
  addedEnv: Record<string, string> = {},
  platform = process.platform,
  folder = root,
): ServerEntry["plan"] {
  const { timeout, cwd, disabled, enabled } = fieldsOf(entry);
  if (disabled === true || enabled === false) return { type: "skip", reason: "Disabled in its entry." };
  const unset = new Set<string>();
  const expand: Expand = (text) => fillIn(text, env, platform, unset);
  const endpoint = isFields(entry) ? endpointOf(entry, expand) : "Its entry must be an object.";
  if (typeof endpoint === "string") {
    const remedy = unset.size > 0 ? `Set ${[...unset].join(", ")}.` : "Change its entry, or disable it.";
    return { type: "invalid", problem: { detail: endpoint, remedy } };
  }
  const timeoutMs = [timeout, variable(env, "MCP_TOOL_TIMEOUT", platform)]
    .map(milliseconds)
    .find((ms = 0) => ms >= MIN_TIMEOUT_MS);
  const known = [...COMMON_FIELDS, ...FIELDS[endpoint.type]];
  const ignored = Object.keys(fieldsOf(entry)).filter((field) => !known.includes(field));
  const place = endpoint.type === "stdio" && isText(cwd) ? resolve(folder, expand(cwd)) : root;
  const added = { ...addedEnv, CLAUDE_PROJECT_DIR: root };
  return {
    type: "run",
    launch: { endpoint, cwd: place, root, timeoutMs, unset: [...unset], ignored, addedEnv: added },
  };
}

/** A variable that is not set and has no default stays as it is written, and is added to `unset`. */
export function fillIn(text: string, env: Env, platform = process.platform, unset?: Set<string>): string {
  return text.replace(VARIABLE, (whole, name: string, fallback: string | undefined) => {
    const value = variable(env, name, platform) ?? fallback;
    if (value === undefined) unset?.add(name);
    return value ?? whole;
  });
}

export function serversIn({ mcpServers }: Fields): [name: string, entry: unknown][] {
  return Object.entries(fieldsOf(mcpServers));
}

/** Whether a variable is kept from local servers, since it may hold a key to the model. */
export function isWithheld(name: string): boolean {
  return /^(?:ANTHROPIC_|CLAUDE_CODE_OAUTH_)/i.test(name);
}

/** The names of the variables that an entry reads. */
export function variablesIn(entry: unknown): string[] {
  return [...new Set([...JSON.stringify(entry).matchAll(/\$\{([A-Za-z_]\w*)/g)].map(([, name = ""]) => name))];
}

export function milliseconds(value: unknown): number | undefined {
  // A longer timer would fire at once.
  return /^\d+$/.test(String(value)) ? Math.min(Number(value), 2 ** 31 - 1) : undefined;
}

function endpointOf(entry: Fields, expand: Expand): Endpoint | string {
  const flag = ["disabled", "enabled"].find((field) => typeof (entry[field] ?? true) !== "boolean");
  if (flag) return `Its "${flag}" must be true or false, without quotes.`;
  if (milliseconds(entry.timeout ?? 0) === undefined) return 'Its "timeout" must be a whole number of milliseconds.';
  const type = typeof entry.type === "string" ? entry.type.trim().toLowerCase() : entry.type;
  if (type === undefined && entry.url !== undefined) return 'Its "url" needs a "type": http or sse.';
  if (type === undefined || type === "stdio") return program(entry, expand);
  if (type === "http" || type === "streamable-http") return remote("http", entry, expand);
  return type === "sse" ? remote("sse", entry, expand) : 'Its "type" must be stdio, http or sse.';
}

function program({ command, args = [], env = {}, cwd = "." }: Fields, expand: Expand): Endpoint | string {
  if (typeof command !== "string" || command === "") return 'Its "command" must name a program.';
  if (!Array.isArray(args) || !args.every(isText)) return 'Its "args" must be a list of strings.';
  if (!isTextMap(env)) return 'Its "env" must map names to strings.';
  if (!isText(cwd)) return 'Its "cwd" must name a folder.';
  return { type: "stdio", command: expand(command), args: args.map(expand), env: expandValues(env, expand) };
}

function remote(type: "http" | "sse", entry: Fields, expand: Expand): Endpoint | string {
  const { url, headers = {} } = entry;
  if (entry.headersHelper !== undefined) return '"headersHelper" is not supported here; "headers" is.';
  if (!isTextMap(headers)) return 'Its "headers" must map names to strings.';
  // Windows would find it under any case.
  const token = variablesIn(entry).find((name) => PLAN_TOKENS.includes(name.toUpperCase()));
  if (token) return `It asks for ${token}, which pi-claude never sends.`;
  const address = isText(url) ? expand(url) : "";
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return 'Its "url" must be an http or https address.';
  const endpoint = { type, url: address, headers: expandValues(headers, expand) };
  try {
    new Request(address, { headers: endpoint.headers });
    return endpoint;
  } catch {
    return "A header has a character that HTTP forbids, or the address holds a password.";
  }
}

function expandValues(map: Record<string, string>, expand: Expand): Record<string, string> {
  return Object.fromEntries(Object.entries(map).map(([name, value]) => [name, expand(value)]));
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isTextMap(value: unknown): value is Record<string, string> {
  return isFields(value) && Object.values(value).every(isText);
}
