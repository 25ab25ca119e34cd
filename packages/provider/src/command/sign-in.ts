import { type Inspection, isSignedOut, type PlanStop } from "@pi-claude/cli-transport";
import type { TokenSourceStatus } from "@pi-claude/oauth-transport";
import { type Account, ClaudeError } from "@pi-claude/wire-protocol";
import { windowsOfUsage } from "../plan/windows.ts";
import type { Needs } from "./parts.ts";

/** Neither `method` nor `payer` names a person or an organisation. */
export interface SignIn {
  method: string;
  payer: string;
  /** Why a request would fail. */
  problem?: string;
}

export type Asked =
  /** `stopProblem` says why the account's stops cannot be read. */
  { type: "answered"; cli: Inspection; stopProblem?: string } | { type: "failed"; error: ClaudeError };

const CLOUDS: ReadonlyMap<string, string> = new Map([
  ["bedrock", "Amazon Bedrock"],
  ["vertex", "Google Vertex AI"],
  ["foundry", "Microsoft Foundry"],
]);
const KEY_OWNER = "the API key's account, per token";
const NOBODY = "nobody";

/** A handshake with a fresh process, since the user may have signed in after the last. It asks the model nothing. */
export async function askCli(
  { transports, watch }: Needs<"transports" | "watch">,
  options: { usage?: boolean } = {},
): Promise<Asked> {
  const cli = await transports.inspect(options).catch(ClaudeError.from);
  if (cli instanceof ClaudeError) return { type: "failed", error: cli };
  watch.signedInAs(cli.account, windowsOfUsage(cli.usage));
  try {
    watch.account.list();
    return { type: "answered", cli };
  } catch (error) {
    return { type: "answered", cli, stopProblem: ClaudeError.from(error).message };
  }
}

/** Who pays for a model that these stops cover. Nothing, if they leave the usual payer. */
export function payerUnderStop(stops: PlanStop[], creditsAllowed: boolean): string | undefined {
  if (stops.length === 0) return undefined;
  const onCredits = stops.some(({ reason }) => reason !== "spent");
  if (!onCredits) return `${NOBODY}: the plan is spent`;
  return creditsAllowed ? "your usage credits" : `${NOBODY}: usage credits would, so requests are stopped`;
}

/** Goes through the credentials in the order in which the CLI chooses. `folderSource` is as for `inTerminal`. */
export function cliSignIn(account: Account = {}, folderSource?: string): SignIn {
  const { apiProvider = "firstParty", subscriptionType: plan } = account;
  const [token, key] = [account.tokenSource, account.apiKeySource].map((name) => (name === "none" ? undefined : name));
  if (isSignedOut({ account })) {
    const problem = `The claude program is not signed in. Run ${inTerminal("claude auth login", folderSource)}.`;
    return { method: "none", payer: NOBODY, problem };
  }
  if (apiProvider !== "firstParty") {
    const cloud = CLOUDS.get(apiProvider) ?? apiProvider;
    return { method: cloud, payer: `your ${cloud} account` };
  }
  if (token === "ANTHROPIC_AUTH_TOKEN") {
    return { method: key ? `${token} and ${key}` : token, payer: "the account behind that token" };
  }
  if (key === "ANTHROPIC_API_KEY" || key === "apiKeyHelper") return { method: key, payer: KEY_OWNER };
  if (plan) {
    // The CLI also puts "Claude API" here, for a login without a plan.
    const payer = /\bAPI\b/.test(plan) ? "your Console account, per token" : `your plan (${plan})`;
    return { method: token ?? "the claude program's login", payer };
  }
  if (key) return { method: key, payer: KEY_OWNER };
  if (token?.startsWith("CLAUDE_CODE_OAUTH_TOKEN")) return { method: token, payer: "the plan behind that token" };
  return { method: token ?? "not reported", payer: "not reported by the claude program" };
}

/** Run by hand, the program does not know what chose our account folder (`folderSource`), and would use another. */
export function inTerminal(command: string, folderSource: string | undefined): string {
  const isOurs = folderSource && folderSource !== "CLAUDE_CONFIG_DIR";
  return `"${command}" in a terminal${isOurs ? `, with CLAUDE_CONFIG_DIR set to the folder in ${folderSource}` : ""}`;
}

export function oauthSignIn({ type, label, problem }: TokenSourceStatus): SignIn {
  const behind = { login: "that login", command: "its token", environment: "that token", federation: "its rule" };
  return { method: label, payer: type === "none" ? NOBODY : `the account behind ${behind[type]}`, problem };
}
