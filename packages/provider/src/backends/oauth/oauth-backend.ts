import { createOAuthTransport, type OAuthEvent, type OAuthTransport, retentionOf } from "@pi-claude/oauth-transport";
import { loginToApiKey } from "@pi-claude/oauth-transport/api-key";
import { hasFailed } from "@pi-claude/pi-stream";
import { PROVIDER } from "../../host/host.ts";
import { ai } from "../../host/pi-ai.ts";
import { storedLogin } from "../../host/stored-login.ts";
import { AFTER_START_MS } from "../../session/session.ts";
import type { Core } from "../../session/settings.ts";
import { sharedState } from "../../session/shared-state.ts";
import type { Backend, Checkup, Connection, Hub, LoginHooks, Offer } from "../backend.ts";
import { onFirstUse, serverRows } from "../common.ts";
import { limitsOf, type Standing, withOwner } from "../limits/limits.ts";
import { recordPayment } from "../limits/list-price.ts";
import { listenerFor } from "../limits/watchers.ts";
import { windowsOfSpend } from "../limits/windows.ts";
import { Refusals } from "../refusals.ts";
import { checkOauth, oauthSignIn } from "./checks.ts";
import { GatewayModels } from "./models.ts";

/** Reaches the model directly, or through a gateway, with a bearer token. */
export class OAuthBackend implements Backend {
  readonly name = "oauth";
  readonly replacesPrompt = false;
  readonly runsManagedHooks = false;
  readonly liveRequests = 3;
  readonly refusals: Refusals;
  readonly #core: Core;
  readonly #hub: Hub;
  readonly #models: GatewayModels;
  readonly #transport: () => OAuthTransport<typeof ai>;
  #hasListed = false;
  #refreshing: Promise<unknown> | undefined;

  constructor(core: Core, hub: Hub) {
    const { pi, session, settings } = core;
    this.#core = core;
    this.#hub = hub;
    this.#models = new GatewayModels(settings.places.agentDir);
    this.refusals = new Refusals(settings.places.agentDir, {
      names: () => [this.name, this.#gateway, this.#transport().tokenSource().label],
    });
    this.#transport = onFirstUse(session, (signal) =>
      createOAuthTransport({
        ai,
        settings: settings.config.oauth,
        env: settings.places.env,
        storedLogin: () => storedLogin(session.ctx),
        sharedTokens: sharedState().tokens,
        signal,
        onEvent: (event) => this.#hear(event),
      }),
    );
    const listModels = (): Promise<void> => this.#listModels();
    settings.onChange(() => session.later(listModels, AFTER_START_MS));
    pi.on("model_select", () => void session.later(listModels));
    pi.on("agent_end", () => void session.later(listModels));
    pi.on("turn_end", ({ message }) => {
      const isOurs = hub.current === this && message.role === "assistant" && message.provider === PROVIDER;
      if (isOurs && !hasFailed(message)) this.#models.learnAnswered(this.#gateway, message.model);
    });
    // pi could otherwise exit in the middle of a refresh, whose answer is the only copy of a rotated token.
    session.beforeShutdown(() => this.#refreshing);
  }

  readonly stream: Backend["stream"] = (...request) => this.#transport().stream(...request);
  readonly search: Backend["search"] = (...request) => this.#transport().search(...request);

  get warmsAt(): string {
    return this.#transport().baseUrl;
  }

  get standing(): Standing {
    return { limits: limitsOf(`gateway ${this.#gateway}`), isGateway: true, stops: () => [] };
  }

  overheadTokens(): number {
    return 0;
  }

  asksForLongWindow(): boolean {
    return false;
  }

  readonly login: LoginHooks = {
    login: async (callbacks) => {
      const credentials = await this.#transport().oauth.login(callbacks);
      // pi has no event for a login, and has not stored this one yet.
      this.#hasListed = false;
      this.#core.session.later(() => this.#listModels(loginToApiKey(credentials)));
      return credentials;
    },
    refreshToken: (credentials) => this.#transport().oauth.refreshToken(credentials),
    getApiKey: loginToApiKey,
  };

  async connection(): Promise<Connection> {
    const { baseUrl, tokenSource } = this.#transport();
    const { method, payer, problem } = oauthSignIn(tokenSource());
    return {
      rows: [["Transport", "oauth, a direct bearer connection"], ...serverRows(baseUrl), ["Sign-in", method]],
      payer,
      problem,
    };
  }

  async checkSignIn(): Promise<void> {
    const { type, problem } = this.#transport().tokenSource();
    this.#hub.emit("signIn", type === "none" ? problem : undefined);
  }

  afterLogout(): string {
    const { type, label } = this.#transport().tokenSource();
    return type === "none" ? "Requests have no token now. Run /login for one." : `Requests now use ${label}.`;
  }

  offer(catalog: string[]): Offer {
    const { config, places } = this.#core.settings;
    const retention = retentionOf(config.oauth.cacheRetention, places.env);
    return {
      ...this.#models.offer(catalog, this.#gateway, config.models),
      ...(retention !== "none" && { cacheRetention: retention }),
    };
  }

  checkUp(): Promise<Checkup> {
    return checkOauth(this.#core.settings, this.#transport(), this.#hub.current === this);
  }

  get #gateway(): string | undefined {
    const { config, places } = this.#core.settings;
    return config.oauth.baseUrl ?? places.env.ANTHROPIC_BASE_URL;
  }

  /** Asks the gateway for its models, once. If this fails, it is tried again after the next run. */
  async #listModels(newKey?: string): Promise<void> {
    const { session, settings } = this.#core;
    const { ctx, selected } = session;
    // It can run a token command or renew a login, which a user of another provider has not asked for.
    if (this.#hasListed || !ctx?.model || !selected || this.#hub.current !== this || settings.loaded.blocked) return;
    this.#hasListed = true;
    try {
      const resolving = ctx.modelRegistry.getApiKeyAndHeaders(ctx.model);
      this.#refreshing = resolving;
      const auth = await resolving;
      if (!auth.ok && !newKey) throw new Error(auth.error);
      const [apiKey, headers] = auth.ok ? [newKey ?? auth.apiKey, auth.headers] : [newKey];
      this.#models.learn(this.#gateway, (await this.#transport().listModels({ apiKey, headers })) ?? []);
    } catch {
      this.#hasListed = false;
      return;
    }
    if (!session.ctx) return;
    this.#hub.emit("models");
    this.#warnIfUnlisted();
  }

  #warnIfUnlisted(): void {
    const { session, settings, notices } = this.#core;
    const warning =
      session.selected && this.#models.warningFor(session.selected, this.#gateway, settings.config.models);
    if (warning) notices.notifyOnce(warning);
  }

  #hear(event: OAuthEvent): void {
    const { session, notices } = this.#core;
    if (event.type === "notice") notices.notifyOnce(event.message);
    if (event.type !== "spend" || !session.ctx) return;
    const { limits } = this.standing;
    const windows = windowsOfSpend(event.limits);
    limits.replace(windows, { from: event.sentAt, to: Date.now() });
    recordPayment({ at: Date.now(), byPlan: false });
    // A refused request has its own message.
    for (const warning of limits.warnings(windows.filter(({ used = 0 }) => used < 1)))
      listenerFor(this.#core).notify(withOwner(this.standing, warning));
    this.#hub.emit("limits");
  }
}
