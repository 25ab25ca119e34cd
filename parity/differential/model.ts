import {
  apiFailure,
  png,
  type RecordedRequest,
  type Reply,
  reply,
  text,
  thinking,
  toolCall,
} from "@pi-claude/model-server";
import { contentBlocks } from "@pi-claude/wire-protocol";
import type { Day, Step, Turn } from "./day.ts";
import { factsIn, marked, summaryOf } from "./facts.ts";

/** What the request for one step held, once it got its reply. */
export interface Answered {
  facts: Set<string>;
  request: RecordedRequest;
  /** The summary requests since the step before. */
  summaries: RecordedRequest[];
}

interface User {
  steer(words: string): Promise<unknown>;
  abort(): void;
}

const TOO_LARGE = apiFailure(413, "request_too_large", "Request exceeds the maximum allowed number of bytes.");

const FAULTS: Record<Step["fault"], Reply | undefined> = {
  none: undefined,
  overloaded: apiFailure(529, "overloaded_error", "Overloaded"),
  rateLimited: apiFailure(429, "rate_limit_error", "Rate limit reached"),
  tooLarge: TOO_LARGE,
  tooLong: apiFailure(400, "invalid_request_error", "prompt is too long"),
  brokenStream: reply(text("Half a sent"), { fault: { type: "error", after: "content_block_delta" } }),
};

/** Plays the model for one turn. What it says depends on the step alone, and never on what a request holds. */
export class ScriptedModel {
  readonly answered: Answered[] = [];
  /** The summary requests that were answered since the last step. */
  readonly summaries: RecordedRequest[] = [];
  /** Every request that got a reply, in order. */
  readonly served: RecordedRequest[] = [];
  /** Whether the user has sent the turn's prompt. */
  isPrompted = false;
  readonly #day: Day;
  readonly #turn: Turn;
  readonly #number: number;
  readonly #user: User;
  readonly #faulted = new Set<Step | "summary">();

  constructor(day: Day, number: number, user: User) {
    this.#day = day;
    this.#turn = day.turns[number];
    this.#number = number;
    this.#user = user;
  }

  async answer(request: RecordedRequest): Promise<Reply> {
    const reply = await this.#replyTo(request);
    if (reply.type !== "failure") this.served.push(request);
    return reply;
  }

  async #replyTo(request: RecordedRequest): Promise<Reply> {
    const json = JSON.stringify(request.body);
    if (Buffer.byteLength(json) > (this.#day.maxBytes ?? Number.POSITIVE_INFINITY)) return TOO_LARGE;
    if (isSummary(request)) {
      const fails = this.#turn.firstSummaryFails && this.#isFirst("summary");
      if (fails) return apiFailure(403, "permission_error", "Not now");
      this.summaries.push(request);
      return reply(text(summaryOf(json)));
    }
    const at = this.answered.length;
    const step = this.#turn.steps[at];
    // A steering message can outlast the run that it was meant for.
    if (!step) return reply(text("Nothing more."));
    const fault = FAULTS[step.fault];
    if (fault && this.#isFirst(step)) return fault;

    this.answered.push({ facts: seenByModel(request, json), request, summaries: this.summaries.splice(0) });
    const name = `${this.#number}.${at}`;
    if (step.user === "steers") await this.#user.steer(this.text(`steer${name}`, 40));
    if (step.user === "abortsReply") {
      this.#user.abort();
      return reply(text("Never finished"), { fault: { type: "stall", after: "content_block_delta" } });
    }
    const thinks = request.body.thinking && request.body.thinking.type !== "disabled";
    const calls = step.results.map(({ tokens, image }, index) =>
      toolCall("fetch_text", {
        name: `${name}.${index}`,
        bytes: Math.round(tokens * this.#day.bytesPerToken),
        filler: this.#day.filler,
        image: image ? png({ width: 1 + this.#number * 50 + at * 3 + index }) : undefined,
        hangs: step.user === "abortsTool" && index === 0,
      }),
    );
    const thought = thinks ? [thinking(this.text(`thought${name}`, 100))] : [];
    return reply(...thought, text(this.text(`reply${name}`, step.says)), ...calls, { chunkSize: 100_000 });
  }

  text(name: string, tokens: number): string {
    return marked(name, tokens * this.#day.bytesPerToken, this.#day.filler);
  }

  #isFirst(what: Step | "summary"): boolean {
    return !this.#faulted.has(what) && Boolean(this.#faulted.add(what));
  }
}

export function isSummary({ body }: RecordedRequest): boolean {
  return JSON.stringify(body.system ?? "").includes("You are a context summarization assistant.");
}

/** The server ignores thinking whose prefix has changed. That is the oldest thinking in a request. */
function seenByModel({ body, droppedThinking }: RecordedRequest, json: string): Set<string> {
  const thoughts = body.messages.flatMap(contentBlocks).filter(({ type }) => type === "thinking");
  return factsIn(json).difference(factsIn(JSON.stringify(thoughts.slice(0, droppedThinking))));
}
