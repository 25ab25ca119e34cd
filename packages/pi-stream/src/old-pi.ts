// The workarounds for pi 0.73. Each does nothing on a newer pi.
import type { AssistantMessage, ThinkingContent, Usage } from "@mariozechner/pi-ai";
import { contentBlocks, type MessagesRequest, type StreamEvent } from "@pi-claude/wire-protocol";
import type { Model, PiModule, PiRequest } from "./pi-types.ts";
import { isReplyOf } from "./reply.ts";
import type { ThinkingFields } from "./thinking.ts";

/** What pi 0.73 asks for when the caller names no output cap. */
const DEFAULT_CAP = 32_000;
const STAND_IN = "-";

export class OldPi {
  readonly #applies: boolean;
  readonly #model: Model;
  /** The real text of each blank thinking block, by signature. */
  readonly #blankThinking = new Map<string, string>();

  constructor(ai: PiModule, model: Model) {
    this.#applies = ai.normalizeContext === undefined;
    this.#model = model;
  }

  outputCap(given: number | undefined): number | undefined {
    return given ?? (this.#applies ? DEFAULT_CAP : undefined);
  }

  /** pi 0.73 drops a signed thinking block with no text, and the service wants that back. So the block gets a stand-in. */
  keepThinking(block: ThinkingContent, reply: AssistantMessage): ThinkingContent {
    if (!this.#applies || !block.thinkingSignature?.trim() || block.thinking.trim()) return block;
    if (!isReplyOf(this.#model, reply)) return block;
    this.#blankThinking.set(block.thinkingSignature, block.thinking);
    return { ...block, thinking: STAND_IN };
  }

  /** Takes the stand-ins out again, and corrects the form of thinking, which pi 0.73 chooses from a list of three ids. */
  correctRequest(request: MessagesRequest, { thinking, output_config }: ThinkingFields): void {
    if (!this.#applies) return;
    for (const block of this.#blankThinking.size > 0 ? request.messages.flatMap(contentBlocks) : []) {
      if (block.type !== "thinking" || block.thinking !== STAND_IN) continue;
      block.thinking = this.#blankThinking.get(block.signature) ?? STAND_IN;
    }
    if (!thinking || thinking.type === "disabled") return;
    request.thinking = { ...thinking, display: "summarized" };
    if (output_config) request.output_config = output_config;
    else delete request.output_config;
  }

  /** pi 0.73 names these betas only to a client of its own, where the user's `anthropic-beta` header replaces them. */
  withBetas(request: PiRequest, headers: object = {}): PiRequest {
    if (!this.#applies || Object.keys(headers).some((name) => name.toLowerCase() === "anthropic-beta")) return request;
    const { thinking, tools = [], betas = [] } = request;
    const added = [
      ...(tools.some((tool) => !("eager_input_streaming" in tool)) ? ["fine-grained-tool-streaming-2025-05-14"] : []),
      ...(thinking?.type === "enabled" ? ["interleaved-thinking-2025-05-14"] : []),
    ];
    return { ...request, betas: [...betas, ...added] };
  }

  paced(events: AsyncGenerator<StreamEvent, void>): AsyncGenerator<StreamEvent, void> {
    return this.#applies ? joinArguments(events) : events;
  }

  /** pi 0.73 prices a one-hour cache write as one of five minutes. */
  usage(its: Usage, ours: Usage): Usage {
    return this.#applies ? { ...ours, cost: { ...ours.cost } } : its;
  }
}

/** pi 0.73 parses all of a call's arguments at each delta, which takes quadratic time on a large file. So deltas grow. */
async function* joinArguments(events: AsyncGenerator<StreamEvent, void>): AsyncGenerator<StreamEvent, void> {
  let [index, held, passed] = [0, "", 0];
  function* release(): Generator<StreamEvent> {
    const partial_json = held;
    [held, passed] = ["", passed + held.length];
    if (partial_json) yield { type: "content_block_delta", index, delta: { type: "input_json_delta", partial_json } };
  }
  for await (const event of events) {
    const json = event.type === "content_block_delta" && event.delta.type === "input_json_delta" && event.delta;
    if (!json || event.index !== index) {
      yield* release();
      passed = 0;
    }
    if (!json) yield event;
    else {
      [index, held] = [event.index, held + json.partial_json];
      if (held.length > passed / 64) yield* release();
    }
  }
}
