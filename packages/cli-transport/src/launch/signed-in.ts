// Who is signed in, from the CLI's `.claude.json`. Its credentials are in another file.
import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";

export interface SignedIn {
  email: string;
  organization: string | undefined;
}

/** Where the account was last, in a file of `size` bytes. Without `offset`, a search of all of it found none. */
interface LastSeen {
  size: number;
  offset?: number;
}

const KEY = '"oauthAccount":';
/** How far from a likely place the account is looked for. */
const NEAR_BYTES = 128 * 1024;
const ACCOUNT_BYTES = 16 * 1024;

/**
 * Reads the account afresh at each call, but not the whole file: that grows to many megabytes, and every `claude`
 * rewrites it, so its date says nothing. The account moves little in a rewrite, and a new one is added at the end.
 */
export class SignedInReader {
  #last: LastSeen | undefined;

  read(stateFile: string): SignedIn | undefined {
    let file: number | undefined;
    try {
      // Without the flag, opening a FIFO would hang pi.
      file = openSync(stateFile, constants.O_RDONLY | constants.O_NONBLOCK);
      const offset = this.#locate(file, fstatSync(file).size);
      return offset === undefined ? undefined : accountIn(bytesAt(file, offset, ACCOUNT_BYTES).toString());
    } catch {
      return undefined;
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }

  #locate(file: number, size: number): number | undefined {
    const last = this.#last;
    // It stays put if what follows it has changed, and moves with the end if what precedes it has.
    const earlier = last?.offset === undefined ? [] : [last.offset, last.offset + size - last.size];
    const near = firstKeyNear(file, [...earlier, size, 0]);
    const stillHasNone = last && last.offset === undefined && Math.abs(size - last.size) < NEAR_BYTES;
    if (near === undefined && stillHasNone) return undefined;
    const everywhere = Array.from({ length: Math.ceil(size / (2 * NEAR_BYTES)) }, (_, n) => (2 * n + 1) * NEAR_BYTES);
    this.#last = { size, offset: near ?? firstKeyNear(file, everywhere) };
    return this.#last.offset;
  }
}

function firstKeyNear(file: number, places: number[]): number | undefined {
  for (const place of places) {
    const start = Math.max(0, place - NEAR_BYTES);
    const found = bytesAt(file, start, 2 * NEAR_BYTES + KEY.length).indexOf(KEY);
    if (found >= 0) return start + found;
  }
  return undefined;
}

function bytesAt(file: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, start));
}

function accountIn(text: string): SignedIn | undefined {
  if (!text.slice(KEY.length).trimStart().startsWith("{")) return undefined;
  const field = (name: string): string | undefined => new RegExp(`"${name}":\\s*"([^"]*)"`).exec(text)?.[1];
  const email = field("emailAddress");
  return email ? { email, organization: field("organizationUuid") } : undefined;
}
