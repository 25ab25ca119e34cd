import { randomUUID } from "node:crypto";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { mergeEnv, Supervisor } from "@pi-claude/cli-transport/process";
import { Approvals } from "../approvals.ts";
import type { Fields } from "../files/json.ts";
import { printable } from "../files/text.ts";
import { saveResult, sweepResults } from "../mcp/tools/saved-results.ts";
import type { Plugin } from "../plugins/types.ts";
import { environmentOf, makeDataFolder } from "../plugins/variables.ts";
import type { ClaudeSettings } from "../settings/claude-settings.ts";
import type { Env, GuardOptions } from "../setup.ts";
import { type FoundHooks, findHooks, isWaiting } from "./find-hooks.ts";
import { fitsMatcher } from "./matches.ts";
import type { Hook, HookEvent } from "./parse-hooks.ts";
import { type Answer, readAnswer } from "./read-answer.ts";
import { runHook } from "./run-hook.ts";

const MAX_CHARACTERS = 10_000;
const KEPT_AT_EACH_END = 4000;
/** Claude Code keeps a plan's token from its hooks, and passes on every other key. */
const WITHHELD = /^CLAUDE_CODE_OAUTH_/i;
/** The `claude` program runs the organisation's hooks for these with each request, and obeys them. */
const RUN_BY_CLI: HookEvent[] = ["SessionStart", "UserPromptSubmit"];

type CommonFields = Fields & { session_id: string; effort?: { level: string } };

/** Finds the hooks of an event, runs them side by side, and tells the user what is meant for them. */
export class Dispatcher {
  readonly approvals: Approvals;
  /** Text for the model, which goes out with the next prompt or tool result. */
  readonly pending: string[] = [];
  promptId = randomUUID();
  readonly #pi: ExtensionAPI;
  readonly #settings: ClaudeSettings;
  readonly #options: GuardOptions;
  readonly #plugins: () => Plugin[];
  readonly #supervisor: Supervisor;
  readonly #told = new Set<string>();

