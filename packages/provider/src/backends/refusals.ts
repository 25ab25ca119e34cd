import { createHash } from "node:crypto";
import { join } from "node:path";
import type { ErrorCode } from "@pi-claude/wire-protocol";
import { readCache, writeCache } from "./cache-file.ts";

/** An entry of the list `refusals` in `claude-refusals.json`, version 1. */
interface Refusal {
  /** A digest, from which neither the user nor the server can be read. */
  account: string;
  /** `window`: the long context window of `model`. `plan`: to bill the plan. */
  type: "window" | "plan";
  model?: string;
  /** In epoch milliseconds. */
  since: number;
}

/** Whose refusals they are. */
interface Account {
  /** The same for the same sign-in at the same server. */
  names(): unknown[];
  /** Makes `names` true, where that takes a program's answer. Asks no model. */
  identify?(): Promise<unknown> | undefined;
}

/** A plan or its credits can change unseen. Finding out costs one refused request. */
const WINDOW_MS = 24 * 3_600_000;

/** What the service has refused the account in use. It is kept on disk, for other sessions and later runs. */
export class Refusals {
  readonly #path: string;
  readonly #account: Account;
  /** Takes the file's place once that could not be written. */
  #unsaved: Refusal[] | undefined;

  constructor(agentDir: string, account: Account) {
    this.#path = join(agentDir, "claude-refusals.json");
    this.#account = account;
  }

  /** Call it before `narrowedUntil`. It costs nothing unless some account has been refused a window. */
  async ready(): Promise<void> {
    if (this.#all().some(({ type }) => type === "window")) await this.#account.identify?.();
  }

  /** Until when requests to `model` keep to the standard window. Undefined if they need not. */
  narrowedUntil(model: string): number | undefined {
    const refusal = this.#all().find(this.#matches("window", model));
    return refusal && refusal.since + WINDOW_MS;
  }

  /** Whether the service has refused to bill the plan, and answered no request since. */
  get planIsRefused(): boolean {
    return this.#all().some(this.#matches("plan"));
  }

  /** Takes the outcome of a request: its error's code, or nothing for an answer. */
  async hear(code: ErrorCode | undefined): Promise<void> {
    if (code === "plan_refused") await this.add("plan");
    if (code === undefined) this.remove("plan");
  }

  async add(type: Refusal["type"], model?: string): Promise<void> {
    await this.#account.identify?.();
    const matches = this.#matches(type, model);
    const others = this.#all().filter((refusal) => !matches(refusal));
    this.#save([...others, { account: this.#id, type, model, since: Date.now() }]);
  }

  /** Without `model`, it removes every refusal of the type. Returns the models of those that it removed. */
  remove(type: Refusal["type"], model?: string): string[] {
    const all = this.#all();
    const gone = all.filter(this.#matches(type, model));
    if (gone.length > 0) this.#save(all.filter((refusal) => !gone.includes(refusal)));
    return gone.flatMap((refusal) => refusal.model ?? []);
  }

  get #id(): string {
    return createHash("sha256").update(JSON.stringify(this.#account.names())).digest("hex").slice(0, 24);
  }

  #matches(type: Refusal["type"], model?: string): (refusal: Refusal) => boolean {
    return (refusal) =>
      refusal.type === type && (model === undefined || refusal.model === model) && refusal.account === this.#id;
  }

  #all(): Refusal[] {
    const stored = this.#unsaved ?? readCache(this.#path).refusals;
    return Array.isArray(stored) ? stored.filter(isInForce) : [];
  }

  #save(refusals: Refusal[]): void {
    this.#unsaved = writeCache(this.#path, { refusals }) ? undefined : refusals;
  }
}

function isInForce(refusal: Partial<Refusal> | null): boolean {
  const { type, model, since } = refusal ?? {};
  if (type !== "window") return type === "plan";
  // A date far ahead comes from a wrong clock, and must not hold for longer.
  return typeof model === "string" && typeof since === "number" && Math.abs(Date.now() - since) < WINDOW_MS;
}
