import { EventEmitter } from "node:events";
import { join } from "node:path";
import type { Model } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { cannotSaveLogin } from "@pi-claude/cli-transport/process";
import { untilAborted } from "@pi-claude/pi-stream";
import { readJsonc } from "@pi-claude/user-setup/files";
import { ClaudeError, modelTraits } from "@pi-claude/wire-protocol";
import { parse } from "jsonc-parser";
import type { Hub } from "../backends/backend.ts";
import { isDistrusted, PROVIDER } from "../host/host.ts";
import { countChoices, type Level, switchModel } from "../host/switch-model.ts";
import type { Core } from "../session/settings.ts";
import { type EarlierModels, isModelId, isStandIn, STAND_IN } from "./stand-in.ts";

/** Replaces the stand-in with the model that the user's Claude Code would start on, unless they choose one first. */
export class FirstModel extends EventEmitter<{ switched: [] }> {
  readonly #core: Core;
  readonly #backends: Hub;
  readonly #earlier: EarlierModels;
  readonly #register: () => void;
  /** The session as we last left it. `level` is the user's thinking level, and `shown` what pi made of it. */
  #left: { choices: number; level: Level; shown: Level } | undefined;
  /** Present for as long as the program's answer is wanted. `pending` is the attempt that is under way. */
  #question: { pending?: Promise<void> } | undefined;
  /** The models that a run may have begun on while the answer was wanted. */
  readonly #provisional = new Set<string>();

  constructor(core: Core, backends: Hub, earlier: EarlierModels, register: () => void) {
    super();
    this.#core = core;
    this.#backends = backends;
    this.#earlier = earlier;
    this.#register = register;
    const { pi, session, settings } = core;
    pi.on("session_start", ({ reason }) => this.#update(reason === "new" ? "new session" : "start"));
    pi.on("model_select", ({ model }) => (model.id === STAND_IN.id ? this.#update("start") : undefined));
    pi.on("before_agent_start", () => this.#update("prompt"));
    settings.onChange(() => this.#left && !backends.current.ownModel && session.later(() => this.#update("start")));
  }

  /** Waits for the program's answer, if one is on its way, but not past `signal`. */
  async answered(signal = this.#core.session.signal): Promise<void> {
    const pending = this.#isUnchosen() && this.#question?.pending;
    if (pending) await untilAborted(pending, signal).catch(() => {});
  }

  /**
   * What replaces the model of one of the session's requests, if its run began too early to have the right one. The
   * wait is in the request, since there pi shows that it is working, takes Esc and queues further prompts.
   */
  async replacementFor({ id }: Model<string>, signal?: AbortSignal): Promise<Model<string> | undefined> {
    if (!this.#provisional.has(id)) return undefined;
    await this.answered(signal);
    const { ctx, selected } = this.#core.session;
    return selected && selected !== id ? ctx?.model : undefined;
  }

  #isUnchosen(): boolean {
    const { ctx } = this.#core.session;
    return ctx !== undefined && this.#left?.choices === countChoices(ctx);
  }

  async #update(occasion: "start" | "new session" | "prompt"): Promise<void> {
    const { pi, session, settings } = this.#core;
    const { ctx } = session;
    if (!ctx || settings.loaded.blocked) return;
    if (!this.#isUnchosen()) {
      if (!isStandIn(session.selected, this.#backends.current, settings.config)) return;
      this.#left = { choices: countChoices(ctx), level: pi.getThinkingLevel(), shown: pi.getThinkingLevel() };
      this.#question = {};
    }
    if (!this.#backends.current.ownModel) return this.#useServiceId(ctx);
    const question = this.#question;
    if (!question || question.pending) return;
    // The program may renew the login as it starts, and would lose one that it cannot save.
    if (occasion !== "prompt" && cannotSaveLogin(settings.cliPlace)) return;

    const setting = projectModel(ctx);
    const guess = this.#earlier.lastFor(setting && ctx.cwd);
    this.#provisional.add(STAND_IN.id).add(guess ?? STAND_IN.id);
    // The last answer is nearly always right, and lets a spare start while the program is asked.
    if (guess) await this.#moveTo(guess);
    question.pending = this.#ask(setting, occasion === "new session")
      // This is thrown only if the session has ended meanwhile.
      .catch(() => {})
      .finally(() => {
        question.pending = undefined;
      });
  }

  async #ask(setting: string | undefined, isNewSession: boolean): Promise<void> {
    const { session, settings, notices } = this.#core;
    const named = await this.#backends.current.ownModel?.(setting).catch(ClaudeError.from);
    // A request reports these two itself. The next prompt asks again, since the user may have put them right.
    if (named instanceof ClaudeError && ["cli_missing", "signed_out"].includes(named.code)) return;
    if (!this.#question || !this.#isUnchosen()) return;
    if (isModelId(named)) {
      const [id, project] = [shortestId(named), setting && settings.cwd];
      const before = this.#earlier.lastFor(project);
      this.#earlier.add(id, project);
      if (!(await this.#moveTo(id))) return;
      const said = `The model is ${id}, as in your Claude Code.`;
      if (before && before !== id) notices.notify(`${said} Last time it was ${before}.`, "info");
      else if (session.ctx?.hasUI && (isNewSession || !before))
        notices.notify(`${said} /model chooses another.`, "info");
    } else {
      const used = session.selected === STAND_IN.id ? "your account's default" : session.selected;
      notices.notify(`The claude program did not say which model it uses, so pi asks ${used}. /model chooses another.`);
    }
    this.#question = undefined;
  }

  /** For a transport without the `claude` program, which alone knows the stand-in's id and one that ends in `[1m]`. */
  async #useServiceId(ctx: ExtensionContext): Promise<void> {
    const { session, notices } = this.#core;
    this.#question = undefined;
    const first = ctx.modelRegistry.getAll().find(({ provider, id }) => provider === PROVIDER && id !== STAND_IN.id);
    const id = session.selected === STAND_IN.id ? first?.id : session.selected?.replace("[1m]", "");
    if (id && id !== session.selected && (await this.#moveTo(id)) && ctx.hasUI)
      notices.notify(`On this transport, the model is ${id}.`, "info");
  }

  async #moveTo(id: string): Promise<boolean> {
    const { pi, session } = this.#core;
    this.#backends.emit("models");
    if (id === session.selected) return true;
    const { ctx } = session;
    const model = ctx?.modelRegistry.find(PROVIDER, id);
    const now = pi.getThinkingLevel();
    const level = this.#left?.shown === now ? this.#left.level : now;
    if (!ctx || !model || !(await switchModel(pi, ctx, { model, level }, this.#register))) return false;
    if (session.selected !== id) return false;
    this.#left = { choices: countChoices(ctx), level, shown: pi.getThinkingLevel() };
    this.emit("switched");
    return true;
  }
}

/** Only this key is passed on, since a project's other settings could have the CLI run a command. */
function projectModel(ctx: ExtensionContext): string | undefined {
  if (isDistrusted(ctx)) return undefined;
  const files = ["settings.local.json", "settings.json"].map((name) => readJsonc(join(ctx.cwd, ".claude", name)));
  return files.map((file) => file.type === "parsed" && parse(file.text)?.model).find(isModelId);
}

/** Drops `[1m]` if the model has that window without it. */
function shortestId(id: string): string {
  const plain = id.replace(/\[1m\]$/, "");
  const traits = modelTraits(plain);
  return traits.id && traits.cliWindow < modelTraits(id).cliWindow ? id : plain;
}
