import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { STORE } from "../carry-over/offer.ts";
import { digestOf } from "../files/text.ts";
import type { GuardOptions } from "../setup.ts";

/** Keeps track of what the user has been told. */
export class News {
  readonly #options: GuardOptions;
  readonly #told = new Set<string>();

  constructor(options: GuardOptions) {
    this.#options = options;
  }

  /** True once in a session. */
  inSession(subject: string): boolean {
    return this.#told.size < this.#told.add(subject).size;
  }

  /** True once for good. What was said where nobody may have read it is said once more to a person. */
  forGood(subject: string, { hasUI }: ExtensionContext): boolean {
    if (!this.inSession(subject)) return false;
    // The mistake in the config may be what has turned the guards off.
    if (this.#options.settings().blocked) return true;
    const folder = join(this.#options.agentDir, STORE, "warned");
    const marker = join(folder, digestOf(subject));
    if (existsSync(marker)) return false;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(hasUI ? marker : `${marker}-unattended`, "", { flag: "wx" });
      return true;
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      return code !== "EEXIST" || syscall === "mkdir";
    }
  }
}
