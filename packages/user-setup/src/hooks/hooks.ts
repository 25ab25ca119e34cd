import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type {
  ExtensionAPI,
  ExtensionContext,
  InputEvent,
  InputEventResult,
  SessionStartEvent,
  ToolCallEvent,
} from "@mariozechner/pi-coding-agent";
import type { Outcome } from "../approvals.ts";
import { namesIn } from "../files/folders.ts";
import { digestOf } from "../files/text.ts";
import type { Plugin } from "../plugins/types.ts";
import type { ClaudeSettings } from "../settings/claude-settings.ts";
import type { CarryOverCheck, Env, GuardOptions } from "../setup.ts";
import { leaveUnsent } from "../unsent-prompt.ts";
import { checkRows, runCommand } from "./command.ts";
import { Dispatcher, messageOf, notesOf } from "./dispatcher.ts";
import type { Hook } from "./parse-hooks.ts";
import type { Answer } from "./read-answer.ts";
import { StopHooks } from "./stop-hooks.ts";
import { ToolHooks } from "./tool-hooks.ts";

/** A longer wait for a prompt's hooks is shown. */
const QUIET_MS = 500;

/** Claude Code's command hooks, at pi's events. */
export class Hooks {
  readonly tools: ToolHooks;
  readonly stop: StopHooks;
  readonly #pi: ExtensionAPI;
  readonly #dispatcher: Dispatcher;
  readonly #options: GuardOptions;
  #started: Promise<void> | undefined;
  /** Ends the hooks that a prompt waits for. */
  #cancel = new AbortController();

  constructor(pi: ExtensionAPI, settings: ClaudeSettings, options: GuardOptions, plugins: () => Plugin[]) {
    this.#pi = pi;
    this.#options = options;
    this.#dispatcher = new Dispatcher(pi, settings, options, plugins);
    this.tools = new ToolHooks(this.#dispatcher, settings, options);
    this.stop = new StopHooks(pi, this.#dispatcher, options);
  }

  /** Once in a session, however often it is called. The first prompt waits for it, and pi's start does not. */
  start(reason: SessionStartEvent["reason"], ctx: ExtensionContext): Promise<void> {
    if (reason === "reload") this.#started ??= Promise.resolve();
    const source = reason === "new" ? "clear" : reason === "startup" && hasMessages(ctx) ? "resume" : reason;
    this.#started ??= this.runStart(source, ctx).catch((error) => {
      this.#dispatcher.tell(`The SessionStart hooks did not run: ${error}`);
    });
    return this.#started;
  }

