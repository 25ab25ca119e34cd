import { covers, type PlanStop } from "@pi-claude/cli-transport";
import { sharedState } from "../../session/shared-state.ts";
import { clockTime, describeReset, percent } from "../../words.ts";
import { type Figure, isAfter, isAhead, NEAR, replaces, type Span } from "./figure.ts";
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

/** A figure that falls this far below `NEAR`, as on a larger plan, is warned of again when it rises. */
const FALL = 0.1;

/** The figures of one account or gateway, which every session of this pi shares. */
export function limitsOf(owner: string): Limits {
  const shared = sharedState();
  shared.limits ??= new Map();
  if (!shared.limits.has(owner)) shared.limits.set(owner, new Limits());
  return shared.limits.get(owner) as Limits;
}

/** The newest figure for each limit of a plan or a gateway, and which of them the user has been warned of. */
export class Limits {
  readonly #figures = new Map<string, Figure>();
  /** By label, the end of the period in which it was warned of. */
  readonly #warned = new Map<string, number | undefined>();
  /** By model, its latest request that was served. No limit on that model was spent then. */
  readonly #served = new Map<string, Span>();
  /** What was taken before this no longer counts. */
  #voided: Span | undefined;

  /** Keeps those of the figures that are newer than the ones held. */
  take(windows: PlanWindow[], taken: Span, model?: string): void {
    if (this.#voided && isAfter(this.#voided, taken)) return;
    for (const window of windows) {
      const [figure, held] = [{ ...window, taken, model }, this.#figures.get(window.label)];
      if (this.#isDisproved(figure) || (held && !replaces(figure, held))) continue;
      this.#figures.set(figure.label, figure);
      if ((figure.used ?? NEAR) < NEAR - FALL) this.#warned.delete(figure.label);
    }
  }

  /** Takes a list that names every limit there is. */
  replace(windows: PlanWindow[], taken: Span): void {
    for (const [label, held] of this.#figures) if (isAfter(taken, held.taken)) this.#figures.delete(label);
    this.take(windows, taken);
  }

  /** Takes the figures that came with a reply which the plan served. */
  takeServed(windows: PlanWindow[], taken: Span, model: string): void {
    const before = this.#served.get(model);
    if (!before || !isAfter(before, taken)) this.#served.set(model, taken);
    for (const [label, held] of this.#figures) if (this.#isDisproved(held)) this.#figures.delete(label);
    this.take(windows, taken, model);
  }

  /** After a change of plan, no figure from before it holds. */
  forget(): void {
    this.#figures.clear();
    this.#warned.clear();
    this.#voided = { from: Date.now(), to: Date.now() };
  }

  /** Without those that have reset since. */
  list(): Figure[] {
    return [...this.#figures.values()]
      .filter(({ resetsAt }) => isAhead(resetsAt))
      .sort((a, b) => a.tag.localeCompare(b.tag, "en"));
  }

  /** Of all limits, or of those on one model. */
  spent(model?: string): PlanWindow | undefined {
    return lastSpent(this.list().filter((figure) => model === undefined || isOn(figure, model)));
  }

  /** "5h 31% · 7d 20%", or "5h spent until 9:30 PM". A minor limit is named only when it is nearly spent. */
  summary(model?: string): string | undefined {
    const spent = this.spent(model);
    if (spent) return describeSpent(spent);
    const shown = this.list().filter(({ isMain, used = NEAR }) => isMain || used >= NEAR);
    const parts = shown.map(({ tag, used }) => `${tag} ${used === undefined ? "nearly spent" : percent(used)}`);
    return parts.join(" · ") || undefined;
  }

  /** A warning for each of these limits that is nearly spent by its newest figure, once in its period. */
  warnings(windows: PlanWindow[]): string[] {
    const named = this.list().filter(({ label }) => windows.some((window) => window.label === label));
    return named.flatMap(({ label, used, resetsAt }) => {
      if ((used ?? NEAR) < NEAR || (this.#warned.has(label) && isAhead(this.#warned.get(label)))) return [];
      this.#warned.set(label, resetsAt);
      const amount = used === undefined ? "nearly spent" : `at ${percent(used)}`;
      return `${label} limit ${amount}.${resetsAt === undefined ? "" : ` It resets ${describeReset(resetsAt)}.`}`;
    });
  }

  /** Whether it says that a limit is spent, or nearly so without a figure, and a later request got through that limit. */
  #isDisproved(figure: Figure): boolean {
    if ((figure.used ?? 1) < 1) return false;
    const isLater = (span: Span): boolean => span !== figure.taken && isAfter(span, figure.taken);
    return [...this.#served].some(([model, span]) => isOn(figure, model) && isLater(span));
  }
}

/** Of these limits, the spent one that resets last. */
export function lastSpent(windows: PlanWindow[]): PlanWindow | undefined {
  return windows.filter(({ used = 0 }) => used >= 1).sort((a, b) => (b.resetsAt ?? 0) - (a.resetsAt ?? 0))[0];
}

export function describeSpent({ tag, resetsAt }: PlanWindow): string {
  return `${tag} spent${resetsAt ? ` until ${clockTime(resetsAt)}` : ""}`;
}

/** A limit on some models does not always have their name, so the model of its request counts too. */
function isOn({ family, model: askedOf }: Figure, model: string): boolean {
  return !family || covers({ model: family }, model) || askedOf === model;
}
