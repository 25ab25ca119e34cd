import { dirname } from "node:path";
import type { ExtensionAPI, ExtensionContext, InputEventResult, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import type { Shared } from "../part.ts";
import { fillIn, parseArguments, unsupportedIn } from "./fill-in.ts";
import type { Prompt } from "./find-prompts.ts";

/** Makes the text that the model gets when a skill or command is used. */
export class Expander {
  readonly #pi: ExtensionAPI;
  readonly #shared: Shared;

  constructor(pi: ExtensionAPI, shared: Shared) {
    this.#pi = pi;
    this.#shared = shared;
  }

  /** The user has typed its name, and then `typed`. */
  async typed(prompt: Prompt, typed: string, ctx: ExtensionContext): Promise<InputEventResult> {
    this.#tellLimits(prompt);
    const args = parseArguments(typed.trim());
    const variables = {
      CLAUDE_PROJECT_DIR: this.#shared.place.cwd,
      CLAUDE_SESSION_ID: ctx.sessionManager.getSessionId(),
      CLAUDE_EFFORT: this.#pi.getThinkingLevel(),
    };
    const { text, taken } = fillIn(prompt, variables, args);
    const rest = args.all && !taken ? `\n\nARGUMENTS: ${args.all}` : "";
    if (prompt.kind === "commands") return { action: "transform", text: text + rest };
    // pi's own form, which its interface folds away.
    const heading = `<skill name="${prompt.name}" location="${prompt.path}">\nReferences are relative to ${dirname(prompt.path)}.`;
    return { action: "transform", text: `${heading}\n\n${text}\n</skill>${rest}` };
  }

  /** The model has chosen a skill, and has read the file from which pi lists it. */
  async chosen(
    prompt: Prompt,
    _event: ToolResultEvent,
    _ctx: ExtensionContext,
  ): Promise<Pick<ToolResultEvent, "content"> | undefined> {
    this.#tellLimits(prompt);
    return undefined;
  }

  #tellLimits(prompt: Prompt): void {
    const text = limitsOf(prompt);
    if (text) this.#shared.notices.once(text);
  }
}

export function limitsOf(prompt: Prompt): string | undefined {
  const limits = unsupportedIn(prompt);
  return limits.length > 0 ? `/${prompt.name} runs in pi without its ${limits.join(", ")}.` : undefined;
}
