import { ClaudeError } from "@pi-claude/wire-protocol";
import type { Env } from "../process/find-program.ts";

export type Headers = Record<string, string | null | undefined>;

export interface RequestEnv {
  env: Record<string, string>;
  notices: string[];
}

/** The fields of a request that are pi's to choose. */
const PI_FIELDS = ["model", "system", "tools", "messages", "max_tokens", "thinking", "stream"];

/** The CLI signs in and describes itself. We leave that alone. */
const CLI_HEADERS = /^(?:authorization|x-api-key|user-agent|x-app|anthropic-beta|anthropic-version)$/i;

/** The variables that carry one request's cap and headers. `userEnv` has the user's own values, which are kept. */
export function requestEnv(userEnv: Env, maxTokens: number, headers: Headers): RequestEnv {
  const parts = [
    withHeaders(userEnv.ANTHROPIC_CUSTOM_HEADERS, headers),
    withoutPiFields(userEnv.CLAUDE_CODE_EXTRA_BODY),
  ];
  return {
    env: Object.assign(outputCapEnv(maxTokens), ...parts.map((part) => part?.env)),
    notices: parts.flatMap((part) => part?.notices ?? []),
  };
}

export function outputCapEnv(maxTokens: number): Record<string, string> {
  return { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens) };
}

/** pi's headers replace the user's of the same name, and `null` removes one. */
function withHeaders(given = "", headers: Headers): RequestEnv | undefined {
  const all = Object.entries(headers).filter(([, value]) => value !== undefined);
  if (all.length === 0) return undefined;
  const broken = all.find(([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[\r\n\0]/.test(value ?? ""));
  if (broken) throw new ClaudeError("config", `The header ${JSON.stringify(broken[0])} has an invalid name or value.`);
  const sent = all.filter(([name]) => !CLI_HEADERS.test(name));
  const replaced = new Set(sent.map(([name]) => name.toLowerCase()));
  const kept = given.split(/\r?\n/).filter((line) => line && !replaced.has(line.replace(/\s*:.*/, "").toLowerCase()));
  const lines = [...kept, ...sent.flatMap(([name, value]) => (value === null ? [] : `${name}: ${value}`))];
  return {
    env: { ANTHROPIC_CUSTOM_HEADERS: lines.join("\n") },
    notices: all
      .filter(([name, value]) => value !== null && CLI_HEADERS.test(name))
      .map(([name]) => `The header ${name} from pi is not sent, because the claude program sets it itself.`),
  };
}

function withoutPiFields(given: string | undefined): RequestEnv | undefined {
  const body = parseObject(given);
  if (!body) return undefined;
  const { effort, ...outputConfig } = (body.output_config ?? {}) as Record<string, unknown>;
  const clashes = [...PI_FIELDS.filter((field) => field in body), ...(effort === undefined ? [] : ["effort"])];
  if (clashes.length === 0) return undefined;
  const kept = Object.entries(body).filter(([field]) => !PI_FIELDS.includes(field) && field !== "output_config");
  if (Object.keys(outputConfig).length > 0) kept.push(["output_config", outputConfig]);
  return { env: { CLAUDE_CODE_EXTRA_BODY: JSON.stringify(Object.fromEntries(kept)) }, notices: [] };
}

/** The CLI ignores a value that is not a JSON object. */
export function parseObject(json = ""): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(json);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}
