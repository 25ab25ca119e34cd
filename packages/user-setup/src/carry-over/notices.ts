import type { Prompt } from "./prompts/find-prompts.ts";
import { limitsOf, omissionRows } from "./report.ts";
import type { Omission, Place } from "./types.ts";

/** Tells the user what did not carry over, each thing once in a session. */
export class Notices {
  readonly #notify: (text: string) => void;
  readonly #place: Place;
  readonly #told = new Set<string>();

  constructor(notify: (text: string) => void, place: Place) {
    this.#notify = notify;
    this.#place = place;
  }

  omitted(what: string, omissions: Omission[]): void {
    const fresh = omissions.filter(({ path, expected }) => !expected && this.#isNew(path));
    for (const { detail, remedy = "" } of omissionRows(what, fresh, this.#place)) {
      this.#notify(`Claude Code's ${what}: ${detail} ${remedy}`.trim());
    }
  }

  /** For a skill or command that is being used. */
  limits(prompt: Prompt | undefined): void {
    const text = prompt && limitsOf(prompt);
    if (text && this.#isNew(text)) this.#notify(text);
  }

  #isNew(key: string): boolean {
    return this.#told.size < this.#told.add(key).size;
  }
}
