import { join } from "node:path";
import { TESTED_VERSION } from "@pi-claude/cli-transport";
import type { SelfTestResult } from "@pi-claude/cli-transport/self-test";
import manifest from "../../../package.json" with { type: "json" };
import { ai } from "../../host/pi-ai.ts";
import type { Core } from "../../session/settings.ts";
import { readCache, writeCache } from "../common.ts";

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
}

/** By then the first request has left, and a short `pi -p` has ended. */
const DELAY_MS = 2000;
/** While one pi runs it, no other does. If that pi exits first, none starts it again for this long. */
const CLAIM_MS = 10 * 60_000;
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
    const { session, notices } = this.#core;
    if (this.#seen.has(cli)) return;
    this.#seen.add(cli);
    session.later(async () => {
      const earlier = this.#stored(cli);
      if (this.#running.has(cli) || (earlier ? !isDue(earlier) : cli === TESTED_VERSION)) return;
      this.#store({ advice: {}, ...earlier, cli, again: Date.now() + CLAIM_MS });
      const told = noticeOf(await this.run(cli));
      if (told && told !== earlier?.told && !session.signal.aborted) notices.notify(told);
    }, DELAY_MS);
  }

  /** Joins a run that is under way. */
  run(cli = "unknown"): Promise<SelfTestResult> {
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
    const advice = isFinished ? result.advice : (this.#stored(cli)?.advice ?? {});
    const hasAdvice = Object.keys(advice).length > 0;
    // Whatever stopped it, or needs a way round, may have been a wrapper or a busy machine.
    const isFinal = isFinished && !hasAdvice;
    this.#store({ cli, advice, told: noticeOf(result), again: isFinal ? undefined : Date.now() + DAY_MS });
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
