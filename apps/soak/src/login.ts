import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "@pi-claude/testbed";

/** Longer than a CLI process survives being told to end, so a renewal is lost unless the process is left alone. */
const RENEWAL_MS = 7000;
/** The CLI renews a login that ends within five minutes. */
const DUE_MS = 240_000;

/** The made-up login that all conversations share. Each of its refresh tokens works once. */
export class SharedLogin {
  readonly #plan: Plan;
  readonly #folder: string;

  constructor(plan: Plan, home: string) {
    this.#plan = plan;
    this.#folder = join(home, ".claude");
    plan.issuer.delayMs = RENEWAL_MS;
  }

  get renewals(): number {
    return this.#plan.issuer.renewals;
  }

  /** No renewal is due or under way, so no CLI process is about to write the login. */
  get isSettled(): boolean {
    const lastsMs = (this.#plan.storedLogin()?.expiresAt ?? 0) - Date.now();
    return lastsMs > DUE_MS && !existsSync(join(this.#folder, ".oauth_refresh.lock"));
  }

  /** Makes the next CLI process renew the login as it starts. */
  makeDue(): void {
    const path = join(this.#folder, ".credentials.json");
    const stored = JSON.parse(readFileSync(path, "utf8"));
    stored.claudeAiOauth.expiresAt = Date.now() + DUE_MS;
    writeFileSync(`${path}.new`, JSON.stringify(stored), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }

  /** To be asked when no process is left. */
  problems(): string[] {
    const { refusals, newest } = this.#plan.issuer;
    return [
      ...(refusals > 0 ? [`A spent refresh token was used ${refusals} times`] : []),
      ...(this.#plan.storedLogin()?.refreshToken === newest?.refreshToken ? [] : ["The renewed login was lost"]),
    ];
  }
}
