import { join } from "node:path";
import { TESTED_VERSION } from "@pi-claude/cli-transport";
import type { SelfTestResult } from "@pi-claude/cli-transport/self-test";
import manifest from "../../../package.json" with { type: "json" };
import { ai } from "../../host/pi-ai.ts";
import type { Core } from "../../session/settings.ts";
import { readCache, writeCache } from "../cache-file.ts";

/** The last run on one version of the CLI. `claude-self-test.json` has a list of these in `runs`, the newest last. */
interface Run {
  /** Its version. */
  cli: string;
  /** The version of pi-claude, `cli.systemPrompt` and `cli.tools`. A run with others counts as none. */
  by: string;
  /** When to run it again, in milliseconds since 1970. Never, if absent. */
  again?: number;
  advice: SelfTestResult["advice"];
  /** What the user was told. */
  told?: string;
  /** What the next pi with an interface is to tell the user. */
  untold?: string;
  /** A pi is running it now, or exited while it was. */
  state?: "claimed" | "dropped";
}

/** By then the first request has left, and a short `pi -p` has ended. */
const DELAY_MS = 2000;
/** While one pi runs it, no other does. If that pi is killed, none starts it again for this long. */
const CLAIM_MS = 10 * 60_000;
/** How long a pi waits before it looks at a claimed or dropped run again. */
const WAIT_MS = 30_000;
const DAY_MS = 24 * 60 * 60_000;
const KEPT = 10;

/** Runs the self-test for the doctor, and in the background on a version that we have not tested. Keeps its advice. */
export class SelfTests {
  readonly #core: Core;
  readonly #onAdvice: () => void;
  /** The versions that this session has seen to. */
  readonly #seen = new Set<string>();
  readonly #running = new Map<string, Promise<SelfTestResult>>();
  /** The last run of this session, in case the agent folder is read-only. */
  #last: Run | undefined;

  /** `onAdvice` is called when a run has found that requests must go another way. */
  constructor(core: Core, onAdvice: () => void) {
    this.#onAdvice = onAdvice;
    this.#core = core;
    core.session.onEnd(() => Promise.all(this.#running.values()));
  }

  /** Reads the file each time, since another pi may have finished the test. */
  adviceFor(cli = "unknown"): Run["advice"] | undefined {
    const { history, spares } = this.#stored(cli)?.advice ?? {};
    return { ...(history === "text" && { history }), ...(spares === false && { spares }) };
  }

  /** Takes the version of a handshake. */
  hear(cli = "unknown"): void {
    if (this.#seen.has(cli)) return;
    this.#seen.add(cli);
    this.#core.session.later(() => this.#runIfDue(cli), DELAY_MS);
  }

  /** For the doctor, which shows the result itself. */
  async run(cli = "unknown"): Promise<SelfTestResult> {
    const result = await this.#runOrJoin(cli);
    if (!this.#core.session.signal.aborted) this.#markTold(cli);
    return result;
  }

  async #runIfDue(cli: string, hasWaited = false): Promise<void> {
    const { session, notices } = this.#core;
    if (this.#running.has(cli)) return;
    const earlier = this.#stored(cli);
    const mustRun = earlier ? isDue(earlier) : cli !== TESTED_VERSION;
    // Otherwise each of many short `pi -p` would start the test and drop it.
    const mayBeShort = !session.ctx?.hasUI && !hasWaited;
    if (mustRun ? earlier?.state === "dropped" && mayBeShort : earlier?.state === "claimed") {
      session.later(() => this.#runIfDue(cli, true), WAIT_MS);
      return;
    }
    if (mustRun) await this.#runClaimed({ advice: {}, ...earlier, cli });
    const untold = this.#stored(cli)?.untold;
    if (!untold || session.signal.aborted) return;
    // Without an interface it goes to stderr, which nobody may read, as with a subagent.
    if (session.ctx?.hasUI) this.#markTold(cli);
    if (session.ctx?.hasUI || untold !== earlier?.untold) notices.notify(untold);
  }

  async #runClaimed(earlier: Omit<Run, "by">): Promise<void> {
    const { signal } = this.#core.session;
    const release = (): void => this.#store({ ...earlier, state: "dropped", again: 0 });
    this.#store({ ...earlier, state: "claimed", again: Date.now() + CLAIM_MS });
    signal.addEventListener("abort", release);
    await this.#runOrJoin(earlier.cli).finally(() => signal.removeEventListener("abort", release));
  }

  #markTold(cli: string): void {
    const run = this.#stored(cli);
    if (run?.untold) this.#store({ ...run, told: run.untold, untold: undefined });
  }

  #runOrJoin(cli: string): Promise<SelfTestResult> {
    const running = this.#running.get(cli) ?? this.#runAndStore(cli).finally(() => this.#running.delete(cli));
    this.#running.set(cli, running);
    return running;
  }

  async #runAndStore(cli: string): Promise<SelfTestResult> {
    const { session, settings } = this.#core;
    const { command, systemPrompt, tools } = settings.config.cli;
    const { selfTest } = await import("@pi-claude/cli-transport/self-test");
    const result = await selfTest({
      ai,
      command,
      systemPrompt,
      tools,
      env: settings.places.env,
      signal: session.signal,
    });
    if (session.signal.aborted) return result;
    const isFinished = result.outcome === "finished";
    const earlier = this.#stored(cli);
    const advice = isFinished ? result.advice : (earlier?.advice ?? {});
    const hasAdvice = Object.keys(advice).length > 0;
    // Whatever stopped it, or needs a way round, may have been a wrapper or a busy machine.
    const isFinal = isFinished && !hasAdvice;
    const notice = noticeOf(result);
    const words = notice === earlier?.told ? { told: notice } : { untold: notice };
    this.#store({ cli, advice, ...words, again: isFinal ? undefined : Date.now() + DAY_MS });
    if (hasAdvice) this.#onAdvice();
    return result;
  }

  get #by(): string {
    const { systemPrompt, tools } = this.#core.settings.config.cli;
    return `${manifest.version} ${systemPrompt} ${tools}`;
  }

  get #path(): string {
    return join(this.#core.settings.places.agentDir, "claude-self-test.json");
  }

  #runs(): Run[] {
    const { runs } = readCache(this.#path);
    return Array.isArray(runs) ? runs.filter((run) => typeof run?.cli === "string" && run.advice) : [];
  }

  #stored(cli: string): Run | undefined {
    return [...this.#runs(), this.#last].find((run) => run?.cli === cli && run.by === this.#by);
  }

  #store(given: Omit<Run, "by">): void {
    const run = { ...given, by: this.#by };
    const others = this.#runs().filter(({ cli, by }) => cli !== run.cli || by !== run.by);
    this.#last = run;
    writeCache(this.#path, { runs: [...others, run].slice(-KEPT) });
  }
}

/** A date that is too far ahead comes from a clock that was wrong. */
function isDue({ again }: Run): boolean {
  return again !== undefined && !(again > Date.now() && again <= Date.now() + DAY_MS);
}

function noticeOf({ outcome, version, reason, findings }: SelfTestResult): string | undefined {
  if (outcome !== "finished") {
    const how = outcome === "skipped" ? "was skipped" : "could not finish";
    const cli = version ? `Claude Code ${version}` : "this claude program";
    return `pi-claude's self-test of ${cli} ${how}, so a change in it may go unnoticed. ${reason} /claude doctor tries again.`;
  }
  if (findings.length === 0) return undefined;
  return ["pi-claude's self-test found this:", ...findings.map(({ message }) => message), findings[0]?.remedy].join(
    "\n",
  );
}
