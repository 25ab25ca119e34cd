import { dirname } from "node:path";
import type { ExtensionAPI, ExtensionContext, InputEventResult, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { printable, textOf } from "../../files/text.ts";
import { leaveUnsent } from "../../unsent-prompt.ts";
import type { Shared } from "../part.ts";
import { findLines, replaceLines } from "../shell-lines/find-lines.ts";
import type { LineResult, ShellLines } from "../shell-lines/shell-lines.ts";
import type { Use } from "../shell-lines/use.ts";
import type { Prompt } from "./entry.ts";
import { asText, fill, parseArguments, unsupportedIn, variablesOf } from "./fill-in.ts";

/** Enough of them to show whether a text has a place for one. */
const ANY_ARGUMENTS = { all: "", each: Array.from({ length: 10 }, () => "") };

/** Makes the text that the model gets when a skill or command is used. */
export class Expander {
  readonly #pi: ExtensionAPI;
  readonly #shared: Shared;
  #shellLines: Promise<ShellLines> | undefined;

  constructor(pi: ExtensionAPI, shared: Shared) {
    this.#pi = pi;
    this.#shared = shared;
  }

  /** The user has typed its name, and then `typed`. As in Claude Code, it is sent only if each shell line has run. */
  async typed(prompt: Prompt, typed: string, ctx: ExtensionContext): Promise<InputEventResult> {
    this.#tellLimits(prompt);
    const args = parseArguments(typed.trim());
    const variables = this.#variables(ctx);
    const values = variablesOf(prompt, variables);
    const filled = fill(prompt, variables, args);
    const commands = filled.lines.map(({ command }) => command);
    const results = await this.#run(commands, { prompt, values, by: "user" }, ctx);
    const problems = results.filter(({ type }) => type === "problem").map(({ text }) => text);
    if (problems.length > 0) return this.#withhold(prompt, args.all, problems, ctx);

    const text = replaceLines(filled.text, filled.lines, (_line, index) => results[index]?.text ?? "");
    const rest = args.all && !filled.taken ? `\n\nARGUMENTS: ${asText(args.all, values)}` : "";
    if (prompt.kind === "commands") {
      // An empty message would leave the model with nothing to answer.
      const whole = (text + rest).trim() ? text + rest : `/${prompt.name}`;
      return { action: "transform", text: this.#startsCommand(whole) ? ` ${whole}` : whole };
    }
    // pi's own form, which its interface folds away.
    const heading = `<skill name="${prompt.name}" location="${prompt.path}">\nReferences are relative to ${dirname(prompt.path)}.`;
    return { action: "transform", text: `${heading}\n\n${text}\n</skill>${rest}` };
  }

  /**
   * The model has read its file, to use it or to edit it. So the file's text stays as it is, and a note below it says
   * what the variables and shell lines in that text stand for.
   */
  async chosen(
    prompt: Prompt,
    event: ToolResultEvent,
    ctx: ExtensionContext,
  ): Promise<Pick<ToolResultEvent, "content"> | undefined> {
    if (event.isError) return undefined;
    this.#tellLimits(prompt);
    const read = textOf(event.content).replace(/\r\n?/g, "\n");
    const variables = this.#variables(ctx);
    const values = variablesOf(prompt, variables);
    const lines = findLines(prompt.body)
      .filter(({ written }) => read.includes(written))
      .map(({ written, command }) => ({ written, ...fill({ ...prompt, body: command }, variables, ANY_ARGUMENTS) }));
    const ready = lines.filter(({ taken }) => !taken);
    const commands = ready.map(({ text }) => text);
    const results = await this.#run(commands, { prompt, values, by: "model" }, ctx);
    const notes = [
      ...[...values].flatMap(([name, value]) => (read.includes(`\${${name}}`) ? `\${${name}} is ${value}` : [])),
      ...ready.map(({ written }, index) => `${written} gives:\n${results[index]?.text}`),
      ...lines.filter(({ taken }) => taken).map(({ written }) => `${written} was not run, since it needs arguments.`),
    ];
    if (notes.length === 0) return undefined;
    const text = ["[This is not part of the file. If you follow the file, read it with these values.]", ...notes];
    return { content: [...event.content, { type: "text", text: text.join("\n\n") }] };
  }

  /** pi goes on to expand a text that starts with the name of a template or skill. */
  #startsCommand(text: string): boolean {
    const first = /^\/(\S+)/.exec(text)?.[1];
    return first !== undefined && this.#pi.getCommands().some(({ name }) => name === first);
  }

  #variables(ctx: ExtensionContext): Record<string, string> {
    return {
      CLAUDE_PROJECT_DIR: this.#shared.place.cwd,
      CLAUDE_SESSION_ID: ctx.sessionManager.getSessionId(),
      CLAUDE_EFFORT: this.#pi.getThinkingLevel(),
    };
  }

  /** The shell parser loads only once a line needs it. */
  async #run(commands: string[], use: Use, ctx: ExtensionContext): Promise<LineResult[]> {
    if (commands.length === 0) return [];
    const { load = (importer) => importer() } = this.#shared.options;
    try {
      this.#shellLines ??= load(() => import("../shell-lines/shell-lines.ts")).then(
        ({ ShellLines }) => new ShellLines(this.#shared),
      );
      return await (await this.#shellLines).run(commands, use, ctx);
    } catch (error) {
      // After a throw, pi would send the prompt without us.
      return commands.map(() => ({ type: "problem", text: `Not run. ${(error as Error).message}` }));
    }
  }

  async #withhold(prompt: Prompt, typed: string, problems: string[], ctx: ExtensionContext): Promise<InputEventResult> {
    const { notify, host, signal } = this.#shared.options;
    if (signal.aborted) return { action: "handled" };
    const why = [...new Set(problems)].join("\n").split(/\r?\n/).map(printable);
    notify([`/${prompt.name} was not sent, because of its shell lines.`, ...why].join("\n"), "warning");
    if (ctx.hasUI) ctx.ui.setEditorText(ctx.ui.getEditorText() || `/${prompt.name} ${typed}`);
    return leaveUnsent(this.#pi, ctx, host);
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
