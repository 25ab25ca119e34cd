import { EventEmitter } from "node:events";
import { join } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { cannotSaveLogin } from "@pi-claude/cli-transport/process";
import { readJsonc } from "@pi-claude/user-setup/files";
import { ClaudeError, modelTraits } from "@pi-claude/wire-protocol";
import { parse } from "jsonc-parser";
import type { Hub } from "../backends/backend.ts";
import { isDistrusted, PROVIDER } from "../host/host.ts";
import { type Level, switchModel } from "../host/switch-model.ts";
import type { Core } from "../session/settings.ts";
import { type EarlierModels, isModelId, STAND_IN } from "./stand-in.ts";

/** Replaces the stand-in with the model that the user's Claude Code would start on, before the first prompt is sent. */
export class FirstModel extends EventEmitter<{ switched: [] }> {
  readonly #core: Core;
  readonly #backends: Hub;
  readonly #earlier: EarlierModels;
  readonly #register: () => void;
  /** What is selected though nobody chose it. `level` is the user's thinking level, and `shown` what pi made of it. */
  #unchosen: { id: string; level?: Level; shown?: Level; isFinal?: boolean } | undefined;
  #guessing: Promise<unknown> | undefined;
  #asking: Promise<ClaudeError | undefined> | undefined;
  #isNewSession = false;

  constructor(core: Core, backends: Hub, earlier: EarlierModels, register: () => void) {
    super();
    this.#core = core;
    this.#backends = backends;
    this.#earlier = earlier;
    this.#register = register;
    const { pi, session, settings } = core;
    settings.onChange(() => (backends.current.ownModel ? this.#settle() : session.later(() => this.#leaveProgram())));
    pi.on("model_select", ({ model }) => void (model.id === STAND_IN.id && this.#settle()));
    pi.on("session_start", async ({ reason }) => {
      this.#isNewSession = reason === "new";
      await this.#guessing;
    });
    pi.on("before_agent_start", () => this.#beforePrompt());
  }

  /** Resolves when the program has answered, with its error if it could not. */
  get asking(): Promise<ClaudeError | undefined> | undefined {
    return this.#asking;
  }

  /** Whether the selected model still waits for the program's word. */
  get #isOpen(): boolean {
    const { id, isFinal } = this.#unchosen ?? { isFinal: true };
    return !isFinal && id === this.#core.session.selected;
  }

  #settle({ forPrompt = false } = {}): void {
    const { session, settings } = this.#core;
    if (this.#asking || !this.#backends.current.ownModel) return;
    if (session.selected === STAND_IN.id) this.#unchosen = { id: STAND_IN.id };
    if (!this.#isOpen || settings.loaded.blocked) return;
    // The program may renew the login as it starts, and would lose one that it cannot save.
    if (!forPrompt && cannotSaveLogin(settings.cliPlace)) return;
    this.#asking = this.#follow()
      .then(() => undefined, ClaudeError.from)
      .finally(() => {
        this.#asking = undefined;
      });
  }

  async #follow(): Promise<void> {
    const { session, notices } = this.#core;
    const [before] = this.#earlier.ids;
    // The last answer is nearly always right, and lets a spare start while the program is asked.
    this.#guessing = before ? this.#moveTo(before) : undefined;
    const [named] = await Promise.all([
      this.#backends.current.ownModel?.(session.ctx && projectModel(session.ctx)),
      this.#guessing,
    ]);
    if (!isModelId(named) || !this.#isOpen) return;
    const id = withoutIdleSuffix(named);
    this.#earlier.add(id);
    if (!(await this.#moveTo(id))) return;
    this.#close();
    const said = `The model is ${id}, as in your Claude Code.`;
    if (before && before !== id) notices.notify(`${said} Last time it was ${before}.`, "info");
    else if (session.ctx?.hasUI && (this.#isNewSession || !before))
      notices.notify(`${said} /model chooses another.`, "info");
  }

  /** The program is asked again if it failed at the start, since the user may have installed it or signed in. */
  async #beforePrompt(): Promise<void> {
    const { session, notices } = this.#core;
    this.#settle({ forPrompt: true });
    if (!this.#asking || !session.selected) return;
    const error = await this.#asking;
    // The request reports these two itself.
    if (!this.#isOpen || error?.code === "cli_missing" || error?.code === "signed_out") return;
    this.#close();
    const used = session.selected === STAND_IN.id ? "your account's default" : session.selected;
    notices.notifyOnce(
      `The claude program did not say which model it uses, so pi asks ${used}. /model chooses another.`,
    );
  }

  #close(): void {
    if (this.#unchosen) this.#unchosen.isFinal = true;
  }

  /** Only the `claude` program knows the stand-in's id, and an id that ends in `[1m]`. */
  async #leaveProgram(): Promise<void> {
    const { session, notices } = this.#core;
    const { ctx, selected } = session;
    if (!ctx || !selected || selected !== this.#unchosen?.id) return;
    const first = ctx.modelRegistry.getAll().find(({ provider }) => provider === PROVIDER);
    const id = selected === STAND_IN.id ? first?.id : selected.replace("[1m]", "");
    if (id && id !== selected && (await this.#moveTo(id)))
      notices.notify(`On this transport, the model is ${id}.`, "info");
    this.#close();
  }

  async #moveTo(id: string): Promise<boolean> {
    const { pi, session } = this.#core;
    if (id === session.selected) return true;
    this.#backends.emit("models");
    const { ctx } = session;
    const model = ctx?.modelRegistry.find(PROVIDER, id);
    const now = pi.getThinkingLevel();
    const level = (this.#unchosen?.shown === now && this.#unchosen.level) || now;
    if (!ctx || !model || !(await switchModel(pi, ctx, { model, level }, this.#register))) return false;
    this.#unchosen = { id, level, shown: pi.getThinkingLevel() };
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

/** `[1m]` stays where it asks for a larger window than the model's plain id. */
function withoutIdleSuffix(id: string): string {
  const plain = id.replace(/\[1m\]$/, "");
  const traits = modelTraits(plain);
  return traits.id && traits.cliWindow < modelTraits(id).cliWindow ? id : plain;
}
