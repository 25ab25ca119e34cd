export { changedCli } from "./changed-cli.ts";
export type { CliChange } from "./changed-cli-main.ts";
export { CLOCK_EXTENSION, followClock } from "./clock.ts";
export {
  BUN_HOST,
  CLAUDE_PATH,
  HOST,
  HOSTS,
  type Host,
  NEW_HOST,
  OLD_HOST,
  OLDEST_CLAUDE_PATH,
  PREVIOUS_HOST,
  REPO_ROOT,
} from "./hosts.ts";
export { type PiOptions, piArguments } from "./launch-pi.ts";
export type { PiEvent, PiMessage } from "./pi-event.ts";
export { ACCOUNT, type Account, SECOND_ACCOUNT } from "./plan/accounts.ts";
export type { Plan, PlanOptions } from "./plan/plan.ts";
export type { SandboxProcess } from "./processes.ts";
export { type PiResult, runPi } from "./run-pi.ts";
export { createSandbox, type Sandbox, type SandboxOptions } from "./sandbox.ts";
export { MADE_UP_TOKEN } from "./sealed-env.ts";
export { buildStandalone, STANDALONE_HOST } from "./standalone.ts";
export { type DialogAnswer, type PiImage, type PiSession, type SessionOptions, startPi } from "./start-pi.ts";
export { startTui } from "./start-tui.ts";
export { zonesRoundMidnight } from "./time-zone.ts";
export { until } from "./until.ts";
