import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Account, ClaudeError, type RateLimitInfo } from "@pi-claude/wire-protocol";
import type { PlanStop } from "../events.ts";
import { shortage } from "../launch/process-errors.ts";

/** What is known of the plan. Transports that share one object, or one `folder`, all stop when credits begin to pay. */
export interface PlanState {
  /** The CLI's latest report. One on an earlier request that ends late does not replace it. */
  latest?: RateLimitInfo;
  /** When the request of that report was sent, in epoch milliseconds. */
  latestSentAt?: number;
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

const VERSION = 1;
const REASONS: readonly unknown[] = ["spent", "credits", "not_included"];

/** The stops in one account's folder. Throws for a file that it cannot understand, since that may be a stop too. */
function readStops(folder: string): PlanStop[] {
  return filesIn(folder).flatMap((path) => {
    try {
      return parse(readFileSync(path, "utf8"));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Another pi has just lifted it.
      if (code === "ENOENT") return [];
      if (code) throw unreadable(path, code);
      throw new ClaudeError(
        "config",
        `Cannot tell whether usage credits would pay: ${path} is damaged, or is from a newer pi-claude. ` +
          'Run "/claude lift" to remove it.',
      );
    }
  });
}

/** Each stop has a file of its own, which appears whole. So two pis can write at once without a lock. */
function writeStop(folder: string, stop: PlanStop): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = join(folder, `${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, `${JSON.stringify({ version: VERSION, ...stop })}\n`, { mode: 0o600 });
    renameSync(draft, pathOf(folder, stop));
  } finally {
    rmSync(draft, { force: true });
  }
}

function removeStop(folder: string, stop: PlanStop): void {
  rmSync(pathOf(folder, stop), { force: true });
}

/** A name that is safe in a path, and from which the parts cannot be read. */
function digest(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}

function pathOf(folder: string, { reason, model }: PlanStop): string {
  return join(folder, `${reason}-${model === undefined ? "all" : digest(model)}.json`);
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/^[^.].*\.json$/.test(name) ? join(folder, name) : []));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    // No stop could be written to a folder that is missing or closed to us.
    if (["ENOENT", "ENOTDIR", "EACCES"].includes(code)) return [];
    throw unreadable(folder, code);
  }
}

function unreadable(path: string, code: string): ClaudeError {
  const message = `Cannot tell whether usage credits would pay: ${path} cannot be read (${code}).`;
  return shortage(code) ?? new ClaudeError("config", message);
}

function parse(text: string): PlanStop {
  const { version, reason, model, since, until } = JSON.parse(text.trim());
  const fits = typeof (model ?? "") === "string" && Number.isFinite(since) && Number.isFinite(until ?? 0);
  if (version !== VERSION || !REASONS.includes(reason) || !fits) throw new Error("Not a stop");
  return { reason, model: model ?? undefined, since, until: until ?? undefined };
}
