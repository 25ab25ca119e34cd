import { join } from "node:path";
import { AccountStops, covers, type Inspection, type InspectOptions, type PlanStop } from "@pi-claude/cli-transport";
import { type Account, ClaudeError, type RateLimitInfo } from "@pi-claude/wire-protocol";
import type { Core } from "../../session/settings.ts";
import { type SharedPlan, sharedState } from "../../session/shared-state.ts";
import { creditsNotice } from "./describe-stop.ts";
import { Limits, OncePerPeriod, type Standing, withOwner } from "./limits.ts";
import { type PlanWindow, windowsOfEvent, windowsOfUsage } from "./windows.ts";

/** What a plan needs of its backend. */
interface Program {
  inspect(options: InspectOptions): Promise<Inspection>;
  isInUse(): boolean;
  /** Called when the footer may have something else to say. */
  changed(): void;
}

export type Asked =
  /** `stopProblem` says why the account's stops cannot be read. */
  { type: "answered"; cli: Inspection; stopProblem?: string } | { type: "failed"; error: ClaudeError };

/** What the `claude` program has said of the account's limits, and the stops that follow. It warns the user. */
export class Plan implements Standing {
  limits = new Limits();
  countdown: string | undefined;
  readonly #core: Core;
  readonly #program: Program;
  #toldOfCredits = new OncePerPeriod();

  constructor(core: Core, program: Program) {
    this.#core = core;
    this.#program = program;
    core.session.onStart(() => {
      // An earlier session of this pi may have heard it.
      const { latest } = this.state;
      if (!latest) return;
      this.limits.take(windowsOfEvent(latest, this.isGateway));
      program.changed();
    });
  }

  /** What every session of this pi knows of the plan, for the account folder in use. Stops are also kept on disk. */
  get state(): SharedPlan {
    const { config, places } = this.#core.settings;
    const { plans } = sharedState();
    const plan = plans.get(config.cli.configDir) ?? {};
    plans.set(config.cli.configDir, plan);
    return Object.assign(plan, { folder: join(places.agentDir, "claude-plans") });
  }

  get isInUse(): boolean {
    return this.#program.isInUse();
  }

  get isGateway(): boolean {
    return this.state.account?.apiProvider === "gateway";
  }

  /** The stops of the account that the CLI named last. */
  get account(): AccountStops {
    return new AccountStops(this.state, this.state.account, this.#core.settings.claudeFolder.given);
  }

  /** A damaged stop is left to the next request. */
  stops(model?: string): PlanStop[] {
    if (!this.isInUse) return [];
    try {
      return this.account.list().filter((stop) => model === undefined || covers(stop, model));
    } catch {
      return [];
    }
  }

  /** When the plan pays for `model` again. Nothing, if no reset is known that would make it so. */
  resetFor(model: string): number | undefined {
    return this.#neverResets(model) ? undefined : this.stops(model)[0]?.until;
  }

  /** Whether the latest refusal was for a limit that has reset since. */
  resetHasPassed(model: string): boolean {
    const { status, rateLimitType, resetsAt } = this.state.latest ?? {};
    const isPast = resetsAt !== undefined && resetsAt * 1000 <= Date.now();
    return status === "rejected" && rateLimitType !== "overage" && isPast && !this.#neverResets(model);
  }

  /** A handshake with a fresh process, since the user may have signed in after the last. It asks the model nothing. */
  async ask(options: InspectOptions = {}): Promise<Asked> {
    const cli = await this.#program.inspect(options).catch(ClaudeError.from);
    if (cli instanceof ClaudeError) return { type: "failed", error: cli };
    this.signedInAs(cli.account, windowsOfUsage(cli.usage));
    try {
      this.account.list();
      return { type: "answered", cli };
    } catch (error) {
      return { type: "answered", cli, stopProblem: ClaudeError.from(error).message };
    }
  }

  /** Takes the account of a handshake, and its limits if they were asked for. */
  signedInAs(account: Account | undefined, windows: PlanWindow[] = []): void {
    const { state } = this;
    const before = state.account && this.account.id;
    state.account = account;
    if (before && before !== this.account.id) {
      state.latest = undefined;
      this.limits = new Limits();
      this.#toldOfCredits = new OncePerPeriod();
    }
    this.limits.take(windows);
    this.#program.changed();
  }

  /** Takes the CLI's report on a request. The transport has already turned it into a stop, if it amounts to one. */
  hear(info: RateLimitInfo): void {
    const windows = windowsOfEvent(info, this.isGateway);
    // A limit that is still spent is in this report.
    this.limits.forgetSpent();
    this.limits.take(windows);
    if (info.isUsingOverage || info.overageInUse) this.#tellOfCredits();
    // A refused request has its own message.
    const warnings = info.status === "rejected" ? [] : this.limits.warnings(windows);
    for (const warning of warnings) this.#core.notices.notify(withOwner(this, warning));
    this.#program.changed();
  }

  lift(): void {
    this.account.lift();
    this.limits.forgetSpent();
    this.#toldOfCredits = new OncePerPeriod();
    this.#program.changed();
  }

  showCountdown(text: string | undefined): void {
    this.countdown = text;
    this.#program.changed();
  }

  /** A model that the plan does not include would cost credits after any reset. */
  #neverResets(model: string): boolean {
    return this.stops(model).some(({ reason }) => reason === "not_included");
  }

  #tellOfCredits(): void {
    const { notices, settings } = this.#core;
    const paid = this.stops().filter(({ reason }) => reason !== "spent");
    const [stop] = paid.sort((a, b) => b.since - a.since);
    if (stop && this.#toldOfCredits.isFirst(`${stop.reason} ${stop.model}`, stop.until))
      notices.notify(creditsNotice(stop, settings.config.cli.allowUsageCredits));
  }
}
