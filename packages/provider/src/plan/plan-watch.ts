import { AccountStops, covers, type PlanStop } from "@pi-claude/cli-transport";
import type { SpendLimit } from "@pi-claude/oauth-transport";
import type { Account, RateLimitInfo } from "@pi-claude/wire-protocol";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import type { Settings } from "../session/settings.ts";
import { creditsNotice, describeStop } from "./describe-stop.ts";
import { createFooter } from "./footer.ts";
import { Limits } from "./limits.ts";
import { planState } from "./plan-state.ts";
import { type PlanWindow, windowsOfEvent, windowsOfSpend } from "./windows.ts";

const NEVER = Number.POSITIVE_INFINITY;

interface Needs {
  session: Pick<Session, "ctx" | "selected" | "later">;
  settings: Pick<Settings, "config" | "places" | "transport">;
  notices: Pick<Notices, "notify">;
}

/** What the transports have said of a plan's limits or a gateway's. Keeps the footer current, and warns. */
export class PlanWatch {
  readonly draw: () => void;
  /** Takes the footer's place while a turn waits for the reset. */
  countdown: string | undefined;
  readonly #needs: Needs;
  readonly #limits = { cli: new Limits(), oauth: new Limits() };
  /** By reason and model, the end of the stop that the user has been told of. */
  readonly #toldUntil = new Map<string, number>();

  constructor(needs: Needs) {
    this.#needs = needs;
    this.draw = createFooter(needs.session, () => this.#footer());
    // An earlier session of this pi may have heard it.
    const { latest } = planState(needs.settings);
    if (latest) this.#limits.cli.take(windowsOfEvent(latest, this.isGateway));
  }

  /** Those of the transport in use. */
  get limits(): Limits {
    return this.#limits[this.#needs.settings.transport];
  }

  get isGateway(): boolean {
    const { settings } = this.#needs;
    return settings.transport === "oauth" || planState(settings).account?.apiProvider === "gateway";
  }

  /** The stops of the account that the CLI named last. */
  get account(): AccountStops {
    const { settings } = this.#needs;
    const plan = planState(settings);
    return new AccountStops(plan, plan.account, settings.config.cli.configDir ?? settings.places.env.CLAUDE_CONFIG_DIR);
  }

  /** The stops in force, the longest first: all, or those for one model. A damaged one is left to the next request. */
  stops(model?: string): PlanStop[] {
    if (this.#needs.settings.transport !== "cli") return [];
    try {
      return this.account.list().filter((stop) => model === undefined || covers(stop, model));
    } catch {
      return [];
    }
  }

  /** Takes the account of a handshake, and its limits if they were asked for. */
  signedInAs(account: Account | undefined, windows: PlanWindow[] = []): void {
    const plan = planState(this.#needs.settings);
    const before = plan.account && this.account.id;
    plan.account = account;
    if (before && before !== this.account.id) {
      plan.latest = undefined;
      this.#limits.cli = new Limits();
      this.#toldUntil.clear();
    }
    this.#limits.cli.take(windows);
    this.draw();
  }

  /** Takes the CLI's report on a request. The transport has already turned it into a stop, if it amounts to one. */
  hear(info: RateLimitInfo): void {
    const windows = windowsOfEvent(info, this.isGateway);
    // A limit that is still spent is in this report.
    this.#limits.cli.forgetSpent();
    this.#limits.cli.take(windows);
    if (info.isUsingOverage || info.overageInUse) this.#tellOfCredits();
    // A refused request has its own message.
    if (info.status !== "rejected") this.#warn(this.#limits.cli.warnings(windows));
    this.draw();
  }

  /** Takes the spend limits that a gateway sent with a response on `oauth`. */
  hearSpend(limits: SpendLimit[]): void {
    const windows = windowsOfSpend(limits);
    this.#limits.oauth.replace(windows);
    this.#warn(this.#limits.oauth.warnings(windows.filter(({ used = 0 }) => used < 1)));
    this.draw();
  }

  lift(): void {
    this.account.lift();
    this.#limits.cli.forgetSpent();
    this.#toldUntil.clear();
    this.draw();
  }

  get #name(): string {
    return this.isGateway ? "Claude gateway" : "Claude plan";
  }

  #footer(): { text: string | undefined; until: number } {
    const { session, settings } = this.#needs;
    const stops = this.stops(session.ctx?.model?.id);
    // For a refusal, the limit's own name says more than the stop does.
    const stop = stops.find(({ reason }) => reason !== "spent") ?? (this.limits.spent() ? undefined : stops[0]);
    const text =
      this.countdown ?? (stop ? describeStop(stop, settings.config.cli.allowUsageCredits) : this.limits.summary());
    const until = Math.min(stop?.until ?? NEVER, ...this.limits.list().map(({ resetsAt = NEVER }) => resetsAt));
    return { text: text && `${this.#name}: ${text}`, until };
  }

  #warn(warnings: string[]): void {
    for (const warning of warnings) this.#needs.notices.notify(`${this.#name}: ${warning}`);
  }

  #tellOfCredits(): void {
    const { notices, settings } = this.#needs;
    const paid = this.stops().filter(({ reason }) => reason !== "spent");
    const [stop] = paid.sort((a, b) => b.since - a.since);
    const key = `${stop?.reason} ${stop?.model}`;
    if (!stop || (this.#toldUntil.get(key) ?? 0) > Date.now()) return;
    this.#toldUntil.set(key, stop.until ?? NEVER);
    notices.notify(creditsNotice(stop, settings.config.cli.allowUsageCredits));
  }
}
