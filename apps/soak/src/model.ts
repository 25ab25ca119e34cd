import {
  apiFailure,
  type RecordedRequest,
  type Reply,
  reply,
  requestText,
  text,
  thinking,
  toolCall,
} from "@pi-claude/model-server";
import type { Dice } from "./dice.ts";

const MOVES = { call: 48, answer: 26, "429": 5, cut: 5, abort: 5, kill: 5, "output limit": 3, empty: 3 };
/** Slow enough for the conversations' streams to overlap. */
const PACE = { chunkSize: 100, chunkDelayMs: 20 };
type Move = keyof typeof MOVES;

/** Plays the model in one conversation. Each call appends its own id to a file, where a second run would show. */
export class Model {
  readonly moves: Move[] = [];
  /** The ids of the calls that were sent whole, in a reply that ended well. */
  readonly calls: string[] = [];
  /** Of every kind: turns, summaries and subagents. */
  requests = 0;
  /** How many summary requests pi may still make: a compaction takes one or two. */
  summariesDue = 0;
  /** The next move, in place of the dice's. */
  forced: Move | undefined;
  readonly #mark: string;
  readonly #dice: Dice;
  readonly #report: (problem: string) => void;
  #subagent: { task: string; answer: Reply } | undefined;

  constructor(mark: string, dice: Dice, report: (problem: string) => void) {
    this.#mark = mark;
    this.#dice = dice;
    this.#report = report;
  }

  /** Lets one request with this task through, and returns the text that it will get. */
  expectSubagent(task: string, { stalls }: { stalls: boolean }): string {
    const words = `Done: ${task}`;
    const fault = stalls ? ({ type: "stall", after: "content_block_stop" } as const) : undefined;
    this.#subagent = { task, answer: reply(text(words), { fault }) };
    return words;
  }

  answer(request: RecordedRequest): Reply {
    this.requests++;
    const content = requestText(request);
    if (content.includes("You are a context summarization assistant.")) {
      if (this.summariesDue-- <= 0) this.#report("a summary request that pi did not ask for");
      return reply(text(`The gist of ${this.#mark}.`));
    }
    const subagent = this.#subagent;
    this.#subagent = undefined;
    // A subagent's second request counts as a turn, which then has no reply in pi.
    return subagent && content.includes(subagent.task) ? subagent.answer : this.#turn();
  }

  #turn(): Reply {
    const move = this.forced ?? this.#dice.pick(MOVES);
    this.forced = undefined;
    const id = `${this.#mark}/${this.moves.push(move)}`;
    const thought = thinking(`Thinking in ${id}.`);
    const words = text(`Said in ${id}. `.repeat(20));
    const call = toolCall("bash", { command: `echo ${id} | tee -a ledger` });
    switch (move) {
      case "call":
        this.calls.push(id);
        return reply(thought, words, call, PACE);
      case "answer":
        return reply(thought, words, PACE);
      case "429":
        return apiFailure(429, "rate_limit_error", "Slow down");
      // In these three the call is whole, and must not run all the same.
      case "cut":
        return reply(call, words, { fault: { type: "cut", after: "content_block_stop" } });
      case "abort":
      case "kill":
        return reply(call, words, { fault: { type: "stall", after: "content_block_stop" } });
      // The CLI would follow these two with a request of its own. pi 1.10 compacts after a short reply at the limit.
      case "output limit":
        return reply(words, { stopReason: "max_tokens", usage: { output_tokens: 128_000 } });
      case "empty":
        return reply();
    }
  }
}
