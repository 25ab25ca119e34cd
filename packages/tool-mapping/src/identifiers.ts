import { createHash } from "node:crypto";

/** Maps the tool ids of one history, in one pass from its start. */
export interface IdMap {
  /** The wire id of the next call. No two calls get the same one. */
  call(id: string): string;
  /** The wire id of the earliest unanswered call with this id, in the latest turn that used it. */
  result(id: string): string;
}

interface Uses {
  count: number;
  answered: number;
  turn: number;
}

export function createIdMap(): IdMap {
  const seen = new Map<string, Uses>();
  let turn = 0;
  return {
    call(id: string): string {
      const uses = seen.get(id) ?? { count: 0, answered: 0, turn };
      // A call of an earlier turn that never got its result must not take this call's.
      seen.set(id, { count: uses.count + 1, answered: uses.turn === turn ? uses.answered : uses.count, turn });
      return wireId(id, uses.count);
    },
    result(id: string): string {
      turn++;
      const uses = seen.get(id);
      if (!uses) return wireId(id, 0);
      return wireId(id, uses.answered < uses.count ? uses.answered++ : uses.count - 1);
    },
  };
}

function wireId(id: string, repeat: number): string {
  return repeat === 0 && isOrdinary(id, MAX_LENGTH) ? id : derive(id, MAX_LENGTH, repeat);
}

export const MAX_LENGTH = 64;
const LEGAL = /^[a-zA-Z0-9_-]+$/;
const DIGEST_LENGTH = 16;
const DERIVED = new RegExp(`-x[0-9a-f]{${DIGEST_LENGTH}}$`);
const MIN_DERIVED_LENGTH = "-x".length + DIGEST_LENGTH;

/** Whether `text` can go out as it is. Text that looks derived cannot: it might be another's derived form. */
export function isOrdinary(text: string, maxLength: number): boolean {
  return text.length <= maxLength && LEGAL.test(text) && !DERIVED.test(text);
}

/** A legal identifier for any text: what is readable of it, then 64 bits of its hash. */
export function derive(text: string, maxLength: number, repeat = 0): string {
  // UTF-8 would turn every lone surrogate into the same bytes.
  const digest = createHash("sha256").update(`${repeat}:${text}`, "utf16le").digest("hex");
  const stem = text.slice(0, maxLength - MIN_DERIVED_LENGTH).replace(/[^a-zA-Z0-9_-]/g, "_");
  return `${stem}-x${digest.slice(0, DIGEST_LENGTH)}`;
}