  /** In a run, a message of its own could cost a request. With `isRequestDue`, one follows anyway. */
  async runStart(
    source: string,
    ctx: ExtensionContext,
    { isRequestDue = false, signal = this.#cancel.signal } = {},
  ): Promise<void> {
    const hooks = this.#dispatcher.hooksFor("SessionStart", source);
    if (hooks.length === 0) return;
    const folder = this.#envFolder(ctx);
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    } catch {
      // A hook that writes there fails, and says why. The others need no folder.
    }
    // A file for each hook, since they run side by side and may write with `>`. The names sort as the hooks do.
    const names = this.#dispatcher.find().hooks.map(({ name }) => name);
    const envOf = ({ name }: Hook): Env => ({ CLAUDE_ENV_FILE: join(folder, `${1000 + names.indexOf(name)}.sh`) });
    const notes = notesOf(await this.#dispatcher.run(hooks, { source }, ctx, { envOf, signal }));
    if (notes.length === 0 || this.#options.signal.aborted) return;
    if (ctx.isIdle() || isRequestDue) this.#pi.sendMessage(messageOf(notes));
    else this.#dispatcher.pending.push(...notes);
  }

  async submit({ text, source }: InputEvent, ctx: ExtensionContext): Promise<InputEventResult | undefined> {
    const dispatcher = this.#dispatcher;
    const { signal } = this.#cancel;
    const answering = this.#answersTo(text, ctx, signal);
    if (source === "interactive" && ctx.hasUI && ctx.isIdle()) await this.#showWait(answering, ctx);
    const answers = await answering;
    if (this.#options.signal.aborted) return { action: "handled" };
    if (signal.aborted) {
      ctx.ui.setEditorText(text);
      return { action: "handled" };
    }
    const blocker = answers.find(({ block, halt }) => block ?? halt);
    if (blocker) {
      const reason = blocker.block ?? blocker.halt;
      dispatcher.tell(`${blocker.hook.name} blocked this prompt, and no model will see it: ${reason}`);
      return leaveUnsent(this.#pi, ctx, this.#options.host);
    }
    const notes = notesOf(answers);
    // A prompt that joins a run has no start of its own to carry them. After a command, they would be its arguments.
    if (notes.length > 0 && !ctx.isIdle() && !text.startsWith("/")) {
      return { action: "transform", text: [text, ...notes].join("\n\n") };
    }
    dispatcher.pending.push(...notes);
    return undefined;
  }

  startRun(): { message: ReturnType<typeof messageOf> } | undefined {
    this.tools.isHalted = false;
    const notes = this.#dispatcher.pending.splice(0);
    return notes.length > 0 ? { message: messageOf(notes) } : undefined;
  }

  beforeRequest(ctx: ExtensionContext): void {
    if (this.tools.isHalted) ctx.abort();
    this.tools.isHalted = false;
  }

  /** For a call that no guard has stopped. A shell command gets the variables that SessionStart hooks have left. */
  admit(event: ToolCallEvent, ctx: ExtensionContext): void {
    this.tools.admit(event);
    if (event.toolName !== "bash" || typeof event.input.command !== "string") return;
    const folder = this.#envFolder(ctx);
    const reads = namesIn(folder).map((name) => `. '${join(folder, name).replaceAll("'", "'\\''")}'\n`);
    event.input.command = reads.join("") + event.input.command;
  }

  /** The variables outlast a reload, since no SessionStart hook runs after one. */
  end(reason: string, ctx: ExtensionContext): void {
    if (reason !== "reload") rmSync(this.#envFolder(ctx), { recursive: true, force: true });
  }

  command(args: string, ctx: ExtensionContext): Promise<Outcome> {
    return runCommand(this.#dispatcher, args, ctx);
  }

  check(): CarryOverCheck[] {
    return checkRows(this.#dispatcher.find());
  }

  async #answersTo(prompt: string, ctx: ExtensionContext, signal: AbortSignal): Promise<Answer[]> {
    // A program on pi's SDK need not announce the start.
    await this.start("startup", ctx);
    await this.stop.beforePrompt(ctx);
    this.#dispatcher.promptId = randomUUID();
    return this.#dispatcher.run(this.#dispatcher.hooksFor("UserPromptSubmit"), { prompt }, ctx, { signal });
  }

  /** pi has cleared its editor by now, shows nothing in its place, and would not take Esc. */
  async #showWait(task: Promise<unknown>, ctx: ExtensionContext): Promise<void> {
    const isSlow = await Promise.race([task.then(() => false), sleep(QUIET_MS, true, { ref: false })]);
    if (!isSlow || this.#options.signal.aborted) return;
    await this.#options.host?.cancellable(ctx, "Waiting for hooks", (signal) => {
      signal.addEventListener("abort", () => {
        this.#cancel.abort();
        this.#cancel = new AbortController();
      });
      return task;
    });
  }

  #envFolder({ sessionManager }: ExtensionContext): string {
    const name = digestOf(`${process.pid} ${sessionManager.getSessionId()}`).slice(0, 16);
    return join(this.#options.agentDir, "claude-hook-env", name);
  }
}

function hasMessages({ sessionManager }: ExtensionContext): boolean {
  return sessionManager.getBranch().some(({ type }) => type === "message");
}
