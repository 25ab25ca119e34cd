import { isTooLong } from "../../files/spellings.ts";
import type { FileUse } from "./file-uses.ts";
import type { Scope } from "./scope.ts";
import { UNKNOWN } from "./unknown.ts";

const MAX_DEPTH = 200;
/** About one for each word and each part of the syntax, counted again in every round of a loop. */
const MAX_WORK = 50_000;

/** One thing that a command may do. `source` is the part of it that does so, as written. */
export type Step = { source: string } & (
  | { type: "command"; text: string }
  | { type: "file"; use: FileUse[0]; path: string }
  | { type: "hidden"; why: string }
);

/** Collects the steps of one command, each once. Throws a `RangeError` when that takes too much work. */
export class Steps {
  source = "";
  readonly #scope: Scope;
  readonly #found = new Map<string, Step>();
  #onlySure = false;
  #depth = 0;
  #work = 0;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  get all(): Step[] {
    return [...this.#found.values()];
  }

  command(words: string[]): void {
    const text = words.join(" ");
    this.spend(text.length / 200);
    this.#add(`command ${text}`, { type: "command", text, source: this.source });
  }

  file([use, written]: FileUse): void {
    // `ls *` names no more than `ls` does.
    for (const path of this.#scope.placesOf((use === "list" && this.#scope.globs.get(written)) || written)) {
      if (isTooLong(path)) throw new RangeError("Too long");
      this.spend(5 + (path.split("/").length / 5) ** 2);
      this.#add(`${use} ${path}`, { type: "file", use, path, source: this.source });
    }
  }

  hidden(why: string): void {
    this.#add("hidden", { type: "hidden", why, source: this.source });
  }

  invalid(): void {
    this.#found.set("hidden", { type: "hidden", why: "it is not valid shell syntax", source: this.source });
  }

  /** Keeps only the steps that have nothing unknown in them. */
  onlySure(walk: () => void): void {
    const before = this.#onlySure;
    this.#onlySure = true;
    try {
      walk();
    } finally {
      this.#onlySure = before;
    }
  }

  deeper<T>(walk: () => T): T {
    this.spend(1);
    if (++this.#depth > MAX_DEPTH) throw new RangeError("Too deep");
    const result = walk();
    this.#depth--;
    return result;
  }

  spend(work: number): void {
    this.#work += work;
    if (this.#work > MAX_WORK) throw new RangeError("Too long");
  }

  #add(key: string, step: Step): void {
    const isDropped = this.#onlySure && (step.type === "hidden" || UNKNOWN.test(key));
    if (!isDropped && !this.#found.has(key)) this.#found.set(key, step);
  }
}
