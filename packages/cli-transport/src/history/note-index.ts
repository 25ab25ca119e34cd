import type { ContentBlock } from "@pi-claude/wire-protocol";
import type { Notes } from "./notes.ts";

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
