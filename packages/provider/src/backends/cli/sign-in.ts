import { isSignedOut, type PlanStop } from "@pi-claude/cli-transport";
import { signInRemedy } from "@pi-claude/cli-transport/process";
import type { Account, Handshake } from "@pi-claude/wire-protocol";
import type { Settings } from "../../session/settings.ts";
import type { Connection, Row, SignIn } from "../backend.ts";
import { NOBODY, serverRows } from "../common.ts";
import type { Asked } from "../limits/plan.ts";

const CLOUDS: ReadonlyMap<string, string> = new Map([
  ["bedrock", "Amazon Bedrock"],
  ["vertex", "Google Vertex AI"],
  ["foundry", "Microsoft Foundry"],
]);
const SIGNED_OUT = "The claude program is not signed in.";
const KEY_OWNER = "the API key's account, per token";

export const PLAN_REFUSED = {
  payer: `${NOBODY}: the service has refused to bill your plan`,
  remedy: "That is its decision. You can pay with usage credits, an API key or a gateway.",
};

/** `stops` are those on the selected model. */
export function cliConnection(settings: Settings, asked: Asked, stops: PlanStop[], planIsRefused: boolean): Connection {
  const { config, places, claudeFolder } = settings;
  const { path, source } = claudeFolder;
  const folder: Row = ["Account", `the one in ${path}${source ? ` (${source})` : ""}`];
  if (asked.type === "failed") return { rows: [["Transport", "cli"], folder], problem: asked.error.message };
  const { account, claude_code_version: version, usage } = asked.cli;
  const { method, payer, problem } = signInOf(settings, asked.cli);
  const who = [account?.email, account?.organization].filter(Boolean).join(", ");
  const { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: baseUrl } = places.env;
  // The CLI's own settings can hand it a key all the same.
  const isWithheld = key && !config.cli.useApiKey && account?.apiKeySource !== "ANTHROPIC_API_KEY";
  const withheld = isWithheld ? "\nANTHROPIC_API_KEY is withheld (cli.useApiKey is off)" : "";
  const usual = planIsRefused ? `${PLAN_REFUSED.payer}\n${PLAN_REFUSED.remedy}` : payer;
  return {
    rows: [
      ["Transport", `cli, through Claude Code${version ? ` ${version}` : ""}`],
      ...serverRows(baseUrl),
      folder,
      ["Sign-in", `${method}${who && ` (${who})`}${withheld}`],
    ],
    payer: payerUnderStop(stops, config.cli.allowUsageCredits) ?? usual,
    problem: problem ?? asked.stopProblem,
    usage,
  };
}

/** As `cliSignIn`, and a problem comes with its remedy for the program and the account in use. */
export function signInOf({ cliPlace }: Settings, { account, claude_code_version: version }: Handshake): SignIn {
  const signIn = cliSignIn(account);
  return signIn.problem ? { ...signIn, problem: `${SIGNED_OUT} ${signInRemedy(cliPlace, version)}` } : signIn;
}

/** Goes through the credentials in the order in which the CLI chooses. */
export function cliSignIn(account: Account = {}): SignIn {
  const { apiProvider = "firstParty", subscriptionType: plan } = account;
  const [token, key] = [account.tokenSource, account.apiKeySource].map((name) => (name === "none" ? undefined : name));
  if (isSignedOut({ account })) return { method: "none", payer: NOBODY, problem: SIGNED_OUT };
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

/** Who pays for a model that these stops cover. Nothing, if they leave the usual payer. */
function payerUnderStop(stops: PlanStop[], creditsAllowed: boolean): string | undefined {
  if (stops.length === 0) return undefined;
  const onCredits = stops.some(({ reason }) => reason !== "spent");
  if (!onCredits) return `${NOBODY}: the plan is spent`;
  return creditsAllowed ? "your usage credits" : `${NOBODY}: usage credits would, so requests are stopped`;
}
