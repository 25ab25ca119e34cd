import { join } from "node:path";
import {
  type RecordedRequest,
  type Reply,
  reply,
  requestText,
  text,
  thinking,
  toolCall,
} from "@pi-claude/model-server";
import { CLOCK_EXTENSION, followClock, type PiSession, runPi } from "@pi-claude/testbed";
import type { Contender } from "../contenders.ts";
import type { Stage } from "../stage.ts";

export const MODEL = "claude-opus-5-5";
export const OTHER_MODEL = "claude-sonnet-5-5";

const COMPANION = join(import.meta.dirname, "companion.ts");
/** The user's pauses before a prompt, in turn. */
export const PAUSE_MINUTES = [1, 3, 8, 2, 20];
const REPLY_SECONDS = 10;
const BYTES_PER_TOKEN = 4;

export interface Prompt {
  /** Tokens of pasted text. */
  paste?: number;
  /** The size in tokens of each file that the model then reads. */
  reads?: number[];
  /** An extension adds a message of one line. */
  note?: boolean;
  /** The answer to the first request, in place of the model's. */
  failure?: Reply;
}

/** The model reads a file of so many tokens, or runs a job of so many minutes. */
export type Step = { read: number } | { job: number };

/** A user and a model at one contender. Pauses take no real time: they move pi's clock and that of the server's cache. */
export class Desk {
  /** The facts in the newest request that the model answered. Each prompt states one, and a summary keeps them. */
  facts: string[] = [];
  /** Prompts that ended in an error which the script did not call for. */
  unanswered = 0;
  /** pi's requests to keep the cache warm. */
  warmings = 0;
  readonly stage: Stage;
  readonly #contender: Contender;
  readonly #replies: Reply[] = [];
  readonly #pauses: number[];
  readonly #followClock: ReturnType<typeof followClock>;
  #pi!: PiSession;
  #prompts = 0;

  constructor(contender: Contender, stage: Stage, pauses = PAUSE_MINUTES) {
    this.#contender = contender;
    this.stage = stage;
    this.#pauses = pauses;
    this.#followClock = followClock(stage.box, stage.server);
    stage.server.script = (request) => this.#answer(request);
  }

  async open(args: string[] = []): Promise<void> {
    const extensions = [...this.#contender.extensions, COMPANION, CLOCK_EXTENSION];
    this.#pi = await this.stage.start({ model: MODEL, extensions, args });
  }

  async close(): Promise<void> {
    await this.#pi.close();
  }

  async pause(minutes: number): Promise<void> {
    await this.command(`/pause ${minutes}`);
  }

  async prompt({ paste = 0, reads = [], note, failure }: Prompt = {}): Promise<void> {
    const number = this.#prompts++;
    await this.pause(this.#pauses[number % this.#pauses.length] ?? 0);
    const steps = reads.map((read) => ({ read }));
    this.#replies.push(...(failure ? [failure] : []), ...this.#repliesFor(number, steps));
    await this.#pi.prompt(`FACT-${number}. ${filler("the paste", paste)}Go on.${note ? " [note]" : ""}`);
    if (this.#replies.splice(0).length > 0 && !failure) this.unanswered++;
  }

  /** One whole `pi -p`, in place of a session. */
  async print(steps: Step[]): Promise<void> {
    const { host, provider, extensions } = this.#contender;
    const number = this.#prompts++;
    this.#replies.push(...this.#repliesFor(number, steps));
    const options = { provider, model: MODEL, extensions: [...extensions, CLOCK_EXTENSION], env: { CLOCK_TOOL: "1" } };
    await runPi(this.stage.box, host, ["-p", `FACT-${number}. Go on.`], options);
    if (this.#replies.splice(0).length > 0) this.unanswered++;
  }

  async command(line: string): Promise<void> {
    await this.#pi.prompt(line);
  }

  async switchModel(modelId: string): Promise<void> {
    await this.#pi.send({ type: "set_model", provider: this.#contender.provider, modelId });
  }

  #repliesFor(prompt: number, steps: Step[]): Reply[] {
    const calls = steps.map((step, at) => {
      if ("job" in step) return reply(text("Running."), toolCall("slow_job", { minutes: step.job }));
      const path = `file-${prompt}-${at}.txt`;
      this.stage.box.write(path, filler(path, step.read));
      return reply(thinking("The next file."), text("Reading."), toolCall("read", { path }));
    });
    return [...calls, reply(thinking("That is all."), text("Done."))];
  }

  #answer(request: RecordedRequest): Reply | undefined {
    if (this.#followClock().isWarming) {
      this.warmings++;
      return { ...reply(text("I")), stopReason: "max_tokens" };
    }
    this.stage.server.advanceClock(REPLY_SECONDS * 1000);
    const content = requestText(request);
    const facts = [...new Set(content.match(/FACT-\d+/g))];
    if (content.includes("You are a context summarization assistant.")) {
      return reply(text(`${facts.join(" ")}\n${filler("the summary", 800)}`));
    }
    this.facts = facts;
    return this.#replies.shift();
  }
}

function filler(name: string, tokens: number): string {
  return "".padEnd(tokens * BYTES_PER_TOKEN, `A line of ${name}, with a few more words in it.\n`);
}
