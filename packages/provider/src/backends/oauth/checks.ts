import { findProgram } from "@pi-claude/cli-transport";
import { type OAuthTransport, retentionOf, type TokenSourceStatus } from "@pi-claude/oauth-transport";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { Config } from "../../config/index.ts";
import type { ai } from "../../host/pi-ai.ts";
import type { Settings } from "../../session/settings.ts";
import type { Check, Checkup, SignIn } from "../backend.ts";
import { NOBODY, signInCheck } from "../common.ts";

const DISCOVERY_MS = 10_000;

export function oauthSignIn({ type, label, problem }: TokenSourceStatus): SignIn {
  const behind = { login: "that login", command: "its token", environment: "that token", federation: "its rule" };
  return { method: label, payer: type === "none" ? NOBODY : `the account behind ${behind[type]}`, problem };
}

/** Nothing, for a user who neither uses nor has set up this transport. */
export async function checkOauth(
  { config, places }: Settings,
  oauth: OAuthTransport<typeof ai>,
  isInUse: boolean,
): Promise<Checkup> {
  const { issuer, clientId, tokenEndpoint, tokenCommand: [program] = [] } = config.oauth;
  const logsIn = Boolean(issuer ?? clientId ?? tokenEndpoint);
  if (!isInUse && !logsIn && !program) return { checks: [] };
  const source = oauth.tokenSource();
  const signIn = oauthSignIn(source);
  const checks = [signInCheck("OAuth token", signIn)];
  if (source.type === "command" && !(program && findProgram(program, places.env))) {
    const detail = "Cannot find or run the program of oauth.tokenCommand.";
    checks[0] = { result: "fix", name: "OAuth token", detail, remedy: "Install it, or give its path." };
  }
  // A gateway that is its own issuer needs none of the keys above.
  if (logsIn || source.type === "login") checks.push(await checkIssuer(oauth));
  if (isInUse) checks.push(cacheCheck(config.oauth.cacheRetention, places.env));
  return { checks, signIn };
}

function cacheCheck(setting: Config["oauth"]["cacheRetention"], env: NodeJS.ProcessEnv): Check {
  const [attended, other] = [retentionOf(setting, env, { attended: true }), retentionOf(setting, env)];
  const detail =
    attended === other
      ? { long: "An hour.", short: "Five minutes.", none: "Off (oauth.cacheRetention)." }[other]
      : "An hour in the terminal and RPC. Five minutes for scripts, subagents and side calls.";
  return { result: other === "none" ? "note" : "ok", name: "Prompt cache", detail };
}

async function checkIssuer(oauth: OAuthTransport<typeof ai>): Promise<Check> {
  const name = "OAuth discovery";
  const timeout = AbortSignal.timeout(DISCOVERY_MS);
  try {
    const { discovered, flows, canRevoke } = await oauth.checkIssuer(timeout);
    const found = `${discovered ? "The issuer answers" : "Explicit endpoints, not contacted"}. Logins: ${flows.join(", ")}.`;
    const remedy = "/claude logout cannot revoke. Set oauth.revocationEndpoint if there is one.";
    return canRevoke ? { result: "ok", name, detail: found } : { result: "note", name, detail: found, remedy };
  } catch (thrown) {
    const { code, message } = ClaudeError.from(thrown);
    const remedy = code === "config" ? undefined : "Check oauth.issuer, and your network or proxy.";
    return { result: "fix", name, detail: timeout.aborted ? "The issuer does not answer." : message, remedy };
  }
}
