// An entry point of its own, since most runs of pi never need it.
import { readdirSync } from "node:fs";
import { anySignal } from "@pi-claude/pi-stream";
import { ClaudeError } from "@pi-claude/wire-protocol";
import type { CliTransportOptions, PiAi } from "./api.ts";
import { createCliTransport } from "./cli-transport.ts";
import { isSignedOut } from "./launch/handshake.ts";
import { missingCli } from "./launch/process-errors.ts";
import { askVersion } from "./launch/refusal.ts";
import { type Env, findClaude } from "./process/find-program.ts";
import { Supervisor } from "./process/supervisor.ts";
import { type Faults, judge, STOPPED_BY_TRANSPORT } from "./self-test/judge.ts";
import { type Mock, startMock } from "./self-test/mock.ts";
import { play, StepError } from "./self-test/scenario.ts";
import { type Ask, findLeak, leakError, NOT_SHOWN, QUIET, SkipError } from "./self-test/seal.ts";
import { layBait, makeThrowaway, type Throwaway } from "./self-test/throwaway.ts";
import type { Advice, CliSettings, HistoryForm } from "./settings.ts";
import { isBefore, nameOf, TESTED_VERSION, wayOut } from "./version.ts";

export interface SelfTestOptions extends Pick<CliSettings, "command" | "systemPrompt" | "tools"> {
  ai: PiAi;
  /** The CLI gets only what a program needs in order to start, such as PATH. Default: `process.env`. */
  env?: Env;
  signal?: AbortSignal;
}

export interface SelfTestResult {
  /** `"skipped"`: the CLI did not show that it would keep away from the user's login and the service. */
  outcome: "finished" | "skipped" | "unfinished";
  version?: string;
  /** A sentence on why it was skipped or could not finish. */
  reason?: string;
  /** The CLI has passed only if the test has finished and this is empty. */
  findings: Finding[];
  /** What gets round the findings, for the transport's `adviceFor`. */
  advice: Advice;
}

export interface Finding {
  /** A short name, such as `"history"`. */
  check: string;
  /** Names the version, and says what goes wrong. */
  message: string;
  remedy: string;
}

const LIMIT_SECONDS = 120;
const IDLE_SECONDS = 20;

const NEEDS_HOME =
  "The claude program does not start without your home folder. " +
  "If it is a version manager's shim, set cli.command to the program itself.";

const WAYS_ROUND = {
  history: { advice: { history: "text" }, words: "So it gets history as labelled text, without earlier thinking" },
  spares: { advice: { spares: false }, words: "So none is kept ready, and each request starts a little later" },
} as const;

/**
 * Plays a few requests through the user's `claude` program to a mock on loopback, in a throwaway folder and with a
 * made-up token, and compares what arrives with what was asked for. Costs no tokens, and never rejects.
 */
export async function selfTest(options: SelfTestOptions): Promise<SelfTestResult> {
  const { command = "claude", env = process.env } = options;
  const limit = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  const signal = anySignal(options.signal, limit);
  const supervisor = new Supervisor();
  const known: Known = { faults: {}, advice: {} };
  let mock: Mock | undefined;
  try {
    signal.throwIfAborted();
    const program = findClaude(command, env);
    if (!program) throw missingCli(command);
    mock = await startMock();
    const place = makeThrowaway(supervisor.makeFolder(), env, mock.url);
    const run: Run = { ...options, program, signal, supervisor, mock, place };
    // An older CLI names no version in its handshake.
    known.version = await askVersion({ command: program, inheritedEnv: { ...place.env, ...QUIET } }, signal);
    const form = await proveSeal(run, known.version);
    layBait(place);
    const found = await findFaults({ ...run, isOlderThanTested: isBefore(known.version, TESTED_VERSION) }, form, {});
    return resultOf({ ...known, ...found }, "finished");
  } catch (thrown) {
    if (thrown instanceof SkipError && !signal.aborted) return resultOf(known, "skipped", thrown.message);
    const stopped = limit.aborted ? `It took more than ${LIMIT_SECONDS} s.` : "It was cancelled.";
    const { headline, message } = ClaudeError.from(thrown);
    return resultOf(known, "unfinished", signal.aborted ? stopped : (headline ?? message));
  } finally {
    mock?.close();
    await supervisor.close();
  }
}

