import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Account, RateLimitInfo } from "@pi-claude/wire-protocol";
import type { PlanStop } from "./stop.ts";
import { digest, readStops, removeStop, writeStop } from "./stop-files.ts";

/** What is known of the plan. Transports that share one object, or one `folder`, all stop when credits begin to pay. */
export interface PlanState {
  /** The CLI's latest report. */
  latest?: RateLimitInfo;
  /** Where stops are kept, so that they hold for other processes and later runs. */
  folder?: string;
  /** By account, the stops that are not on disk: there is no `folder`, or it cannot be written. */
  unsaved?: Record<string, PlanStop[]>;
}

/**
 * The stops of one account.
 * @internal
 */
export class AccountStops {
  /** The same for the same account. Neither the email address nor the organisation can be read from it. */
  readonly id: string;
  readonly #plan: PlanState;
  readonly #folder: string | undefined;

  /** `account` is from the CLI's handshake. One without an email address is told apart by its `configDir`. */
  constructor(plan: PlanState, account: Account = {}, configDir?: string) {
    const { email, organization, tokenSource, apiKeySource = "none", apiProvider = "firstParty" } = account;
    const who = email ? [email.toLowerCase(), organization] : [tokenSource, configDir];
    this.id = digest(...who, apiKeySource, apiProvider);
    this.#plan = plan;
    this.#folder = plan.folder && join(plan.folder, this.id);
  }

  /** The stops in force, the longest first. Throws a `ClaudeError` if a stop's file is damaged. */
  list(): PlanStop[] {
    const end = ({ until }: PlanStop): number => until ?? Number.MAX_SAFE_INTEGER;
    return [...(this.#folder ? readStops(this.#folder) : []), ...this.#unsaved]
      .filter((stop) => end(stop) > Date.now())
      .sort((a, b) => end(b) - end(a));
  }

  /** Throws if the stop cannot be written. It then still holds in this process. */
  add(stop: PlanStop): void {
    this.#unsaved = [...this.#unsavedBesides(stop), stop];
    if (!this.#folder) return;
    writeStop(this.#folder, stop);
    this.#unsaved = this.#unsavedBesides(stop);
  }

  remove(stop: PlanStop): void {
    this.#unsaved = this.#unsavedBesides(stop);
    if (this.#folder) removeStop(this.#folder, stop);
  }

  /** Lifts every stop, as after a change of plan. The next reply shows who pays. */
  lift(): void {
    this.#unsaved = [];
    this.#plan.latest = undefined;
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  get #unsaved(): PlanStop[] {
    return this.#plan.unsaved?.[this.id] ?? [];
  }

  set #unsaved(stops: PlanStop[]) {
    this.#plan.unsaved = { ...this.#plan.unsaved, [this.id]: stops };
  }

  #unsavedBesides({ reason, model }: PlanStop): PlanStop[] {
    return this.#unsaved.filter((other) => other.reason !== reason || other.model !== model);
  }
}
