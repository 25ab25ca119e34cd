import { isDeepStrictEqual } from "node:util";
import { type Findings, isOn } from "./check-settings.ts";
import { flagSettings, type Launch } from "./describe-launch.ts";

/**
 * One notice for each setting that outranks what pi asked for. `requestEnv` has the variables of this request alone.
 * No notice shows a managed value, which may be a secret.
 */
export function overrideNotices(findings: Findings, launch: Launch, requestEnv: Record<string, string>): string[] {
  const { managed, userEnv, cappedEffort } = findings;
  const { env: _env, deniedMcpServers: _merged, modelOverrides: _alsoMerged, ...settings } = flagSettings({}, launch);
  const names = [...outranked({ ...launch.controlEnv, ...requestEnv }, managed.env), ...outranked(settings, managed)];
  const notices = names.map(
    (name) => `Your organisation's settings for Claude Code set ${name}, so their value applies in place of pi's.`,
  );
  if (cappedEffort) notices.push(`maxEffortLevel in Claude Code's settings lowers the effort to ${cappedEffort}.`);
  if (isOn(userEnv.CLAUDE_CODE_DISABLE_THINKING) && launch.args.includes("--thinking-display")) {
    notices.push("CLAUDE_CODE_DISABLE_THINKING is set, so the claude program does not ask for pi's thinking level.");
  }
  return notices;
}

function outranked(ours: Record<string, unknown>, theirs: Record<string, unknown> = {}): string[] {
  const differs = (name: string): boolean =>
    !isDeepStrictEqual(theirs[name], ours[name]) && String(theirs[name]) !== ours[name];
  return Object.keys(ours).filter((name) => theirs[name] !== undefined && differs(name));
}
