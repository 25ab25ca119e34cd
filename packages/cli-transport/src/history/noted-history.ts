import type { Effort, TranscriptEntry } from "@pi-claude/wire-protocol";
import type { PromptMode } from "../settings.ts";
import { noteEntries } from "./entries.ts";
import type { History } from "./history.ts";
import { writeNotes } from "./notes.ts";
import type { NotesKey } from "./notes-key.ts";
import { imageIds } from "./refused-images.ts";

/** The history of one request, and a record of how that request came to differ from it. The reply stores the record. */
export class NotedHistory {
  #given: History;
  /** Notes of this request that its process loads with the history. */
  #preloaded: TranscriptEntry[] = [];
  /** Notes that the process has added. */
  #added: TranscriptEntry[] = [];
  #email: string | undefined;
  #reset = false;
  #refusedImages: string[] = [];
  #isExact = true;

  constructor(history: History) {
    this.#given = history;
  }

  /** What a process is to send. */
  get history(): History {
    return this.#with(this.#preloaded);
  }

  get count(): number {
    return this.#preloaded.length + this.#added.length;
  }

  get hasEarlierNotes(): boolean {
    return this.#given.hasNotes;
  }

  /** A new process takes over, signed in to this account. It adds its own notes again. */
  begin(email: string | undefined): void {
    this.#email = email;
    this.#added = [];
  }

  preload(notes: TranscriptEntry[]): void {
    this.#preloaded = notes;
  }

  /** Returns the history with all notes so far. */
  add(notes: TranscriptEntry[]): History {
    this.#added.push(...notes);
    return this.#with([...this.#preloaded, ...this.#added]);
  }

  dropEarlierNotes(): void {
    this.#given = this.#given.withoutNotes();
    this.#reset = true;
  }

  /**
   * Leaves out the images of the last turn, since the others were accepted before. If it has none, leaves out all the
   * others. False if there are none at all.
   */
  dropImages(byCli: boolean): boolean {
    const turns = this.#given.entries.flatMap((entry) => (entry.type === "user" ? [imageIds(entry.content)] : []));
    const newest = turns.at(-1) ?? [];
    const ids = newest.length > 0 ? newest : turns.flat();
    this.#given = this.#given.withoutImages(ids);
    this.#refusedImages.push(...ids);
    // The CLI has put its own words in their place, so the reply's thinking is bound to a request that we cannot repeat.
    this.#isExact &&= !byCli;
    return ids.length > 0;
  }

  store(reply: object, { mode, effort }: { mode: PromptMode; effort: Effort }, key: NotesKey): void {
    const entries = [...this.#preloaded, ...this.#added];
    const prefix = this.#isExact ? this.#with(entries).binding : undefined;
    const record = { email: this.#email, reset: this.#reset, refusedImages: this.#refusedImages };
    writeNotes(reply, { entries, effort, prefix, ...record }, mode, key);
  }

  #with(notes: TranscriptEntry[]): History {
    return notes.length > 0 ? this.#given.plus(noteEntries(notes, this.#email)) : this.#given;
  }
}
