import type { Model } from "@mariozechner/pi-ai";
import {
  type CliEvent,
  type CliTransport,
  createCliTransport,
  type Inspection,
  type InspectOptions,
} from "@pi-claude/cli-transport";
import { byHand, cannotSaveLogin } from "@pi-claude/cli-transport/process";
import { PLACEHOLDER_API_KEY } from "@pi-claude/oauth-transport";
import { ClaudeError, modelTraits } from "@pi-claude/wire-protocol";
import { onAnyDispose } from "../../host/events.ts";
import { PROVIDER } from "../../host/host.ts";
import { ai } from "../../host/pi-ai.ts";
import type { Core } from "../../session/settings.ts";
import { sharedState } from "../../session/shared-state.ts";
import type { Backend, Checkup, Connection, Hub, LoginHooks, Offer } from "../backend.ts";
import { onFirstUse } from "../common.ts";
import { Plan } from "../limits/plan.ts";
import { Refusals } from "../refusals.ts";
import { checkModels } from "./check-model.ts";
import { checkCli, checkSelfTest } from "./checks.ts";
import { CliModels } from "./models.ts";
import { SelfTests } from "./self-tests.ts";
import { cliConnection, cliSignIn, signInOf } from "./sign-in.ts";

/** The most that CLI 2.1.358 adds to a request's estimate: its notes, its own prompt, and all six built-ins. */
const ADDS = { notes: 120, prompt: 4100, builtins: 5900 };

/** Findings of the self-test. */
const LOSE_THINKING = ["history", "thinking"];

