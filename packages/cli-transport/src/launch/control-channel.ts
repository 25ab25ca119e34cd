import { setTimeout as sleep } from "node:timers/promises";
import { aborted } from "@pi-claude/pi-stream";
import {
  ClaudeError,
  type CliFrame,
  encodeFrame,
  type Handshake,
  type HostFrame,
  type HostRequest,
  readFrames,
} from "@pi-claude/wire-protocol";
import type { ContextUsage } from "../history/tally.ts";
import type { Program } from "../process/program.ts";
import type { Findings } from "./check-settings.ts";
import type { ClaudeProcess, Phase } from "./claude-process.ts";
import type { Launch } from "./describe-launch.ts";
import { DriftError } from "./drift.ts";
import { answerControlRequest, shakeHands } from "./handshake.ts";
import { exitError, RefusalError } from "./process-errors.ts";

/** How long after a pipe closes the exit is waited for, since it explains more. */
const EXIT_WAIT_MS = 1000;

/** The control protocol with one `claude` process. */
export class ControlChannel {
  /** Without the ways to end it, which would not spare a renewal of the login. */
  readonly program: Pick<Program, "pid" | "exited" | "hold">;
  /** As `ClaudeProcess.released`. */
  readonly released: Promise<void>;
  /** How many entries of history it was started with. */
  readonly loaded: number;
  /** Resolves once it has pi's prompt and tools. */
  ready: Promise<Handshake>;
  /** What its settings mean for a request, once it is ready. */
  findings: Findings | undefined;
  /** Its own count of what it has loaded, if it has given one that holds all of that. */
  counted: ContextUsage | undefined;
  /** Only on a spare: whether no request has come for it yet. */
  isWaiting: (() => boolean) | undefined;
  /**
   * For a process that sets to work without a prompt. Sees each frame that is read. If it returns true for a control
   * request, the answer is left to its owner.
   */
  intercept: ((frame: CliFrame) => boolean) | undefined;
  readonly #process: ClaudeProcess;
  readonly #launch: Launch;
  readonly #frames: AsyncGenerator<CliFrame, void>;
  /** A read that began while it waited as a spare. */
  #ahead: Promise<CliFrame | undefined> | undefined;
  #env: Record<string, string>;
  #writes = Promise.resolve(true);
  #requests = 0;
  #failure: ClaudeError | undefined;
  #phase: Phase = "starting";
  #stopped = false;
  #mayAsk = false;

  constructor(process: ClaudeProcess, launch: Launch, env: Record<string, string>, loaded: number) {
    this.#process = process;
    this.program = process.program;
    this.released = process.released;
    this.loaded = loaded;
    this.#launch = launch;
    this.#env = env;
    this.#frames = readFrames(process.program.stdout);
    this.ready = this.#handshake();
  }

  /** Makes it a spare, and reads its output while it waits. Rejects if it fails meanwhile, or asks the model. */
  async standBy(isWaiting: () => boolean): Promise<void> {
    this.isWaiting = isWaiting;
    await this.ready;
    while (isWaiting()) {
      this.#ahead = this.#read();
      await this.#ahead;
      if (isWaiting()) await this.next();
    }
  }

  /** The next frame. Control requests have been answered. Rejects when the process fails or ends. */
  async next(): Promise<CliFrame> {
    const reading = this.#ahead ?? this.#read();
    this.#ahead = undefined;
    const frame = await reading;
    if (!frame && !this.#failure) await this.#failAsEnded();
    if (frame && !this.#mayAsk && !this.intercept && isAsking(frame)) {
      this.#phase = "asking";
      this.fail(new DriftError(this.isWaiting ? "spare asks" : "asks at start"));
    }
    if (!frame || this.#failure) throw this.#failure;
    if (frame.type === "result") this.#phase = "idle";
    if (this.intercept?.(frame)) return frame;
    // A process that has stopped reading may still have its whole reply in the pipe.
    if (frame.type === "control_request") void this.#write(answerControlRequest(frame, this.#launch));
    return frame;
  }

  /** Sends a frame that the request cannot do without. */
  send(frame: HostFrame): void {
    if (frame.type === "control_response") this.#phase = "asking";
    if (frame.type === "user") this.#phase = frame.shouldQuery === false ? "starting" : "asking";
    this.#mayAsk ||= this.#phase === "asking";
    void this.#write(frame).then((written) => (written ? undefined : this.#failAsEnded()));
  }

  /** Other frames that arrive before the response are dropped. */
  async ask(request: HostRequest, onFrame?: (frame: CliFrame) => void): Promise<unknown> {
    const id = `pi-${++this.#requests}`;
    this.send({ type: "control_request", request_id: id, request });
    for (;;) {
      const frame = await this.next();
      onFrame?.(frame);
      if (frame.type !== "control_response" || frame.response.request_id !== id) continue;
      if (frame.response.subtype === "success") return frame.response.response;
      throw new RefusalError(`the control request ${request.subtype}`);
    }
  }

  /** Changes variables in the running process. Returns the id of the response to come, if anything changes. */
  setEnv(changes: Readonly<Record<string, string>>): string | undefined {
    if (Object.entries(changes).every(([name, value]) => this.#env[name] === value)) return undefined;
    this.#env = { ...this.#env, ...changes };
    const id = `pi-${++this.#requests}`;
    const request = { subtype: "apply_flag_settings", settings: { env: this.#env } } as const;
    void this.#write({ type: "control_request", request_id: id, request });
    return id;
  }

  /** Ends the process, and makes every wait on it reject with the first such error. */
  fail(error: ClaudeError): void {
    this.#failure ??= error;
    this.#stop(this.#phase);
    const { stdout } = this.#process.program;
    // With its output closed, a CLI that is asked to exit takes seconds over it.
    if (this.#phase === "idle") void this.released.then(() => stdout.destroy());
    else stdout.destroy();
  }

  /** Ends the process. Never rejects. */
  end(): Promise<void> {
    this.fail(aborted());
    return this.released;
  }

  /** Ends the process at once. What it has printed can still be read. */
  kill(): void {
    this.#stop("asking");
  }

  /** Undefined at the end of the output. Never rejects. */
  async #read(): Promise<CliFrame | undefined> {
    try {
      return (await this.#frames.next()).value ?? undefined;
    } catch (error) {
      if (error instanceof ClaudeError && error.code === "protocol") this.fail(error);
      return undefined;
    }
  }

  #stop(phase: Phase): void {
    this.#stopped = true;
    this.#process.stop(phase);
  }

  async #handshake(): Promise<Handshake> {
    const { handshake, findings } = await shakeHands(this, this.#launch);
    this.#process.reportedPid = handshake.pid;
    this.findings = findings;
    this.#phase = "idle";
    return handshake;
  }

  /** One frame at a time, each after the pipe has taken the one before. A process that was told to end gets no more. */
  #write(frame: HostFrame): Promise<boolean> {
    const { stdin } = this.#process.program;
    this.#writes = this.#writes.then(
      () =>
        !this.#stopped &&
        new Promise<boolean>((resolve) => stdin.write(encodeFrame(frame), (error) => resolve(!error))),
    );
    return this.#writes;
  }

  async #failAsEnded(): Promise<void> {
    if (this.#failure) return;
    const { program, startFailure } = this.#process;
    const exit = await (startFailure ??
      Promise.race([program.finished, sleep(EXIT_WAIT_MS, undefined, { ref: false })]));
    this.fail(exitError(exit, program.stderr, this.#launch));
  }
}

function isAsking(frame: CliFrame): boolean {
  return frame.type === "stream_event" || (frame.type === "system" && frame.status === "requesting");
}
