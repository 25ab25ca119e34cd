import { findProgram } from "@pi-claude/cli-transport";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { Transports } from "../../requests/transports.ts";
import type { Settings } from "../../session/settings.ts";
import { oauthSignIn } from "../sign-in.ts";
import type { Check } from "./check.ts";

const DISCOVERY_MS = 10_000;

/** Nothing, for a user who neither uses nor has set up this transport. */
export async function checkOauth(settings: Settings, transports: Transports): Promise<Check[]> {
  const { issuer, clientId, tokenEndpoint, tokenCommand } = settings.config.oauth;
  const logsIn = Boolean(issuer ?? clientId ?? tokenEndpoint);
  if (settings.transport !== "oauth" && !logsIn && !tokenCommand) return [];
  const oauth = await transports.oauth();
  const source = oauth.tokenSource();
  const { method, payer, problem } = oauthSignIn(source);
  const checks: Check[] = [
    { result: problem ? "fix" : "ok", name: "OAuth token", detail: problem ?? `${method}; paid by ${payer}` },
  ];
  if (source.type === "command" && !findProgram(tokenCommand?.[0] ?? "", settings.places.env)) {
    const detail = "Cannot find or run the program of oauth.tokenCommand.";
    checks[0] = { result: "fix", name: "OAuth token", detail, remedy: "Install it, or give its path." };
  }
  // A gateway that is its own issuer needs none of the keys above.
  if (!logsIn && source.type !== "login") return checks;

  const name = "OAuth discovery";
  const timeout = AbortSignal.timeout(DISCOVERY_MS);
  try {
    const { discovered, flows, canRevoke } = await oauth.checkIssuer(timeout);
    const found = `${discovered ? "The issuer answers" : "Explicit endpoints, not contacted"}. Logins: ${flows.join(", ")}.`;
    const remedy = "/claude logout cannot revoke. Set oauth.revocationEndpoint if there is one.";
    checks.push(canRevoke ? { result: "ok", name, detail: found } : { result: "note", name, detail: found, remedy });
  } catch (thrown) {
    const { code, message } = ClaudeError.from(thrown);
    const remedy = code === "config" ? undefined : "Check oauth.issuer, and your network or proxy.";
    checks.push({ result: "fix", name, detail: timeout.aborted ? "The issuer does not answer." : message, remedy });
  }
  return checks;
}
