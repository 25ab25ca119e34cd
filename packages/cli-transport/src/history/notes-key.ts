import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Env, homeIn } from "../process/system-names.ts";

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
      key ??= toKey(findSecret(folder, stateFolder(env), fresh));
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

/** On Windows, version 0.1.0 went by `HOME`, which only some shells set. A key that it left there stays in use. */
export function stateFolder(env: Env, platform = process.platform): string {
  if (env.XDG_STATE_HOME) return join(env.XDG_STATE_HOME, "pi-claude");
  const under = (home: string): string => join(home, ".local", "state", "pi-claude");
  const earlier = env.HOME && existsSync(join(under(env.HOME), FILE)) ? env.HOME : undefined;
  return under(earlier ?? homeIn(env, platform) ?? homedir());
}

function findSecret(folder: string | undefined, state: string, fresh: string): string {
  // While the folder's file was empty, notes were encrypted with the state folder's secret. The repair keeps that one.
  const secret = (folder && readSecret(folder) === "" && readSecret(state)) || fresh;
  return (folder && keepSecret(folder, secret)) || keepSecret(state, fresh) || fresh;
}

/** The secret in the folder. An existing one is never replaced, so two processes that start at once agree on it. */
function keepSecret(folder: string, fresh: string): string | undefined {
  const stored = readSecret(folder);
  if (stored) return stored;
  try {
    writeSecret(folder, fresh);
  } catch {
    // The folder is read-only, or its disk is full.
  }
  return readSecret(folder);
}

/** The file appears whole or not at all. */
function writeSecret(folder: string, secret: string): void {
  const path = join(folder, FILE);
  const draft = `${path}.${randomBytes(4).toString("hex")}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, `${secret}\n`, { mode: 0o600, flush: true });
    try {
      linkSync(draft, path);
    } catch {
      // Another process was first, or the file is empty, or the file system has no links.
      if (!existsSync(path) || readSecret(folder) === "") renameSync(draft, path);
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Empty for a file that a full disk or a power cut has left empty, or full of zeros. */
function readSecret(folder: string): string | undefined {
  try {
    return readFileSync(join(folder, FILE), "utf8").replaceAll("\0", "").trim();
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
