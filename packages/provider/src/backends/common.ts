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
