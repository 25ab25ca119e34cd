import {
  type ContentBlock,
  contentBlocks,
  type Effort,
  type Message,
  type TranscriptEntry,
} from "@pi-claude/wire-protocol";
import { changeLines } from "./change-lines.ts";
import type { Notes } from "./notes.ts";
import { withoutImages } from "./refused-images.ts";

/** One step of the history that a CLI process is given. */
export type Entry =
  | { type: "user"; content: ContentBlock[] }
  | { type: "assistant"; content: ContentBlock[]; effort?: Effort; prefix?: string }
  /** Something that the CLI added to an earlier request. */
  | { type: "note"; note: TranscriptEntry; email?: string }
  /** A change of pi's prompt or tools. */
  | { type: "change"; line: TranscriptEntry };

/** The turns of a request, with each reply's notes between it and the user turn that it answered. */
export function toEntries(messages: Message[], index: NoteIndex): Entry[] {
  const backwards: Entry[] = [];
  const refusedImages = new Set<string>();
  let reset = false;
  for (const message of messages.toReversed()) {
    const content = withoutImages(contentBlocks(message).map(withoutCacheMarker), refusedImages);
    const later = backwards.at(-1);
    if (message.role === "assistant") {
      const notes = index.takeLast(content);
      backwards.push({ type: "assistant", content, effort: notes?.effort, prefix: notes?.prefix });
      if (!reset) backwards.push(...noteEntries(notes?.entries ?? [], notes?.email).reverse());
      reset ||= notes?.reset === true;
      for (const id of notes?.refusedImages ?? []) refusedImages.add(id);
    } else if (message.role === "system") {
      for (const line of changeLines(content).reverse()) backwards.push({ type: "change", line });
    } else if (later?.type === "user") {
      // The CLI would join them too, but with a line feed that changes the earlier one.
      later.content = [...content, ...later.content];
    } else {
      backwards.push({ type: "user", content });
    }
  }
  return backwards.reverse();
}

export function noteEntries(notes: TranscriptEntry[], email?: string): Entry[] {
  return notes.map((note) => ({ type: "note", note, email }));
}

/** The CLI places its own markers, and the service allows only four. */
function withoutCacheMarker(block: ContentBlock): ContentBlock {
  return "cache_control" in block ? { ...block, cache_control: undefined } : block;
}

/** Finds the notes of each reply again after a payload hook has copied the request or dropped its start. */
export class NoteIndex {
  readonly #byKey = new Map<string, (Notes | undefined)[]>();

  add(reply: ContentBlock[], notes: Notes | undefined): void {
    const key = keyOf(reply);
    const list = this.#byKey.get(key) ?? [];
    this.#byKey.set(key, list);
    list.push(notes);
  }

  /** Replies can be alike, so ask from the last to the first. */
  takeLast(reply: ContentBlock[]): Notes | undefined {
    return this.#byKey.get(keyOf(reply))?.pop();
  }
}

function keyOf(reply: ContentBlock[]): string {
  const call = reply.find((block) => block.type === "tool_use");
  return call?.id ?? ` ${reply.find((block) => block.type === "text")?.text.slice(0, 200)}`;
}
