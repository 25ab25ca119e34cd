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
import type { PiSession } from "@pi-claude/testbed";
import type { Contender } from "../contenders.ts";
import type { Stage } from "../stage.ts";

export const MODEL = "claude-opus-5-5";
export const OTHER_MODEL = "claude-sonnet-5-5";

const COMPANION = join(import.meta.dirname, "companion.ts");
/** The user's pauses before a prompt, in turn. */
const PAUSE_MINUTES = [1, 3, 8, 2, 20];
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

/** A user and a model at one contender. Time passes only on the clock of the server's cache. */
export class Desk {
  /** The facts in the newest request that the model answered. Each prompt states one, and a summary keeps them. */
  facts: string[] = [];
  /** Prompts that ended in an error which the script did not call for. */
  unanswered = 0;
  readonly stage: Stage;
  readonly #contender: Contender;
  readonly #replies: Reply[] = [];
  #pi!: PiSession;
  #prompts = 0;

  constructor(contender: Contender, stage: Stage) {
    this.#contender = contender;
    this.stage = stage;
    stage.server.script = (request) => this.#answer(request);
  }

  async open(args: string[] = []): Promise<void> {
    const extensions = [...this.#contender.extensions, COMPANION];
    this.#pi = await this.stage.start({ model: MODEL, extensions, args });
  }

  async close(): Promise<void> {
    await this.#pi.close();
  }

  pause(minutes: number): void {
    this.stage.server.advanceClock(minutes * 60_000);
  }

  async prompt({ paste = 0, reads = [], note, failure }: Prompt = {}): Promise<void> {
    const number = this.#prompts++;
    this.pause(PAUSE_MINUTES[number % PAUSE_MINUTES.length] ?? 0);
    const calls = reads.map((tokens, at) => {
      const path = `file-${number}-${at}.txt`;
      this.stage.box.write(path, filler(path, tokens));
      return reply(thinking("The next file."), text("Reading."), toolCall("read", { path }));
    });
    this.#replies.push(...(failure ? [failure] : []), ...calls, reply(thinking("That is all."), text("Done.")));
    await this.#pi.prompt(`FACT-${number}. ${filler("the paste", paste)}Go on.${note ? " [note]" : ""}`);
    if (this.#replies.splice(0).length > 0 && !failure) this.unanswered++;
  }

  async command(line: string): Promise<void> {
    await this.#pi.prompt(line);
  }

  async switchModel(modelId: string): Promise<void> {
    await this.#pi.send({ type: "set_model", provider: this.#contender.provider, modelId });
  }

  #answer(request: RecordedRequest): Reply | undefined {
    this.pause(REPLY_SECONDS / 60);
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
