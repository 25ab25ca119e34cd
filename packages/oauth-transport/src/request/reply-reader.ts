import { type Model, noUsage, otherModelNotice, updateUsage } from "@pi-claude/pi-stream";
import { apiError, ClaudeError, type Delta, type StreamEvent, type Usage } from "@pi-claude/wire-protocol";
import type { Body } from "./body.ts";
import { readError } from "./failures.ts";
import type { Setup } from "./setup.ts";

type BlockStart = Extract<StreamEvent, { type: "content_block_start" }>;

/** Reads one reply, and evens out what gateways do differently from the service. */
export class ReplyReader {
  readonly usage = noUsage();
  /** The service's own `stop_reason`, once it has come. */
  stopReason: string | undefined;
  explanation: string | undefined;
  readonly #setup: Setup;
  readonly #model: Model;
  /** By block index, a call's arguments from its first event. They count unless others follow. */
  readonly #inputs = new Map<number, string>();

  constructor(setup: Setup, model: Model) {
    this.#setup = setup;
    this.#model = model;
  }

  /** Ends at `message_stop`, even if the socket stays open. Throws for an error event, or a reply with no end. */
  async *read(body: Body): AsyncGenerator<StreamEvent> {
    let started = false;
    for await (const { name, data } of body.events()) {
      const event = this.#parse(name, data);
      if (event?.type === "message_stop") break;
      started ||= event?.type === "message_start";
      if (event) yield* this.#repair(event);
    }
    if (this.stopReason === undefined) {
      throw incomplete(started ? "The reply stopped before its end." : "The response held no reply.");
    }
    yield { type: "message_stop" };
  }

  #parse(name: string | undefined, data: string): StreamEvent | undefined {
    if (name !== undefined && !/^(?:message|content_block|error)/.test(name)) return undefined;
    if (data === "[DONE]") return undefined;
    let event: StreamEvent | undefined;
    try {
      event = this.#setup.ai.parseJsonWithRepair(data) as StreamEvent;
    } catch {
      if (name !== "error") throw incomplete("A part of the reply could not be read.");
    }
    if (name !== "error" && event?.type !== "error") return event;
    const { type, message } = readError(data);
    throw apiError(undefined, message, { type });
  }

  #repair(event: StreamEvent): StreamEvent[] {
    switch (event.type) {
      case "message_start": {
        const message = otherModelNotice(this.#model, event.message.model);
        if (message) this.#setup.report({ type: "notice", message });
        return [{ ...event, message: { ...event.message, usage: this.#count(event.message.usage) } }];
      }
      case "message_delta":
        this.stopReason = event.delta?.stop_reason ?? this.stopReason;
        this.explanation = event.delta?.stop_details?.explanation ?? this.explanation;
        return [{ ...event, delta: event.delta ?? {}, usage: this.#count(event.usage) }];
      case "content_block_start":
        return this.#open(event);
      case "content_block_delta":
        if (event.delta.type === "input_json_delta" && event.delta.partial_json) this.#inputs.delete(event.index);
        return [event];
      case "content_block_stop": {
        const json = this.#inputs.get(event.index);
        this.#inputs.delete(event.index);
        return json ? [delta(event.index, { type: "input_json_delta", partial_json: json }), event] : [event];
      }
      default:
        return [];
    }
  }

  /** Content in a block's first event becomes deltas, which is all that pi shows as it arrives. */
  #open(event: BlockStart): StreamEvent[] {
    const { index, content_block: block } = event;
    if (block.type === "text" && block.text) {
      const start = { ...event, content_block: { ...block, text: "" } };
      return [start, delta(index, { type: "text_delta", text: block.text })];
    }
    if (block.type === "thinking" && (block.thinking || block.signature)) {
      return [
        { ...event, content_block: { ...block, thinking: "", signature: "" } },
        delta(index, { type: "thinking_delta", thinking: block.thinking ?? "" }),
        delta(index, { type: "signature_delta", signature: block.signature ?? "" }),
      ];
    }
    if (block.type === "tool_use" && Object.keys(block.input ?? {}).length > 0) {
      this.#inputs.set(index, JSON.stringify(block.input));
    }
    return [event];
  }

  /** The event's usage with every count filled in, so that a late zero does not wipe out an earlier count. */
  #count(given: Usage = {}): Usage {
    const { usage } = this;
    updateUsage(this.#setup.ai, this.#model, usage, given ?? {});
    return {
      ...given,
      input_tokens: usage.input,
      output_tokens: usage.output,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
      cache_creation: { ephemeral_1h_input_tokens: (usage as { cacheWrite1h?: number }).cacheWrite1h },
    };
  }
}

function delta(index: number, change: Delta): StreamEvent {
  return { type: "content_block_delta", index, delta: change };
}

function incomplete(message: string): ClaudeError {
  return new ClaudeError("incomplete_reply", message);
}
