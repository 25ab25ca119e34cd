import { clockTime, describeReset } from "./describe-reset.ts";
import { type PlanWindow, percent } from "./windows.ts";

const NEAR = 0.8;
const NEVER = Number.POSITIVE_INFINITY;

/** The limits that a plan or a gateway has reported, and which of them the user has been warned of. */
export class Limits {
  readonly #windows = new Map<string, PlanWindow>();
  /** By label, the end of the period that the user has been warned of. */
  readonly #warnedUntil = new Map<string, number>();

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
      .filter(({ resetsAt = NEVER }) => resetsAt > Date.now())
      .sort((a, b) => a.tag.localeCompare(b.tag, "en"));
  }

  /** The spent limit that resets last. */
  spent(): PlanWindow | undefined {
    const spent = this.list().filter(({ used = 0 }) => used >= 1);
    return spent.sort((a, b) => (b.resetsAt ?? 0) - (a.resetsAt ?? 0))[0];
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
      const isOver = resetsAt !== undefined && resetsAt <= Date.now();
      if ((used ?? NEAR) < NEAR || isOver || (this.#warnedUntil.get(label) ?? 0) > Date.now()) return [];
      this.#warnedUntil.set(label, resetsAt ?? NEVER);
      const amount = used === undefined ? "nearly spent" : `at ${percent(used)}`;
      return `${label} limit ${amount}.${resetsAt === undefined ? "" : ` It resets ${describeReset(resetsAt)}.`}`;
    });
  }
}
