// What older versions of the CLI get wrong, and how a launch makes up for it. `npm run test:versions` runs them.
import { ClaudeError, type MessagesRequest } from "@pi-claude/wire-protocol";
import type { Env } from "../process/find-program.ts";
import { isBefore, nameOf, wayOut } from "../version.ts";
import { parseObject } from "./request-env.ts";

/** Each shortcoming, from the first version that is known to have it to the first that is known not to. */
const SHORTCOMINGS = {
  "asks for a thinking budget": { from: "0", until: "2.1.170" },
  "misplaces changes": { from: "0", until: "2.1.276" },
  "gives unknown models an effort": { from: "0", until: "2.1.276" },
  "cuts descriptions": { from: "0", until: "2.1.280" },
  "describes the machine": { from: "2.1.285", until: "2.1.350" },
};

export type Shortcoming = keyof typeof SHORTCOMINGS;

/** Until a process has named its version, the CLI is taken to be a current one. */
export function shortcomingsOf(version: string | undefined): Shortcoming[] {
  if (version === undefined) return [];
  return Object.entries(SHORTCOMINGS).flatMap(([name, { from, until }]) =>
    !isBefore(version, from) && isBefore(version, until) ? (name as Shortcoming) : [],
  );
}

/** The process was launched as a newer version than it is. It has asked no model, and the request can be made anew. */
export class OlderCliError extends ClaudeError {}

export function refuseOlder(version: string | undefined, { shortcomings }: { shortcomings: Shortcoming[] }): void {
  if (shortcomingsOf(version).every((one) => shortcomings.includes(one))) return;
  throw new OlderCliError("cli_unusable", `${nameOf(version)} is older than pi expected. ${wayOut(version)}`);
}

const LONGEST_DESCRIPTION = 2048;
const CONTINUED = "\n[Continued in the description of the input schema.]";

/** Moves what would be cut off a tool's description to that of its schema, which the CLI passes on whole. */
export function withoutCut<Tool extends { description: string; inputSchema: { description?: string } }>(
  tool: Tool,
): Tool {
  const { description, inputSchema } = tool;
  if (description.length <= LONGEST_DESCRIPTION) return tool;
  const start = description.slice(0, LONGEST_DESCRIPTION - CONTINUED.length).replace(/[\uD800-\uDBFF]$/, "");
  const rest = [description.slice(start.length), inputSchema.description].filter(Boolean).join("\n\n");
  return { ...tool, description: start + CONTINUED, inputSchema: { ...inputSchema, description: rest } };
}

/**
 * Such a CLI knows adaptive thinking and effort only on the 4.6 models. It would give a later one a budget, which the
 * service refuses. `env` has the user's own extra fields, which are kept.
 */
export function adaptiveThinkingEnv({ model, thinking }: MessagesRequest, env: Env): Record<string, string> {
  if (thinking?.type !== "adaptive" || model.includes("-4-6")) return {};
  const body = JSON.stringify({ ...parseObject(env.CLAUDE_CODE_EXTRA_BODY), thinking });
  return { CLAUDE_CODE_EXTRA_BODY: body, CLAUDE_CODE_ALWAYS_ENABLE_EFFORT: "1" };
}
