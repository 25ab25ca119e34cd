import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RecordedRequest, Reply } from "@pi-claude/model-server";
import { type Host, type PiEvent, type PiSession, REPO_ROOT, type Sandbox, startPi } from "@pi-claude/testbed";
import { Dice } from "./dice.ts";
import type { SharedLogin } from "./login.ts";
import { Model } from "./model.ts";
import { User } from "./user.ts";

const COMPANION = join(import.meta.dirname, "companion.ts");
const READINGS = 60;

/** The header that tells who sent a request, whatever the request holds. */
export const SENDER = "x-conversation";

export interface Vitals {
  bytes: number;
  descriptors: number;
}

interface Shared {
  box: Sandbox;
  login: SharedLogin;
  seed: number;
  report(problem: string): void;
}

/** One pi in a folder of its own, its user and its model. It stops at its first problem. */
export class Conversation {
  readonly mark: string;
  readonly model: Model;
  user!: User;
  compactions = 0;
  readonly #shared: Shared;
  readonly #log: string;
  #pi!: PiSession;
  #replies = 0;
  #failed = false;

  constructor(index: number, shared: Shared) {
    this.mark = `CONVERSATION-${index}`;
    this.model = new Model(this.mark, new Dice(`${shared.seed} model ${index}`), (problem) => this.#fail(problem));
    this.#shared = shared;
    this.#log = shared.box.write(`${this.mark}/debug.log`, "");
    shared.box.write(`${this.mark}/ledger`, "");
  }

  async start(host: Host): Promise<void> {
    const { mark, model } = this;
    const { box, login, seed } = this.#shared;
    this.#pi = await startPi(box, host, {
      cwd: mark,
      extensions: [REPO_ROOT, COMPANION],
      env: { PI_CLAUDE_DEBUG: this.#log, ANTHROPIC_CUSTOM_HEADERS: `${SENDER}: ${mark}` },
      timeoutMs: 900_000,
      keepUpdates: false,
      onEvent: (event) => this.#observe(event),
    });
    this.user = new User({ mark, pi: this.#pi, model, login, dice: new Dice(`${seed} user ${mark}`) });
  }

  answer(request: RecordedRequest): Reply {
    this.#expectOwn(request.body);
    return this.model.answer(request);
  }

  async runWhile(goOn: () => boolean): Promise<void> {
    while (goOn() && !this.#failed) await this.#play(() => this.user.move());
  }

  /**
   * Taken after a plain answer, so that each pi has its spare. Ended processes may take a while to close their pipes,
   * so it waits until the count of descriptors is steady and at most `expected`.
   */
  async vitals(expected = Number.POSITIVE_INFINITY): Promise<Vitals | undefined> {
    this.model.forced = "answer";
    await this.#play(() => this.user.prompt());
    const readings: Vitals[] = [];
    const steady = (): boolean => new Set([1, 2, 3].map((back) => readings.at(-back)?.descriptors)).size === 1;
    while (!this.#failed && readings.length < READINGS) {
      await sleep(1500);
      await this.#pi.prompt("/vitals");
      const reading: Vitals = JSON.parse(this.#pi.notices.findLast((notice) => notice.startsWith("{")) ?? "");
      readings.push(reading);
      if (steady() && reading.descriptors <= expected) break;
    }
    return readings.at(-1);
  }

  /** The processes that have served its requests. */
  served(): { pid: number; warm: boolean }[] {
    const lines = readFileSync(this.#log, "utf8").split("\n").slice(0, -1);
    return lines.filter((line) => line.includes('"step":"process"')).map((line) => JSON.parse(line));
  }

  async finish(): Promise<void> {
    const code = await this.#pi.close();
    if (code !== 0 || this.#pi.stderr) this.#fail(`pi ended with ${code}: ${this.#pi.stderr}`);
    const ran = this.#shared.box.read(`${this.mark}/ledger`).split("\n").slice(0, -1);
    const { calls } = this.model;
    const at = [...calls, undefined].findIndex((id, index) => id !== ran[index]);
    if (at >= 0) this.#fail(`call ${at} was ${ran[at] ?? "not run"}, and the model's was ${calls[at] ?? "none"}`);
  }

  async #play(move: () => Promise<unknown>): Promise<void> {
    if (this.#failed) return;
    await move().catch((error: Error) => this.#fail(error.message));
    const { moves } = this.model;
    if (moves.length !== this.#replies) {
      const errors = JSON.stringify(this.#pi.events).match(/"errorMessage":"(?:[^"\\]|\\.)*"/g);
      this.#fail(
        `${moves.length} requests for ${this.#replies} replies, after ${moves.slice(-4)}: ${[...new Set(errors)]}`,
      );
    }
    this.#pi.events.length = 0;
  }

  #observe(event: PiEvent): void {
    const { type, message, assistantMessageEvent } = event as PiEvent & Record<string, Record<string, unknown>>;
    if (type === "compaction_start") this.model.summariesDue = 2;
    if (type === "compaction_end") this.model.summariesDue = 0;
    if (type === "compaction_end" && event.result) this.compactions++;
    if (type === "extension_error") this.#fail(`an extension threw: ${JSON.stringify(event)}`);
    if (assistantMessageEvent?.type === "toolcall_end") this.#interrupt();
    if (type !== "message_end") return;
    if (message?.role === "assistant") this.#replies++;
    this.#expectOwn(message);
  }

  #expectOwn(content: unknown): void {
    const foreign = JSON.stringify(content)
      .match(/CONVERSATION-\d+/g)
      ?.find((mark) => mark !== this.mark);
    if (foreign) this.#fail(`content of ${foreign} has crossed over`);
  }

  #interrupt(): void {
    const move = this.model.moves.at(-1);
    if (move !== "kill" && move !== "abort") return;
    // Nothing can save a renewal from a SIGKILL, so while one may be under way the user presses Esc instead.
    const pid = move === "kill" && this.#shared.login.isSettled ? this.served().at(-1)?.pid : undefined;
    if (pid) process.kill(pid, "SIGKILL");
    else this.#pi.send({ type: "abort" }).catch((error: Error) => this.#fail(error.message));
  }

  #fail(problem: string): void {
    this.#failed = true;
    this.#shared.report(`${this.mark}: ${problem}`);
  }
}
