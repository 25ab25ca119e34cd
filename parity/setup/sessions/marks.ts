import { png } from "@pi-claude/model-server";

/** `USER` is typed by the user, `SAID` by the model, and `GIST` is in a summary. */
export type Kind = "USER" | "SAID" | "CALL" | "RESULT" | "GIST" | "THOUGHT" | "NOTE" | "FILE";

const MARK = /(?:USER|SAID|CALL|RESULT|GIST|THOUGHT|NOTE|FILE)\d+X|iVBOR[\w+/=]+/g;

/** Gives each thing in a session a word of its own, by which it can be found in a request. */
export class Marks {
  #count = 0;

  next(kind: Kind): string {
    return `${kind}${++this.#count}X`;
  }

  /** A PNG in base64 like no other. */
  image(): string {
    return png({ width: ++this.#count });
  }
}

/** In order, and each once. */
export function marksIn(value: unknown): string[] {
  return [...new Set(JSON.stringify(value).match(MARK))];
}

export function kindOf(mark: string): Kind | "IMAGE" {
  return mark.startsWith("iVBOR") ? "IMAGE" : (mark.replace(/\d+X$/, "") as Kind);
}
