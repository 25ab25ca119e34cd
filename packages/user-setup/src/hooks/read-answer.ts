import { type Fields, fieldsOf, isFields } from "../files/json.ts";
import type { Hook } from "./parse-hooks.ts";
import type { Ending } from "./run-hook.ts";

/** What a hook has said with its exit code and its output. */
export interface Answer {
  hook: Hook;
  /** Its reason, if it blocks. */
  block?: string;
  /** Its reason, if it wants the user asked. */
  ask?: string;
  /** Its reason, if it ends the run with `continue: false`. */
  halt?: string;
  /** For the model. */
  context?: string;
  /** For the user. */
  message?: string;
  /** How it failed. It completes a sentence that begins with the hook's name. A failure blocks nothing. */
  problem?: string;
  updatedInput?: Fields;
  updatedOutput?: unknown;
}

const NO_REASON = "It gave no reason.";
const MAX_ERROR_SHOWN = 300;

/** The values that each field may have, or their type. */
type Shapes = Record<string, string | string[]>;

/** One wrong field voids the whole answer, as in Claude Code. */
const SHAPES: Shapes = {
  continue: "boolean",
  decision: ["approve", "block"],
  reason: "string",
  stopReason: "string",
  systemMessage: "string",
  hookSpecificOutput: "object",
};
const SPECIFIC_SHAPES: Shapes = {
  permissionDecision: ["allow", "deny", "ask", "defer"],
  permissionDecisionReason: "string",
  additionalContext: "string",
  updatedInput: "object",
};

export function readAnswer(hook: Hook, ending: Ending): Answer {
  if (ending.type === "aborted") return { hook };
  if (ending.type === "failed") return { hook, problem: ending.problem };
  const { code } = ending;
  const [stdout, stderr] = [ending.stdout.trim(), ending.stderr.trim()];
  const said = stdout.startsWith("{") && stdout.endsWith("}") ? readJson(hook, stdout) : undefined;
  if (code === 2 && hook.event !== "SessionStart") {
    return { ...said, hook, problem: undefined, block: said?.block ?? (stderr || NO_REASON) };
  }
  if (said) return { hook, ...said };
  if (code !== 0) {
    const words = stderr && `: ${stderr.replace(/\s+/g, " ").slice(-MAX_ERROR_SHOWN)}`;
    return { hook, problem: `failed (${code === null ? "killed" : `exit code ${code}`}${words})` };
  }
  if (hook.event === "SessionStart" || hook.event === "UserPromptSubmit") return { hook, context: stdout };
  // A greeting from a shell's profile is enough to hide an answer.
  return /^\{|"(?:decision|permissionDecision)"/.test(stdout)
    ? { hook, problem: "printed more or less than one JSON object" }
    : { hook };
}

function readJson({ event }: Hook, stdout: string): Omit<Answer, "hook"> {
  let json: Fields;
  try {
    json = JSON.parse(stdout);
  } catch {
    return { problem: "printed JSON that is not valid" };
  }
  const own = fieldsOf(json.hookSpecificOutput);
  const wrong = wrongField(json, SHAPES) ?? wrongField(own, SPECIFIC_SHAPES);
  if (wrong) return { problem: `answered with a value that "${wrong}" cannot have` };
  if (json.hookSpecificOutput && own.hookEventName !== event) {
    return { problem: `answered without "hookEventName": "${event}"` };
  }
  const text = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;
  const decision = event === "PreToolUse" ? own.permissionDecision : undefined;
  const reason = text(own.permissionDecisionReason) ?? text(json.reason) ?? NO_REASON;
  return {
    ...((decision === "deny" || json.decision === "block") && { block: reason }),
    // pi cannot put a call off until its session is resumed.
    ...((decision === "ask" || decision === "defer") && { ask: reason }),
    ...(json.continue === false && { halt: text(json.stopReason) ?? NO_REASON }),
    ...(isFields(own.updatedInput) && { updatedInput: own.updatedInput }),
    context: text(own.additionalContext),
    message: text(json.systemMessage),
    updatedOutput: own.updatedToolOutput ?? own.updatedMCPToolOutput,
  };
}

function wrongField(fields: Fields, shapes: Shapes): string | undefined {
  return Object.entries(shapes).find(([name, shape]) => {
    const value = fields[name];
    if (value === undefined || value === null) return false;
    return typeof shape === "string" ? typeof value !== shape : !shape.some((allowed) => allowed === value);
  })?.[0];
}
