import manifest from "../../../package.json" with { type: "json" };
import { ANNOUNCES_SETTLING, HOST_VERSION } from "../../host/host.ts";
import { transportSource } from "../connection.ts";
import type { Needs } from "../parts.ts";
import type { Line, Report } from "../report.ts";
import { counted } from "../session-figures.ts";
import { type Asked, askCli, cliSignIn, oauthSignIn, type SignIn } from "../sign-in.ts";
import type { Check } from "./check.ts";
import { checkCli } from "./check-cli.ts";
import { checkConfig } from "./check-config.ts";
import { checkLive, type Live } from "./check-live.ts";
import { checkOauth } from "./check-oauth.ts";
import { checkOtherProviders } from "./check-other-providers.ts";
import { checkPlan } from "./check-plan.ts";
import { checkVariables } from "./check-variables.ts";
import { createScrubber } from "./scrub.ts";

type DoctorNeeds = Needs<
  "session" | "settings" | "notices" | "transports" | "watch" | "mcp" | "carryOver" | "stream" | "ctx"
>;

const MARKS = { ok: "ok  ", note: "note", fix: "FIX " };

/** Gives a report that can be posted in public. Unless `live` is set, it asks no model and runs no token command. */
export async function doctor(needs: DoctorNeeds, { live }: { live: boolean }): Promise<Report> {
  const { settings, notices, transports, mcp, carryOver, ctx } = needs;
  const { config, transport, places } = settings;
  // A blocked config is a guess, so a check of it would be about some other account.
  const known = !settings.loaded.blocked;
  const [asked, oauth] = known
    ? await Promise.all([askCli(needs, { usage: transport === "cli" }), checkOauth(settings, transports)])
    : [];
  const cli = asked ? checkCli(settings, asked) : [];
  const [used = [], unused = []] = transport === "cli" ? [cli, oauth] : [oauth, cli];
  const source = transportSource(settings);
  const chosen: Check = known
    ? { result: "ok", name: "Transport", detail: `${transport}, ${source ? `set by ${source}` : "the default"}` }
    : { result: "note", name: "Transport", detail: "Not checked until the config is fixed." };
  const signIn = live && asked ? await signInInUse(needs, asked) : undefined;
  const tried: Live | undefined = signIn && !signIn.problem ? await checkLive(needs, signIn.payer) : undefined;
  const checks: Check[] = [
    chosen,
    ...used,
    ...(asked ? checkPlan(needs, asked) : []),
    ...unused.map((check): Check => (check.result === "fix" ? notInUse(check) : check)),
    ...checkOtherProviders(ctx, ANNOUNCES_SETTLING),
    ...checkConfig(settings, ctx),
    ...checkVariables(places.env, transport, config),
    ...(await mcp.check(ctx)).map(({ ok, ...check }): Check => ({ result: ok ? "ok" : "fix", name: "MCP", ...check })),
    ...(await carryOver.check(ctx)),
    ...(tried?.checks ?? []),
  ];

  const account = asked?.type === "answered" ? asked.cli.account : undefined;
  const scrub = createScrubber({ ...places, cwd: ctx.cwd, config, account });
  for (const error of new Set(tried?.errors))
    notices.notify(`Live check (read this before you share it): ${scrub(error)}`);
  const rows = checks.map(({ result, name, detail, remedy }): Line => {
    return [`${MARKS[result]} ${name}`, scrub(remedy ? `${detail}\n${remedy}` : detail)];
  });
  const problems = checks.filter(({ result }) => result === "fix").length;
  const runtime = process.versions.bun ? `Bun ${process.versions.bun}` : `Node ${process.versions.node}`;
  const versions = `pi-claude ${manifest.version}, pi ${HOST_VERSION}, ${runtime}, ${process.platform} ${process.arch}`;
  const verdict = problems > 0 ? `${counted(problems, "problem")} to fix.` : "No problem found.";
  const requests = live
    ? " The live check needs a working sign-in, so no model request was made."
    : " No model request was made.";
  return { lines: [versions, "", ...rows, "", tried ? verdict : verdict + requests], failed: problems > 0 };
}

async function signInInUse({ settings, transports }: DoctorNeeds, asked: Asked): Promise<SignIn | undefined> {
  if (settings.transport === "oauth") return oauthSignIn((await transports.oauth()).tokenSource());
  return asked.type === "answered" ? cliSignIn(asked.cli.account) : undefined;
}

function notInUse(check: Check): Check {
  return { ...check, result: "note", detail: `For the other transport only: ${check.detail}` };
}
