import { join } from "node:path";
import {
  AccountStops,
  covers,
  type Inspection,
  type InspectOptions,
  type PlanReport,
  type PlanStop,
} from "@pi-claude/cli-transport";
import { type Account, ClaudeError } from "@pi-claude/wire-protocol";
import type { Core } from "../../session/settings.ts";
import { type SharedPlan, sharedState } from "../../session/shared-state.ts";
import { type Limits, limitsOf, type Standing, withOwner } from "./limits.ts";
import { recordPayment } from "./list-price.ts";
import { tellOfCredits } from "./tell-of-credits.ts";
import { whenFetched } from "./usage-age.ts";
import { listenerFor } from "./watchers.ts";
import { windowsOfEvent, windowsOfUsage } from "./windows.ts";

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
  countdown: string | undefined;
  readonly #core: Core;
  readonly #program: Program;
  /** When the first tool of this turn began. */
  #toolsSince: number | undefined;

  constructor(core: Core, program: Program) {
    this.#core = core;
    this.#program = program;
    // An earlier session of this pi may have heard them.
    core.session.onStart(() => (this.state.latest || this.limits.list().length > 0) && program.changed());
    core.pi.on("tool_execution_start", () => {
      this.#toolsSince ??= Date.now();
    });
    core.pi.on("turn_end", () => this.#afterTools());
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
    return this.#stopsOf(this.state.account);
  }

  get limits(): Limits {
    return limitsOf(this.account.id);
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
    const windows = windowsOfUsage(cli.usage);
    const taken = windows.length > 0 && (await whenFetched(cli.usage, this.#core.settings.claudeFolder.stateFile));
    if (taken) limitsOf(this.#stopsOf(cli.account).id).take(windows, taken);
    this.signedInAs(cli.account);
    try {
      this.account.list();
      return { type: "answered", cli };
    } catch (error) {
      return { type: "answered", cli, stopProblem: ClaudeError.from(error).message };
    }
  }

  /** Takes the account of a handshake. */
  signedInAs(account: Account | undefined): void {
    const { state } = this;
    const before = state.account && this.account.id;
    state.account = account;
    if (before && before !== this.account.id) {
      state.latest = undefined;
      // The new account may be one that sends no reports.
      recordPayment({ at: Date.now(), byPlan: false });
    }
    this.#program.changed();
  }

  /** Takes the CLI's report on a request. The transport has already stored its stop, if it amounts to one. */
  hear(report: PlanReport): void {
    const { info, model, accountId, sentAt, answeredAt, stop, isCovered } = report;
    const windows = windowsOfEvent(info, this.isGateway);
    const [limits, taken] = [limitsOf(accountId), { from: sentAt, to: answeredAt }];
    const paidStop = stop?.reason === "spent" ? undefined : stop;
    const isRejected = info.status === "rejected";
    if (isRejected || paidStop) limits.take(windows, taken, model);
    else limits.takeServed(windows, taken, model);
    if (paidStop || !isRejected) recordPayment({ at: answeredAt, byPlan: isCovered });
    if (paidStop) tellOfCredits(this.#core, this.state, { ...report, stop: paidStop });
    // A spent limit has its own message.
    const warnings = isRejected || limits.spent(model) ? [] : limits.warnings(windows);
    for (const warning of warnings) listenerFor(this.#core).notify(withOwner(this, warning));
    this.#program.changed();
  }

  lift(): void {
    this.account.lift();
    this.limits.forget();
    this.state.toldOfCredits = undefined;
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

  #stopsOf(account: Account | undefined): AccountStops {
    return new AccountStops(this.state, account, this.#core.settings.claudeFolder.given);
  }

  /** A subagent may be a pi of its own, whose notices nobody sees. Its stop is on disk. */
  #afterTools(): void {
    const began = this.#toolsSince;
    this.#toolsSince = undefined;
    if (began === undefined || !this.#core.session.selected) return;
    for (const stop of this.stops().filter(({ reason, since }) => reason !== "spent" && since >= began)) {
      const reply = { stop, accountId: this.account.id, sentAt: stop.since, callsTool: false, isOfOtherPi: true };
      tellOfCredits(this.#core, this.state, reply);
      this.#program.changed();
    }
  }
}
