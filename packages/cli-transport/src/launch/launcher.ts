import { createHash, randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { findProgram } from "../process/find-program.ts";
import type { CliEvent } from "../settings.ts";
import type { ControlChannel } from "./control-channel.ts";
import type { Launch, LaunchPlace } from "./describe-launch.ts";
import { OldCliError } from "./process-errors.ts";
import { SignedInReader } from "./signed-in.ts";
import { spawnClaude } from "./spawn-claude.ts";

/** A version manager's shim stays the same file through an update, so "too old" also expires. */
const TOO_OLD_MS = 10 * 60_000;
/** How long a start is tried again. A CLI that has never run is more likely not installed than being updated. */
const PATIENCE_MS = { hasRun: 10_000, neverRan: 2000 };

/** Starts the user's CLI and owns its processes. From a refused flag, it learns that the CLI is an older one. */
export class Launcher {
  readonly #place: Omit<LaunchPlace, "form">;
  readonly #emit: (event: CliEvent) => void;
  readonly #running = new Set<ControlChannel>();
  #tooOld: { file: string | undefined; until: number } | undefined;
  #hasRun = false;

  constructor(place: Omit<LaunchPlace, "form" | "signedIn">, emit: (event: CliEvent) => void) {
    this.#place = { ...place, signedIn: new SignedInReader() };
    this.#emit = emit;
  }

  get place(): LaunchPlace {
    const old = this.#tooOld && this.#tooOld.until > Date.now() && this.#tooOld.file === this.#fileStamp();
    return { ...this.#place, form: old ? "text" : "turns" };
  }

  start(launch: Launch, entries: Entry[], maxTokens: number, conversation?: string): ControlChannel {
    const sessionId = conversation ? toUuid(conversation) : randomUUID();
    const cli = spawnClaude({ launch, entries, maxTokens, sessionId });
    this.#hasRun ||= cli.program.pid !== undefined;
    this.#running.add(cli);
    void cli.released.then(() => this.#running.delete(cli));
    const { notice } = formOf(launch);
    cli.ready.then(
      () => notice && this.#emit({ type: "notice", message: notice }),
      (error: unknown) => {
        if (error instanceof OldCliError) this.#tooOld = { file: this.#fileStamp(), until: Date.now() + TOO_OLD_MS };
      },
    );
    return cli;
  }

  /** Runs `work`, and once more if it turns out to have planned for a newer CLI. */
  async retryOnOldCli<Result>(work: (place: LaunchPlace) => Promise<Result>): Promise<Result> {
    const { place } = this;
    try {
      return await work(place);
    } catch (error) {
      if (error instanceof OldCliError && formOf(place).fallback) return work(this.place);
      throw error;
    }
  }

  /** How long to try again while no process starts, as in a shortage or during the CLI's update. */
  get patienceMs(): number {
    return this.#hasRun ? PATIENCE_MS.hasRun : PATIENCE_MS.neverRan;
  }

  /** The next start assumes a current CLI again. */
  forgetVersion(): void {
    this.#tooOld = undefined;
  }

  async endAll(): Promise<void> {
    await Promise.all([...this.#running].map((cli) => cli.end()));
  }

  /** Changes when an update replaces the program, or points its link at another file. */
  #fileStamp(): string | undefined {
    const path = findProgram(this.#place.settings.command ?? "claude", this.#place.env);
    const file = path && statSync(path, { throwIfNoEntry: false });
    return file && `${file.ino} ${file.size} ${file.mtimeMs}`;
  }
}

/** The CLI takes only a UUID, and a gateway may route by it, so a conversation keeps one. */
function toUuid(conversation: string): string {
  const hex = createHash("sha256").update(conversation).digest("hex");
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}