/** Reaches the model through the user's own `claude` program. */
export class CliBackend implements Backend {
  readonly name = "cli";
  readonly runsManagedHooks = true;
  /** A login that pi has stored is left as it is, and holds up no request. */
  readonly login: LoginHooks = {
    login: async () => {
      const how = byHand("auth login", this.#core.settings.cliPlace);
      throw new Error(`With transport "cli", the claude program signs in. Run ${how}.`);
    },
    refreshToken: async (credentials) => credentials,
    getApiKey: () => PLACEHOLDER_API_KEY,
  };
  /** The live check may make three requests. One is kept for the program, which asks again if thinking is refused. */
  readonly liveRequests = 2;
  readonly plan: Plan;
  readonly standing: Plan;
  readonly refusals: Refusals;
  readonly #core: Core;
  readonly #hub: Hub;
  readonly #models: CliModels;
  readonly #selfTests: SelfTests;
  readonly #transport: () => CliTransport<typeof ai>;
  /** Absent until it is first used. */
  #made: CliTransport<typeof ai> | undefined;

  constructor(core: Core, hub: Hub) {
    const { pi, session, settings } = core;
    this.#core = core;
    this.#hub = hub;
    this.#models = new CliModels(settings.places.agentDir);
    this.#selfTests = new SelfTests(core, () => this.#made?.dropSpares());
    this.#transport = onFirstUse(session, (signal) => this.#make(signal));
    this.plan = this.standing = new Plan(core, {
      inspect: (options) => this.#inspect(options),
      isInUse: () => hub.current === this,
      changed: () => hub.emit("limits"),
    });
    this.refusals = new Refusals(settings.places.agentDir, {
      names: () => [this.name, settings.places.env.ANTHROPIC_BASE_URL, this.plan.account.id],
      identify: () => (this.plan.state.account ? undefined : this.plan.ask()),
    });
    settings.onChange(() => hub.current !== this && this.#made?.dropSpares());
    pi.on("model_select", ({ model }) => void (model.provider !== PROVIDER && this.#made?.dropSpares()));
    onAnyDispose(session.signal, (sessionId) => this.#made?.dropSpares(sessionId));
    session.onEnd(() => this.#made?.close());
  }

  readonly stream: Backend["stream"] = (...request) => this.#transport().stream(...request);
  readonly search: Backend["search"] = (...request) => this.#transport().search(...request);

  get prewarm(): Backend["prewarm"] {
    return this.#core.settings.config.cli.prewarm ? (...request) => this.#transport().prewarm(...request) : undefined;
  }

  /** A call beside the conversation gets neither the CLI's prompt nor its tools. */
  overheadTokens(aside: boolean): number {
    if (aside) return ADDS.notes;
    const { systemPrompt, tools } = this.#core.settings.config.cli;
    return ADDS.notes + (systemPrompt === "pi" ? 0 : ADDS.prompt) + (tools === "claude" ? ADDS.builtins : 0);
  }

  /** The program asks for it where a model does not have it by itself. */
  asksForLongWindow(model: Model<string>): boolean {
    // pi gives an id that it does not list the traits of another model.
    const { cliWindow } = modelTraits(model.id.endsWith("[1m]") ? model.id.replace("[1m]", "") : model);
    return cliWindow < 1_000_000 && model.contextWindow > cliWindow;
  }

  get replacesPrompt(): boolean {
    return this.#core.settings.config.cli.systemPrompt === "claude";
  }

  async connection({ model, usage }: { model?: string; usage?: boolean }): Promise<Connection> {
    const asked = await this.plan.ask({ usage });
    return cliConnection(this.#core.settings, asked, this.plan.stops(model), this.refusals.planIsRefused);
  }

  /** With `cli.prewarm`, the spare's handshake tells. */
  async checkSignIn(hasPrompted: boolean): Promise<void> {
    if (!this.prewarm && !hasPrompted && !cannotSaveLogin(this.#core.settings.cliPlace)) await this.#inspect();
  }

  afterLogout(): string {
    const how = byHand("auth logout", this.#core.settings.cliPlace);
    return `The claude program keeps its own. To end that one, run ${how}.`;
  }

  offer(catalog: string[]): Offer {
    return this.#models.offer(catalog, this.#core.settings.claudeFolder.given);
  }

  async ownModel(projectModel: string | undefined): Promise<string | undefined> {
    const { model, account } = await this.#inspect({ projectModel });
    // The default depends on the account.
    const { problem } = cliSignIn(account);
    if (problem) throw new ClaudeError("signed_out", problem);
    return model;
  }

  async checkUp(): Promise<Checkup> {
    const asked = await this.plan.ask({ usage: this.plan.isInUse });
    const checks = checkCli(this.#core.settings, asked, this.refusals.planIsRefused);
    if (asked.type === "failed") return { checks };
    if (this.plan.isInUse) checks.push(...(await checkModels(this.#core, (model) => this.#inspect({ model }))));
    const { account, history, claude_code_version: version } = asked.cli;
    const tested = this.plan.isInUse ? await this.#selfTests.run(version) : undefined;
    if (tested) checks.push(...checkSelfTest(tested));
    const mayDropThinking =
      history === "text" ||
      tested?.outcome !== "finished" ||
      tested.findings.some(({ check }) => LOSE_THINKING.includes(check));
    return { checks, account, signIn: cliSignIn(account), stopProblem: asked.stopProblem, mayDropThinking };
  }

  #make(signal: AbortSignal | undefined): CliTransport<typeof ai> {
    const { config, cwd, places } = this.#core.settings;
    this.#made = createCliTransport({
      ai,
      signal,
      pool: sharedState().pool,
      // Without a signal, nothing would end a spare.
      settings: { ...config.cli, ...(!signal && { prewarm: false }) },
      plan: this.plan.state,
      cwd,
      stateDir: places.agentDir,
      adviceFor: (version) => this.#selfTests.adviceFor(version),
      onEvent: (event) => this.#hear(event),
    });
    return this.#made;
  }

  async #inspect(options?: InspectOptions): Promise<Inspection> {
    const handshake = await this.#transport().inspect(options);
    this.#hear({ type: "handshake", handshake });
    return handshake;
  }

  #hear(event: CliEvent): void {
    const { session, settings, notices, trace } = this.#core;
    if (event.type === "trace") trace(event.step, event.details);
    if (event.type === "notice") notices.notifyOnce(event.message);
    // The last word on the plan can come while the session ends.
    if (event.type === "plan") this.plan.hear(event);
    if (event.type !== "handshake" || !session.ctx) return;
    const { account, models, claude_code_version: version } = event.handshake;
    const { given } = settings.claudeFolder;
    this.plan.signedInAs(account);
    this.#models.learn(models ?? [], given);
    this.#hub.emit("models");
    if (!this.plan.isInUse) return;
    this.#hub.emit("signIn", signInOf(settings, event.handshake).problem);
    this.#selfTests.hear(version);
  }
}
