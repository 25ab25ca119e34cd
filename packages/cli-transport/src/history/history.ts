import type { Entry } from "./entries.ts";
import { withoutImages } from "./refused-images.ts";

export type Hash = (text: string, seed?: bigint) => bigint;

/** What comes before the first turn of a request. */
export interface Opening {
  /** The prompt and the tools, as any JSON. */
  preamble: unknown;
  /** Whether the model binds its thinking to the request that it answered. */
  bindsThinking: boolean;
}

/** Entries, with a digest of the prompt, the tools and each of their prefixes. Immutable. */
export class History {
  readonly entries: Entry[];
  readonly #digests: bigint[];
  readonly #hash: Hash;
  readonly #binds: boolean;
  #hasNotes: boolean;

  private constructor(entries: Entry[], digests: bigint[], hash: Hash, binds: boolean) {
    this.entries = entries;
    this.#digests = digests;
    this.#hash = hash;
    this.#binds = binds;
    this.#hasNotes = entries.some(({ type }) => type === "note");
  }

  static of(entries: Entry[], { preamble, bindsThinking }: Opening, hash: Hash): History {
    return new History([], [hash(JSON.stringify(preamble))], hash, bindsThinking).plus(entries);
  }

  /** What a reply to this history must store for its thinking to be sent again. */
  get binding(): string | undefined {
    if (!this.#binds) return undefined;
    // A CLI that keeps no notes puts today's date into the first turn of every request.
    return this.hasNotes ? this.digest() : `${this.digest()} ${new Date().toDateString()}`;
  }

  get hasNotes(): boolean {
    return this.#hasNotes;
  }

  digest(length = this.entries.length): string | undefined {
    return this.#digests[length]?.toString(36);
  }

  /** Whether it holds notes that were written for another account than this one. */
  namesAnother(email: string | undefined): boolean {
    return this.entries.some((entry) => entry.type === "note" && entry.email !== undefined && entry.email !== email);
  }

  /**
   * Leaves out thinking that was bound to another prefix. The service would refuse it, and the CLI would then ask a
   * second time, on this request and on every later one.
   */
  plus(more: Entry[]): History {
    const next = this.slice(this.entries.length);
    for (const given of more) {
      const stale = given.type === "assistant" && this.#binds && given.prefix !== next.binding;
      const entry = stale
        ? { ...given, content: given.content.filter(({ type }) => !type.endsWith("thinking")) }
        : given;
      // The model does not see whose note it is, and the digests stored by version 1 do not cover that.
      const seen = entry.type === "note" ? { type: entry.type, note: entry.note } : entry;
      next.entries.push(entry);
      next.#hasNotes ||= entry.type === "note";
      next.#digests.push(this.#hash(JSON.stringify(seen), next.#digests.at(-1)));
    }
    return next;
  }

  slice(length: number): History {
    return new History(this.entries.slice(0, length), this.#digests.slice(0, length + 1), this.#hash, this.#binds);
  }

  withoutNotes(): History {
    return this.slice(0).plus(this.entries.filter(({ type }) => type !== "note"));
  }

  withoutImages(ids: string[]): History {
    const refused = new Set(ids);
    return this.slice(0).plus(
      this.entries.map((entry) =>
        entry.type === "user" ? { ...entry, content: withoutImages(entry.content, refused) } : entry,
      ),
    );
  }
}
