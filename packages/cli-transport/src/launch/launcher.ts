import { createHash, randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import type { Handshake } from "@pi-claude/wire-protocol";
import type { CliEvent } from "../events.ts";
import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { findClaude } from "../process/find-program.ts";
import { type Advice, IDLE_SECONDS } from "../settings.ts";
import { checkLoaded } from "./check-loaded.ts";
import { refuseUnpinned } from "./check-settings.ts";
import type { ControlChannel } from "./control-channel.ts";
import { startSeconds } from "./deadline.ts";
import type { Launch, LaunchPlace } from "./describe-launch.ts";
import { Drift, DriftError } from "./drift.ts";
import { OlderCliError, refuseOlder } from "./older-versions.ts";
import { RefusalError } from "./process-errors.ts";
import { askVersion, explainRefusal, textNotice } from "./refusal.ts";
import { SignedInReader } from "./signed-in.ts";
import { spawnClaude } from "./spawn-claude.ts";

/** A version manager's shim stays the same file through an update, so a refusal also expires. */
const REFUSAL_MS = 10 * 60_000;
/** How long a start is tried again. A CLI that has never run is more likely not installed than being updated. */
const PATIENCE_MS = { hasRun: 10_000, neverRan: 2000 };

/** Starts the user's CLI and owns its processes. It learns which form of history this CLI takes. */
export class Launcher {
  readonly drift: Drift;
  readonly #place: Omit<LaunchPlace, "form">;
  readonly #emit: (event: CliEvent) => void;
  readonly #running = new Set<ControlChannel>();
  #refusal: { refused: string; file: string | undefined; until: number } | undefined;
  #printed: { file: string | undefined; until: number; version: Promise<string | undefined> } | undefined;
  #hasRun = false;

  constructor(
    place: Omit<LaunchPlace, "form" | "signedIn">,
    emit: (event: CliEvent) => void,
    adviceFor?: (version: string | undefined) => Advice | undefined,
  ) {
    this.drift = new Drift(emit, adviceFor);
    this.#place = { ...place, signedIn: new SignedInReader() };
    this.#emit = emit;
  }

  get place(): LaunchPlace {
    const { version, needsText } = this.drift;
    return { ...this.#place, version, form: this.#refused || needsText ? "text" : "turns" };
  }

  start(launch: Launch, entries: Entry[], maxTokens: number, conversation?: string): ControlChannel {
    const sessionId = conversation ? toUuid(conversation) : randomUUID();
    const controlEnv = { ...launch.controlEnv, ...this.#place.settings.pinnedEnv };
    const cli = spawnClaude({ launch: { ...launch, controlEnv }, entries, maxTokens, sessionId });
    this.#hasRun ||= cli.program.pid !== undefined;
    this.#running.add(cli);
    void cli.released.then(() => this.#running.delete(cli));
    cli.ready = cli.ready
      .then((handshake) => this.#check(cli, launch, entries, handshake).then(() => handshake))
      .catch((error: unknown) => this.#learnFrom(error, launch));
    // A spare may fail with nobody waiting for it.
    cli.ready.catch(() => cli.end());
    return cli;
  }

  /** Whether a request that was planned for `place`, and failed in this way, is to be made anew in another form. */
  needsOtherForm(place: LaunchPlace, error: unknown): boolean {
    const isOfForm = error instanceof RefusalError || error instanceof DriftError;
    return error instanceof OlderCliError || (isOfForm && formOf(place).fallback === this.place.form);
  }

  /** Runs `work`, and once more if it turns out to have planned for a form that does not work. */
  async inWorkingForm<Result>(work: (place: LaunchPlace) => Promise<Result>): Promise<Result> {
    const { place } = this;
    try {
      return await work(place);
    } catch (error) {
      if (this.needsOtherForm(place, error)) return work(this.place);
      throw error;
    }
  }

  /** How long to try again while no process starts, as in a shortage or during the CLI's update. */
  get patienceMs(): number {
    return this.#hasRun ? PATIENCE_MS.hasRun : PATIENCE_MS.neverRan;
  }

  /** The next start assumes a current CLI again. */
  forgetVersion(): void {
    this.#refusal = undefined;
  }

  async endAll(): Promise<void> {
    await Promise.all([...this.#running].map((cli) => cli.end()));
  }

  /** Throws unless the process may be given a prompt: its form must work, and it must hold all of `entries`. */
  async #check(cli: ControlChannel, launch: Launch, entries: Entry[], handshake: Handshake): Promise<void> {
    const { drift } = this;
    refuseUnpinned(cli.findings, this.#place.settings.pinnedEnv);
    handshake.claude_code_version ??= await this.#printedVersion(launch);
    drift.meet(handshake.claude_code_version);
    const refused = !formOf(launch).fallback && this.#refused;
    if (refused) this.#emit({ type: "notice", message: textNotice(refused, drift.version) });
    if (this.#isRuledOut(launch)) throw new DriftError("history");
    refuseOlder(drift.version, launch);
    const seconds = startSeconds(this.#place.settings.idleTimeoutSeconds ?? IDLE_SECONDS) / 2;
    await checkLoaded(cli, { launch, entries, seconds }, drift);
  }

  /** Throws the error that the failure of a starting process stands for. */
  async #learnFrom(error: unknown, launch: Launch): Promise<never> {
    if (error instanceof DriftError && !this.#isRuledOut(launch)) this.drift.report(error.mechanism);
    if (!(error instanceof RefusalError)) throw error;
    if (!formOf(launch).fallback) throw await explainRefusal(error, launch);
    this.drift.meet(await this.#printedVersion(launch));
    this.#refusal = { refused: error.refused, file: this.#fileStamp(), until: Date.now() + REFUSAL_MS };
    throw error;
  }

  /** Whether this launch's form is known not to work, from advice or from an earlier request. */
  #isRuledOut(launch: Launch): boolean {
    return formOf(launch).fallback !== undefined && this.drift.needsText;
  }

  /** What `--version` prints, for a CLI that names none in a handshake. */
  #printedVersion(launch: Launch): Promise<string | undefined> {
    const file = this.#fileStamp();
    if (!this.#printed || this.#printed.file !== file || this.#printed.until < Date.now()) {
      this.#printed = { file, until: Date.now() + REFUSAL_MS, version: askVersion(launch) };
    }
    return this.#printed.version;
  }

  /** What the installed CLI has refused of real turns. */
  get #refused(): string | undefined {
    const refusal = this.#refusal;
    return refusal && refusal.until > Date.now() && refusal.file === this.#fileStamp() ? refusal.refused : undefined;
  }

  /** Changes when an update replaces the program, or points its link at another file. */
  #fileStamp(): string | undefined {
    const path = findClaude(this.#place.settings.command, this.#place.env);
    const file = path && statSync(path, { throwIfNoEntry: false });
    return file && `${file.ino} ${file.size} ${file.mtimeMs}`;
  }
}

/** The CLI takes only a UUID, and a gateway may route by it, so a conversation keeps one. */
function toUuid(conversation: string): string {
  const hex = createHash("sha256").update(conversation).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}
