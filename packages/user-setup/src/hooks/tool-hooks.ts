import { readFileSync, statSync } from "node:fs";
import type { ExtensionContext, ToolCallEvent, ToolResultEvent } from "@mariozechner/pi-coding-agent";
import { claudeView, fromClaudeView } from "@pi-claude/tool-mapping";
import type { Fields } from "../files/json.ts";
import { pathOpenedBy } from "../files/spellings.ts";
import { isCalledByScript } from "../pi-versions.ts";
import type { ClaudeSettings } from "../settings/claude-settings.ts";
import type { GuardOptions } from "../setup.ts";
import type { Verdict } from "../verdict.ts";
import { type Dispatcher, notesOf } from "./dispatcher.ts";
import { fitsCondition, uncutName } from "./matches.ts";
import type { Hook } from "./parse-hooks.ts";
import type { Answer } from "./read-answer.ts";
import { contentOf, failureOf, responseOf } from "./tool-response.ts";

const MAX_FILE_MIB = 4;
const ONLY_READ = ["Read", "Grep", "Glob", "LS"];

type View = ReturnType<typeof claudeView>;

/** PreToolUse and PostToolUse. */
export class ToolHooks {
  /** A hook has said `continue: false`, so the model must not be asked again in this run. */
  isHalted = false;
  readonly #dispatcher: Dispatcher;
  readonly #settings: ClaudeSettings;
  readonly #options: GuardOptions;
  /** The calls of this turn, by id. */
  readonly #calls = new Map<string, { view: View; notes: string[]; run?: { before: string | null; since: number } }>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(dispatcher: Dispatcher, settings: ClaudeSettings, options: GuardOptions) {
    this.#dispatcher = dispatcher;
    this.#settings = settings;
    this.#options = options;
  }

  /** It changes `event.input` if a hook asks for that. */
  async before(event: ToolCallEvent, ctx: ExtensionContext): Promise<Verdict | undefined> {
    const { signal } = ctx;
    const { name, inputs } = this.#view(event);
    const hooks = this.#dispatcher.hooksFor("PreToolUse", name);
    const answers: Answer[] = [];
    for (const [at, input] of inputs.entries()) {
      const own = await this.#run(hooks, name, input, { tool_use_id: event.toolCallId }, ctx);
      inputs[at] = own.findLast(({ updatedInput }) => updatedInput)?.updatedInput ?? input;
      answers.push(...own);
    }
    if (signal?.aborted || this.#options.signal.aborted) return { type: "deny", reason: "The run was stopped." };
    const notes = notesOf(answers);
    const blocks = answers.flatMap(({ hook, block, halt }) =>
      (block ?? halt) ? `${hook.name} blocked this call: ${block ?? halt}` : [],
    );
    if (blocks.length > 0) return { type: "deny", reason: [...new Set([...blocks, ...notes])].join("\n") };

    const changer = answers.findLast(({ updatedInput }) => updatedInput)?.hook;
    const changed = changer && fromClaudeView(event.toolName, inputs);
    if (changed?.type === "refusal") {
      return {
        type: "deny",
        reason: `${changer?.name} changed this call into one that pi cannot run. ${changed.reason}`,
      };
    }
    if (changed) {
      for (const key of Object.keys(event.input)) delete (event.input as Fields)[key];
      Object.assign(event.input, changed.arguments);
    }
    this.#calls.set(event.toolCallId, { view: this.#view(event), notes });
    const asker = answers.find(({ ask }) => ask);
    return asker && { type: "ask", reason: `${asker.hook.name} asks about this call: ${asker.ask}` };
  }

  /** What the hooks have to tell the model of a call that something else refuses. */
  notesOn({ toolCallId }: ToolCallEvent): string[] {
    return this.#calls.get(toolCallId)?.notes ?? [];
  }

  /** For a call that is about to run. */
  admit(event: ToolCallEvent): void {
    const call = this.#calls.get(event.toolCallId);
    if (!call || this.#dispatcher.hooksFor("PostToolUse", call.view.name).length === 0) return;
    call.run = { before: textChangedBy(call.view), since: Date.now() };
  }

  async after(event: ToolResultEvent, ctx: ExtensionContext): Promise<Pick<ToolResultEvent, "content"> | undefined> {
    const call = this.#calls.get(event.toolCallId);
    const notes = call?.notes ?? [];
    let { content } = event;
    if (call?.run) {
      const { name, inputs } = call.view;
      // After a failure, Claude Code runs only the organisation's hooks.
      const hooks = this.#dispatcher
        .hooksFor("PostToolUse", name)
        .filter(({ file }) => !event.isError || file.scope === "managed");
      const change = { before: call.run.before, after: textChangedBy(call.view) };
      const duration_ms = Date.now() - call.run.since;
      for (const input of inputs) {
        const tool_response = event.isError
          ? failureOf(event.content)
          : responseOf(name, input, event.content, change, duration_ms);
        const fields = { tool_response, tool_use_id: event.toolCallId, duration_ms };
        const run = (): Promise<Answer[]> => this.#run(hooks, name, input, fields, ctx);
        const answers = await (ONLY_READ.includes(name) ? run() : this.#inTurn(run));
        notes.push(...notesOf(answers, true));
        for (const { hook, updatedOutput } of answers.filter((answer) => answer.updatedOutput !== undefined)) {
          const replaced = contentOf(name, updatedOutput);
          if (replaced) content = replaced;
          else
            this.#dispatcher.tell(`${hook.name} gave an output that does not fit ${name}, so the result is unchanged.`);
        }
      }
    }
    this.#dispatcher.pending.push(...notes);
    // The result of a call that a script made goes to the script. The model sees the script's own result.
    const due = isCalledByScript(event) ? [] : [...new Set(this.#dispatcher.pending.splice(0))];
    const added = due.map((text) => ({ type: "text" as const, text }));
    return added.length > 0 || content !== event.content ? { content: [...content, ...added] } : undefined;
  }

  endTurn(): void {
    this.#calls.clear();
  }

  /** pi runs a reply's calls side by side. A formatter that was written for Claude Code expects to be alone. */
  #inTurn(run: () => Promise<Answer[]>): Promise<Answer[]> {
    const answers = this.#queue.then(run);
    this.#queue = answers.catch(() => {});
    return answers;
  }

  async #run(hooks: Hook[], name: string, input: Fields, more: Fields, ctx: ExtensionContext): Promise<Answer[]> {
    const { signal } = ctx;
    const fits = await Promise.all(
      hooks.map((hook) => fitsCondition(hook, { name, input }, this.#settings, this.#options)),
    );
    const chosen = hooks.filter((_hook, at) => fits[at]);
    const [start, server] = name.split("__");
    const call = { tool_name: name, tool_input: input, ...(start === "mcp" && { mcp_server: { name: server } }) };
    const answers = await this.#dispatcher.run(chosen, { ...call, ...more }, ctx, {
      signal,
    });
    for (const { hook, halt } of answers.filter((answer) => answer.halt)) {
      this.#dispatcher.tell(`${hook.name} stopped the run: ${halt}`);
      this.isHalted = true;
    }
    return answers;
  }

  #view({ toolName, input }: ToolCallEvent): View {
    const { name, inputs } = claudeView(toolName, input as Fields);
    const { cwd, home } = this.#settings;
    const place = { cwd, home, tidiesPaths: this.#options.host?.tidiesPaths };
    for (const each of ["read", "write", "edit"].includes(toolName) ? inputs : []) {
      if (typeof each.file_path === "string") each.file_path = pathOpenedBy(toolName, each.file_path, place);
    }
    const known = this.#options.host?.mcpName(name) ?? name;
    return { name: uncutName(known, toolName, () => this.#dispatcher.find().hooks), inputs };
  }
}

function textChangedBy({ name, inputs }: View): string | null {
  if (name !== "Write" && name !== "Edit") return null;
  try {
    const path = String(inputs[0]?.file_path);
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_MIB * 2 ** 20 ? readFileSync(path, "utf8") : null;
  } catch {
    return null;
  }
}
