import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Env } from "../process/find-program.ts";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const FILE = "claude-notes.key";
const OUT_OF_DESCRIPTORS: readonly unknown[] = ["EMFILE", "ENFILE"];

/** Gives the key with which notes are encrypted. */
export type NotesKey = () => Buffer;

/**
 * One key for all sessions, so that a fork or a second pi can read their notes and nothing grows on disk. It is made at
 * its first use in `folder`, or in the user's state folder if that fails. If both fail, it is kept only in memory.
 */
export function lazyNotesKey(folder: string | undefined, env: Env): NotesKey {
  const fresh = randomBytes(32).toString("hex");
  let key: Buffer | undefined;

  return () => {
    try {
      const state = join(env.XDG_STATE_HOME || join(env.HOME || homedir(), ".local", "state"), "pi-claude");
      key ??= toKey((folder && keepSecret(folder, fresh)) || keepSecret(state, fresh) || fresh);
      return key;
    } catch {
      // A key may be there that cannot be opened just now, so the next use looks again.
      return toKey(fresh);
    }
  };
}

function toKey(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}

/** The secret in the folder. An existing one is never replaced, so two processes that start at once agree on it. */
function keepSecret(folder: string, fresh: string): string | undefined {
  const path = join(folder, FILE);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, `${fresh}\n`, { flag: "wx", mode: 0o600 });
  } catch {
    // The file exists, or the folder is read-only. Reading it tells which.
  }
  try {
    return readFileSync(path, "utf8").trim();
  } catch (error) {
    if (OUT_OF_DESCRIPTORS.includes((error as NodeJS.ErrnoException).code)) throw error;
    return undefined;
  }
}

/** The nonce, the tag and the encrypted text, in base64. */
export function encrypt(text: string, key: Buffer): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

/** Undefined if the text is damaged, or was encrypted with another key. */
export function decrypt(encrypted: string, key: Buffer): string | undefined {
  const bytes = Buffer.from(encrypted, "base64");
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
