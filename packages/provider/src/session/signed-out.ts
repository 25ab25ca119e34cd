import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { accountFolder } from "../command/account-folder.ts";
import { inTerminal } from "../host/in-terminal.ts";
import { AFTER_START_MS, type Load, lazy } from "../load.ts";
import type { Registration } from "../models/registration.ts";
import type { Transports } from "../requests/transports.ts";
import type { Notices } from "./notices.ts";
import type { Session } from "./session.ts";
import type { Settings } from "./settings.ts";

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  settings: Settings;
  notices: Notices;
  transports: Transports;
  registration: Registration;
  load: Load;
}

/**
 * In pi's terminal, tells a user who is signed out before they type a prompt, and keeps `/login` from showing the
 * provider as configured. Elsewhere the first request says it.
 */
export function watchSignIn({ pi, session, settings, notices, transports, registration, load }: Needs): void {
  const signIn = lazy(() => load(() => import("../command/sign-in.ts")));
  const isWatching = (): boolean =>
    Boolean(session.ctx && inTerminal(session.ctx)) && session.selected && !settings.loaded.blocked;
  /** Once a prompt has been sent, its own error tells the user. */
  let hasPrompted = false;

  function report(problem: string | undefined): void {
    if (!isWatching()) return;
    if (problem && !hasPrompted) notices.notifyOnce(problem);
    // pi's retries and summaries within a run need the provider.
    if (!problem || session.ctx?.isIdle()) registration.setSignedOut(problem !== undefined);
  }

  async function check(): Promise<void> {
    if (!isWatching()) return;
    if (settings.transport === "oauth") {
      const { type, problem } = (await transports.oauth()).tokenSource();
      report(type === "none" ? problem : undefined);
    }
    // Otherwise the spare's handshake tells.
    else if (!settings.config.cli.prewarm && !hasPrompted) await transports.inspect();
  }

  function start(): void {
    registration.setSignedOut(false);
    session.later(check, AFTER_START_MS);
  }

  settings.onChange(start);
  pi.on("model_select", start);
  pi.on("agent_end", () => void session.later(check));
  // The user may have signed in since, in another terminal.
  pi.on("input", () => {
    hasPrompted = true;
    registration.setSignedOut(false);
  });
  transports.onCliEvent((event) => {
    if (event.type !== "handshake" || settings.transport !== "cli" || !isWatching()) return;
    session.later(async () =>
      report((await signIn()).cliSignIn(event.handshake.account, accountFolder(settings).source).problem),
    );
  });
}
