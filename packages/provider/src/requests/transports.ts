import type { CliEvent, CliTransport, Inspection, InspectOptions } from "@pi-claude/cli-transport";
import type { OAuthEvent, OAuthTransport } from "@pi-claude/oauth-transport";
import { onAnyDispose } from "../host/on-dispose.ts";
import { ai } from "../host/pi-ai.ts";
import { storedLogin } from "../host/stored-login.ts";
import { type Load, lazy } from "../load.ts";
import { planState } from "../plan/plan-state.ts";
import type { Trace } from "../session/debug-log.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import { sharedState } from "../session/shared-state.ts";

interface Needs {
  session: Session;
  settings: Settings;
  notices: Notices;
  trace: Trace;
  load: Load;
}

type Made = Pick<Transports, "cli" | "oauth">;

/** The two transports of a session. Each is loaded and made when it is first needed. */
export class Transports {
  readonly #needs: Needs;
  readonly #cliListeners: ((event: CliEvent) => void)[] = [];
  readonly #oauthListeners: ((event: OAuthEvent) => void)[] = [];
  #made: Made;
  #cli: CliTransport<typeof ai> | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
    const { session, settings } = needs;
    settings.onChange(() => settings.transport === "oauth" && this.dropSpares());
    onAnyDispose(session.signal, (sessionId) => this.#cli?.dropSpares(sessionId));
    this.#made = this.#make(session.signal);
    session.onEnd(() => {
      // A program can go on using the provider of a session that has ended. It then gets no spare.
      this.#made = this.#make();
      return this.#cli?.close();
    });
  }

  cli(): Promise<CliTransport<typeof ai>> {
    return this.#made.cli();
  }

  oauth(): Promise<OAuthTransport<typeof ai>> {
    return this.#made.oauth();
  }

  /** Hears what the `cli` transport reports, until the session ends. */
  onCliEvent(listener: (event: CliEvent) => void): void {
    this.#cliListeners.push(listener);
  }

  onOauthEvent(listener: (event: OAuthEvent) => void): void {
    this.#oauthListeners.push(listener);
  }

  /** The CLI's version, account and models, from a fresh process. It asks the model nothing. */
  async inspect(options?: InspectOptions): Promise<Inspection> {
    const handshake = await (await this.cli()).inspect(options);
    this.#report({ type: "handshake", handshake });
    return handshake;
  }

  dropSpares(): void {
    this.#cli?.dropSpares();
  }

  #make(signal?: AbortSignal): Made {
    return { cli: lazy(() => this.#makeCli(signal)), oauth: lazy(() => this.#makeOauth(signal)) };
  }

  async #makeCli(signal: AbortSignal | undefined): Promise<CliTransport<typeof ai>> {
    const { settings, load } = this.#needs;
    const { createCliTransport } = await load(() => import("@pi-claude/cli-transport"));
    this.#cli = createCliTransport({
      ai,
      signal,
      pool: sharedState().pool,
      settings: { ...settings.config.cli, ...(!signal && { prewarm: false }) },
      plan: planState(settings),
      cwd: settings.cwd,
      stateDir: settings.places.agentDir,
      onEvent: (event) => this.#report(event),
    });
    return this.#cli;
  }

  async #makeOauth(signal: AbortSignal | undefined): Promise<OAuthTransport<typeof ai>> {
    const { session, settings, notices, load } = this.#needs;
    const { createOAuthTransport } = await load(() => import("@pi-claude/oauth-transport"));
    return createOAuthTransport({
      ai,
      settings: settings.config.oauth,
      env: settings.places.env,
      storedLogin: () => storedLogin(session.ctx),
      sharedTokens: sharedState().tokens,
      signal,
      onEvent: (event) => {
        if (event.type === "notice") notices.notifyOnce(event.message);
        if (session.ctx) for (const listener of this.#oauthListeners) listener(event);
      },
    });
  }

  #report(event: CliEvent): void {
    const { session, notices, trace } = this.#needs;
    if (event.type === "trace") trace(event.step, event.details);
    if (event.type === "notice") notices.notifyOnce(event.message);
    // The last word on the plan can come while the session ends.
    if (session.ctx || event.type === "plan") for (const listener of this.#cliListeners) listener(event);
  }
}
