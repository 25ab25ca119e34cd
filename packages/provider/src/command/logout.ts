import { revokeLogin } from "@pi-claude/oauth-transport";
import { ClaudeError } from "@pi-claude/wire-protocol";
import { latestStoredLogin, removeStoredLogin } from "../host/stored-login.ts";
import { accountFolder } from "./account-folder.ts";
import type { Needs } from "./parts.ts";
import type { Report } from "./report.ts";
import { inTerminal } from "./sign-in.ts";

const STILL_VALID = "Its tokens may work until they expire, or until you end the session at the issuer.";

/** Ends the login stored in pi. The claude program's own login is not ours to touch. */
export async function logout(needs: Needs<"settings" | "transports" | "ctx">): Promise<Report> {
  const { ctx } = needs;
  const stored = latestStoredLogin(ctx);
  if (!stored) return { lines: ["pi has no login stored for Claude.", await whatRemains(needs)] };
  // An issuer that is out of reach must not keep the user logged in.
  const revoked = await revokeLogin(stored).catch(ClaudeError.from);
  await removeStoredLogin(ctx);
  const failed = typeof revoked !== "boolean";
  const outcome = failed
    ? `The login is removed from pi, but was not revoked. ${revoked.message} ${STILL_VALID}`
    : revoked
      ? "The login is revoked at its issuer and removed from pi."
      : `The login is removed from pi. It names no endpoint to revoke it at. ${STILL_VALID}`;
  return { lines: [outcome, await whatRemains(needs)], failed };
}

async function whatRemains({ settings, transports }: Needs<"settings" | "transports">): Promise<string> {
  if (settings.transport === "cli") {
    const how = inTerminal("claude auth logout", accountFolder(settings).source);
    return `The claude program keeps its own. To end that one, run ${how}.`;
  }
  const { type, label } = (await transports.oauth()).tokenSource();
  return type === "none" ? "Requests have no token now. Run /login for one." : `Requests now use ${label}.`;
}
