import { createHash } from "node:crypto";
import type { Effort, TranscriptEntry } from "@pi-claude/wire-protocol";
import type { PromptMode } from "../settings.ts";
import { decrypt, encrypt, type NotesKey } from "./notes-key.ts";

/** What the CLI added to one request. It is stored on the reply, and put back before that reply from then on. */
export interface Notes {
  entries: TranscriptEntry[];
  /** The account that the CLI was signed in to. The entries may name it, so no other account may be sent them. */
  email?: string;
  /** Some models are told of each change of effort in the conversation. */
  effort?: Effort;
  /** The digest of the request, on models that bind their thinking to it. */
  prefix?: string;
  /** The request left out all earlier notes, so later ones must too. */
  reset?: boolean;
  /** The ids of the images that the service refused. Later requests to the same model leave them out too. */
  refusedImages?: string[];
}

/** The field `claudeNotes` of an assistant message. Users share session files, so the entries are encrypted. */
interface StoredNotes extends Omit<Notes, "entries" | "email"> {
  version: 1 | 2;
  /** Notes of one mode can hold what another keeps out, such as a CLAUDE.md. */
  mode: PromptMode;
  /** Version 2: the JSON of `entries` and `email`. */
  encrypted?: string;
  /** Version 1: the entries as readable JSON. */
  entries?: string;
  checksum?: string;
}

type Content = Pick<Notes, "entries" | "email">;

const EFFORTS: readonly unknown[] = ["low", "medium", "high", "xhigh", "max"];

export function writeNotes(message: object, notes: Notes, mode: PromptMode, key: NotesKey): void {
  const { entries, email, effort, prefix, reset, refusedImages = [] } = notes;
  const claudeNotes: StoredNotes = {
    version: 2,
    mode,
    effort,
    ...(prefix && { prefix }),
    ...(reset && { reset }),
    ...(refusedImages.length > 0 && { refusedImages }),
    ...(entries.length > 0 && { encrypted: encrypt(JSON.stringify({ entries, email }), key()) }),
  };
  Object.assign(message, { claudeNotes });
}

/** Notes that are damaged, from another machine or of a later version count as none. The CLI then writes new ones. */
export function readNotes(message: object, mode: PromptMode, key: NotesKey): Notes | undefined {
  const stored = storedOn(message);
  if (stored?.version !== 1 && stored?.version !== 2) return undefined;
  const content = stored.mode === mode && (stored.version === 1 ? plainContent(stored) : decryptedContent(stored, key));
  return {
    ...(content || { entries: [] }),
    effort: EFFORTS.includes(stored.effort) ? stored.effort : undefined,
    prefix: stored.prefix,
    reset: stored.reset === true,
    refusedImages: Array.isArray(stored.refusedImages) ? stored.refusedImages : undefined,
  };
}

export function hasVersion1Notes(message: object): boolean {
  return storedOn(message)?.version === 1;
}

function storedOn(message: object): Partial<StoredNotes> | null | undefined {
  return (message as { claudeNotes?: Partial<StoredNotes> | null }).claudeNotes;
}

function decryptedContent({ encrypted }: Partial<StoredNotes>, key: NotesKey): Content | undefined {
  const json = typeof encrypted === "string" ? decrypt(encrypted, key()) : undefined;
  return json === undefined ? undefined : JSON.parse(json);
}

/** Version 1 did not record the account, so it is read from the CLI's own sentence about it. */
function plainContent({ entries, checksum }: Partial<StoredNotes>): Content | undefined {
  if (typeof entries !== "string" || checksumOf(entries) !== checksum) return undefined;
  return { entries: JSON.parse(entries), email: /"userEmail":"[^"@]*?([^\s"@]+@[^\s"]*\w)/.exec(entries)?.[1] };
}

function checksumOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 12);
}
