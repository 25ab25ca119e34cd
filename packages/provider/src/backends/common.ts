import { readFileSync, renameSync, writeFileSync } from "node:fs";
import type { Session } from "../session/session.ts";
import type { Check, Row, SignIn } from "./backend.ts";

/** Who pays when no request can be made. */
export const NOBODY = "nobody";

/**
 * Makes a transport at its first use, by when the session's folder and config are known. A program can go on using
 * the provider of a session that has ended. It then gets another transport, which is made without a signal.
 */
export function onFirstUse<Transport>(session: Session, make: (signal?: AbortSignal) => Transport): () => Transport {
  let made: Transport | undefined;
  session.onEnd(() => {
    made = undefined;
  });
  return () => (made ??= make(session.signal.aborted ? undefined : session.signal));
}

/** Only the host, since the rest of an address may hold a secret. */
export function serverRows(baseUrl: string | undefined): Row[] {
  return baseUrl && URL.canParse(baseUrl) ? [["Server", new URL(baseUrl).host]] : [];
}

export function signInCheck(name: string, { method, payer, problem }: SignIn): Check {
  return { result: problem ? "fix" : "ok", name, detail: problem ?? `${method}; paid by ${payer}` };
}

/** The fields of a cache, unchecked. One that is missing, damaged or of another version is empty, and fills again. */
export function readCache(path: string): Record<string, unknown> {
  try {
    const { version, ...fields } = JSON.parse(readFileSync(path, "utf8"));
    return version === 1 ? fields : {};
  } catch {
    return {};
  }
}

/** Returns whether it was written. */
export function writeCache(path: string, fields: object): boolean {
  try {
    // Another pi may be reading it.
    writeFileSync(`${path}.${process.pid}`, JSON.stringify({ version: 1, ...fields }));
    renameSync(`${path}.${process.pid}`, path);
    return true;
  } catch {
    // In a read-only agent folder, what was learned lasts for this session.
    return false;
  }
}
