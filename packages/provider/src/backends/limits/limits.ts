import type { PlanStop } from "@pi-claude/cli-transport";
import { clockTime, describeReset, percent } from "../../words.ts";
import type { PlanWindow } from "./windows.ts";

/** Where an account stands against its limits. */
export interface Standing {
  readonly limits: Limits;
  /** The limits are a gateway's, and not a plan's. */
  readonly isGateway: boolean;
  /** The stops in force, the longest first: all, or those for one model. */
  stops(model?: string): PlanStop[];
  /** Takes the footer's place while a turn waits for the reset. */
  readonly countdown?: string;
}

/** A text about the limits, with whose they are in front. */
export function withOwner({ isGateway }: Standing, text: string): string {
  return `${isGateway ? "Claude gateway" : "Claude plan"}: ${text}`;
}

const NEAR = 0.8;

/** The limits that a plan or a gateway has reported, and which of them the user has been warned of. */
export class Limits {
  readonly #windows = new Map<string, PlanWindow>();
  readonly #warned = new OncePerPeriod();

  replace(windows: PlanWindow[]): void {
    this.#windows.clear();
    this.take(windows);
  }

  take(windows: PlanWindow[]): void {
    for (const window of windows) this.#windows.set(window.label, window);
  }

  forgetSpent(): void {
    for (const [label, { used = 1 }] of this.#windows) if (used >= 1) this.#windows.delete(label);
  }

  /** Without those that have reset since. */
  list(): PlanWindow[] {
    return [...this.#windows.values()]
      .filter(({ resetsAt }) => isAhead(resetsAt))
      .sort((a, b) => a.tag.localeCompare(b.tag, "en"));
  }

  spent(): PlanWindow | undefined {
    return lastSpent(this.list());
  }

  /** "5h 31% · 7d 20%", or "5h spent until 9:30 PM". A minor limit is named only when it is nearly spent. */
  summary(): string | undefined {
    const spent = this.spent();
    if (spent) return `${spent.tag} spent${spent.resetsAt ? ` until ${clockTime(spent.resetsAt)}` : ""}`;
    const shown = this.list().filter(({ isMain, used = NEAR }) => isMain || used >= NEAR);
    const parts = shown.map(({ tag, used }) => `${tag} ${used === undefined ? "nearly spent" : percent(used)}`);
    return parts.join(" · ") || undefined;
  }

  /** A warning for each of these limits that is nearly spent, once in its period. */
  warnings(windows: PlanWindow[]): string[] {
    return windows.flatMap(({ label, used, resetsAt }) => {
      if ((used ?? NEAR) < NEAR || !isAhead(resetsAt) || !this.#warned.isFirst(label, resetsAt)) return [];
      const amount = used === undefined ? "nearly spent" : `at ${percent(used)}`;
      return `${label} limit ${amount}.${resetsAt === undefined ? "" : ` It resets ${describeReset(resetsAt)}.`}`;
    });
  }
}

/** Of these limits, the spent one that resets last. */
export function lastSpent(windows: PlanWindow[]): PlanWindow | undefined {
  return windows.filter(({ used = 0 }) => used >= 1).sort((a, b) => (b.resetsAt ?? 0) - (a.resetsAt ?? 0))[0];
}

/** Keeps the user from being told the same thing twice before a limit resets. */
export class OncePerPeriod {
  readonly #ends = new Map<string, number | undefined>();

  /** Whether `subject` is new, or its earlier period is over. If so, a period begins that lasts until `end`. */
  isFirst(subject: string, end: number | undefined): boolean {
    if (this.#ends.has(subject) && isAhead(this.#ends.get(subject))) return false;
    this.#ends.set(subject, end);
    return true;
  }
}

/** A period with no known end goes on. */
function isAhead(end: number | undefined): boolean {
  return end === undefined || end > Date.now();
}