interface Run extends SelfTestOptions {
  program: string;
  signal: AbortSignal;
  supervisor: Supervisor;
  mock: Mock;
  place: Throwaway;
  isOlderThanTested?: boolean;
}

/** What has been found out so far. */
interface Known extends Pick<SelfTestResult, "version" | "advice"> {
  faults: Faults;
}

/** Throws unless the CLI shows that it keeps to the throwaway folder and the mock. Returns its form of history. */
async function proveSeal(run: Run, version: string | undefined): Promise<HistoryForm> {
  const { supervisor, program, place, signal } = run;
  const ask: Ask = (args) => {
    signal.throwIfAborted();
    const cli = supervisor.start(program, args, { cwd: place.cwd, env: { ...place.env, ...QUIET } });
    signal.addEventListener("abort", () => void cli.end());
    return cli;
  };
  const leak = await findLeak(ask, place);
  if (leak === NOT_SHOWN && !version) throw new SkipError(NEEDS_HOME);
  if (leak) throw leakError(leak);

  // Given no token, it has to be signed out.
  const transport = createCliTransport({ ...transportOptions(run), env: { ...place.env, ...QUIET } });
  const cli = await transport.inspect().finally(() => transport.close());
  if (!isSignedOut(cli)) throw leakError("a wrapper round the claude program gives it a sign-in");
  return cli.history;
}

/** After a fault that there is a way round, it plays again in that way, since the fault hides others. */
async function findFaults(run: Run, form: HistoryForm, advice: Advice): Promise<Pick<Known, "faults" | "advice">> {
  const mayChange = { spares: advice.spares !== false, history: (advice.history ?? form) === "turns" };
  const checkIn = (faults: Faults) => (["spares", "history"] as const).find((name) => faults[name] && mayChange[name]);
  const once = await playOnce(run, advice.history ?? form, advice);
  // One process that was killed is no reason to change how every request is made.
  const faults = checkIn(once) ? await playOnce(run, advice.history ?? form, advice) : once;
  const check = checkIn(faults);
  if (!check) return { faults, advice };
  if (!once[check]) throw new Error("The same requests went wrong in two different ways.");
  const next = await findFaults(run, form, { ...advice, ...WAYS_ROUND[check].advice });
  return { ...next, faults: { [check]: `${faults[check]}. ${WAYS_ROUND[check].words}`, ...next.faults } };
}

async function playOnce(run: Run, form: HistoryForm, advice: Advice): Promise<Faults> {
  const { mock, place, isOlderThanTested: isOlder = false, systemPrompt: mode = "pi" } = run;
  // The transport's own checks can stop a fault before the mock gets to see it.
  const stopped: Faults = {};
  const options: CliTransportOptions<PiAi> = {
    ...transportOptions(run, place.pinnedEnv),
    adviceFor: () => advice,
    onEvent: (event) => event.type === "drift" && Object.assign(stopped, STOPPED_BY_TRANSPORT[event.mechanism]),
  };
  try {
    const played = await play(mock, options, { waitsForSpare: form === "turns" && advice.spares !== false, isOlder });
    const files = readdirSync(place.root, { recursive: true, encoding: "utf8" });
    return { ...judge(played, { form, mode, traces: [...files, ...mock.paths] }), ...stopped };
  } catch (error) {
    if (!(error instanceof StepError) || error.reply.errorCode === "stalled" || form === "text") throw error;
    return Object.keys(stopped).length > 0
      ? stopped
      : { history: "fails on a conversation that it is given as real turns" };
  }
}

function transportOptions(run: Run, pinnedEnv?: Record<string, string>): CliTransportOptions<PiAi> {
  const { ai, program, systemPrompt, tools, place, signal } = run;
  const settings = { command: program, systemPrompt, tools, pinnedEnv, idleTimeoutSeconds: IDLE_SECONDS };
  return { ai, settings, env: { ...place.env, ...pinnedEnv }, cwd: place.cwd, stateDir: place.root, signal };
}

function resultOf(
  { version, faults, advice }: Known,
  outcome: SelfTestResult["outcome"],
  reason?: string,
): SelfTestResult {
  const findings = Object.entries(faults).map(([check, fault]) => ({
    check,
    message: `${nameOf(version)} ${fault}.`,
    remedy: wayOut(version),
  }));
  return { outcome, version, reason, findings, advice };
}
