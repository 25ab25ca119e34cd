import { printable } from "@pi-claude/user-setup/files";
import { PROVIDER } from "../names.ts";
import type { Settings } from "../session/settings.ts";
import { sharedState } from "../session/shared-state.ts";
import { accountFolder } from "./account-folder.ts";
import type { Needs } from "./parts.ts";
import type { Line, Rows } from "./report.ts";
import { askCli, cliSignIn, oauthSignIn, payerUnderStop, type SignIn } from "./sign-in.ts";

type ConnectionNeeds = Needs<"settings" | "transports" | "watch" | "ctx">;

/** The transport in use, its sign-in and who pays. With `usage`, the plan's limits are brought up to date too. */
export async function connection(needs: ConnectionNeeds, options: { usage?: boolean } = {}): Promise<Rows> {
  const { settings, transports, ctx } = needs;
  const { blocked } = settings.loaded;
  if (blocked) return { lines: [["Problem", blocked]], failed: true };
  if (settings.transport === "cli") return throughCli(needs, options);
  const oauth = await transports.oauth();
  const first: Line[] = [["Transport", "oauth, a direct bearer connection"], ...server(oauth.baseUrl)];
  return rows(first, oauthSignIn(oauth.tokenSource()), ctx.model);
}

/** What chose the transport: the command, a variable or a file. Nothing, for the default. */
export function transportSource(settings: Settings): string | undefined {
  return sharedState().transport ? "/claude transport" : settings.loaded.sources.transport;
}

/** Who pays while pi uses another provider, which our sign-in has no part in. */
export function otherPayer(model: { provider: string } | undefined): string | undefined {
  if (!model || model.provider === PROVIDER) return undefined;
  return `pi's own sign-in for provider "${printable(model.provider)}", whose model is selected`;
}

async function throughCli(needs: ConnectionNeeds, options: { usage?: boolean }): Promise<Rows> {
  const { settings, watch, ctx } = needs;
  const { path, source } = accountFolder(settings);
  const folder: Line = ["Account", `the one in ${path}${source ? ` (${source})` : ""}`];
  const asked = await askCli(needs, options);
  if (asked.type === "failed") {
    return { lines: [["Transport", "cli"], folder, ["Problem", asked.error.message]], failed: true };
  }
  const { account, claude_code_version: version } = asked.cli;
  const { useApiKey, allowUsageCredits } = settings.config.cli;
  const signIn = cliSignIn(account, source);
  const who = [account?.email, account?.organization].filter(Boolean).join(", ");
  const { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: baseUrl } = settings.places.env;
  // The CLI's own settings can hand it a key all the same.
  const isWithheld = key && !useApiKey && account?.apiKeySource !== "ANTHROPIC_API_KEY";
  const withheld = isWithheld ? "\nANTHROPIC_API_KEY is withheld (cli.useApiKey is off)" : "";
  const method = `${signIn.method}${who && ` (${who})`}${withheld}`;
  const payer = payerUnderStop(watch.stops(ctx.model?.id), allowUsageCredits) ?? signIn.payer;
  const transport: Line = ["Transport", `cli, through Claude Code${version ? ` ${version}` : ""}`];
  const problem = signIn.problem ?? asked.stopProblem;
  return rows([transport, ...server(baseUrl), folder], { method, payer, problem }, ctx.model);
}

/** Only the host, since the rest of an address may hold a secret. */
function server(baseUrl: string | undefined): Line[] {
  return baseUrl && URL.canParse(baseUrl) ? [["Server", new URL(baseUrl).host]] : [];
}

function rows(first: Line[], { method, payer, problem }: SignIn, model: { provider: string } | undefined): Rows {
  const last: Line = problem ? ["Problem", problem] : ["Who pays", otherPayer(model) ?? payer];
  return { lines: [...first, ["Sign-in", method], last], failed: problem !== undefined };
}