  constructor(pi: ExtensionAPI, settings: ClaudeSettings, options: GuardOptions, plugins: () => Plugin[] = () => []) {
    this.#pi = pi;
    this.#settings = settings;
    this.#options = options;
    this.#plugins = plugins;
    this.approvals = new Approvals(options.agentDir, "hook");
    this.#supervisor = new Supervisor({ signal: options.signal });
    options.onEnd(() => this.#supervisor.close());
  }

  /** As the files and approvals are now. */
  find(): FoundHooks {
    return findHooks(this.#settings.files(), this.approvals, this.#plugins());
  }

  /** Those that match `subject`, which is a tool's name or the source of a start. */
  hooksFor(event: HookEvent, subject?: string): Hook[] {
    const found = this.find();
    this.#warnOf(found);
    const isRunByCli = RUN_BY_CLI.includes(event) && this.#options.host?.cliServesModel();
    return found.hooks
      .filter((hook) => hook.event === event && (subject === undefined || fitsMatcher(hook.matcher, subject)))
      .filter(({ condition }) => !condition || event.endsWith("ToolUse"))
      .filter(({ file }) => !(isRunByCli && file.scope === "managed"));
  }

  /** The answers of those that do not run in the background, in the order of the settings. */
  async run(
    hooks: Hook[],
    fields: Fields,
    ctx: ExtensionContext,
    more: { signal?: AbortSignal; envOf?(hook: Hook): Env } = {},
  ): Promise<Answer[]> {
    const [first] = hooks;
    if (!first || this.#options.signal.aborted) return [];
    const { cwd } = this.#settings;
    const common = this.#commonFields(first.event, ctx);
    const input = `${JSON.stringify({ ...common, ...fields })}\n`;
    const inherited = Object.entries(this.#options.env).filter(([name]) => !WITHHELD.test(name));
    const env = mergeEnv(Object.fromEntries(inherited), {
      ...this.find().env,
      CLAUDE_PROJECT_DIR: cwd,
      CLAUDE_CODE_SESSION_ID: common.session_id,
      ...(common.effort && { CLAUDE_EFFORT: common.effort.level }),
    });
    // The same hook in two files runs once. A plugin's is its own.
    const unique = new Map(
      hooks.map((hook) => [
        JSON.stringify([hook.command, hook.args, hook.shell, hook.condition, hook.plugin?.id]),
        hook,
      ]),
    );
    const answers = [...unique.values()].flatMap((hook) => {
      if (hook.plugin) makeDataFolder(hook.plugin, this.#options.agentDir);
      const place = {
        supervisor: this.#supervisor,
        cwd,
        env: { ...env, ...(hook.plugin && environmentOf(hook.plugin.forHooks, true)), ...more.envOf?.(hook) },
        signal: hook.inBackground ? undefined : more.signal,
      };
      const answer = runHook(hook, input, place).then((ending) => this.#report(readAnswer(hook, ending)));
      if (!hook.inBackground) return answer;
      void answer.then((late) => this.pending.push(...notesOf([late], true))).catch(() => {});
      return [];
    });
    return Promise.all(answers);
  }

  tell(text: string, level?: "info"): void {
    if (!this.#options.signal.aborted) this.#options.notify(text.split(/\r?\n/).map(printable).join("\n"), level);
  }

  #report(answer: Answer): Answer {
    const { hook, problem, message } = answer;
    if (problem) this.tell(`${hook.name} ${problem}, so it had no effect.`);
    if (message) this.tell(`${hook.name} says: ${message.slice(0, MAX_CHARACTERS)}`, "info");
    for (const key of ["block", "ask", "halt", "context"] as const) answer[key] &&= shorten(answer[key]);
    return answer;
  }

  #warnOf({ projects, unused }: FoundHooks): void {
    const unreadable = this.#settings.files().filter(({ problem }) => problem);
    const warnings = [
      ...unreadable.map(({ name, problem }) => `No hook in ${name} runs, since it cannot be read. ${problem}`),
      ...projects.filter(isWaiting).map(({ name, approval }) => {
        const why = approval === "changed" ? "have changed since you approved them" : "need your approval";
        return `The hook settings in ${name} ${why}, and do nothing until then. To read and approve them: /claude hooks`;
      }),
      ...unused.filter(({ isMistake }) => isMistake).map(({ file, what }) => `Left out of ${file.name}: ${what}.`),
    ];
    for (const warning of warnings) if (!this.#told.has(warning)) this.tell(warning);
    this.#told.clear();
    for (const warning of warnings) this.#told.add(warning);
  }

  #commonFields(event: HookEvent, { sessionManager, model }: ExtensionContext): CommonFields {
    const level = this.#pi.getThinkingLevel();
    const isInRun = event !== "SessionStart" && event !== "UserPromptSubmit";
    return {
      session_id: sessionManager.getSessionId(),
      transcript_path: sessionManager.getSessionFile() ?? "",
      cwd: this.#settings.cwd,
      ...(event !== "SessionStart" && { prompt_id: this.promptId, permission_mode: "default" }),
      ...(this.#options.host?.isSubagent() && { agent_id: sessionManager.getSessionId() }),
      ...(isInRun && level !== "off" && { effort: { level: level === "minimal" ? "low" : level } }),
      ...(isInRun && model && { model: model.id, context_window: { context_window_size: model.contextWindow } }),
      hook_event_name: event,
    };
  }
}

/** A compiler's first error matters most, and a test run's last line. */
function shorten(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  void sweepResults();
  const note = `[Cut. All ${text.length} characters are in ${saveResult(text)}]`;
  return [text.slice(0, KEPT_AT_EACH_END), note, text.slice(-KEPT_AT_EACH_END)].join("\n").toWellFormed();
}

/** What the model is told. With `withBlocks`, that includes objections which came too late to stop anything. */
export function notesOf(answers: Answer[], withBlocks = false): string[] {
  return answers.flatMap(({ hook: { event }, context, block }) => [
    ...(context ? [`<hook event="${event}">\n${context}\n</hook>`] : []),
    ...(withBlocks && block ? [`<hook event="${event}">\nThe hook objects: ${block}\n</hook>`] : []),
  ]);
}

/** Notes as a message, which pi stores in the session and sends as the user's. */
export function messageOf(notes: string[], display = false): { customType: string; content: string; display: boolean } {
  return { customType: "claude-hook", content: notes.join("\n\n"), display };
}
