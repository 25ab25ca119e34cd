import {
  ClaudeError,
  claudeModelOf,
  type Delta,
  MAX_NESTING,
  modelTraits,
  nestsTooDeeply,
  type StreamEvent,
  type Usage,
  watchNesting,
} from "@pi-claude/wire-protocol";
import type { Model, PiModule } from "./pi-types.ts";
import { noUsage, updateUsage } from "./usage.ts";

type BlockStart = Extract<StreamEvent, { type: "content_block_start" }>;

interface OpenCall {
  /** Its place among the reply's calls. */
  place: number;
  json: string;
  /** The arguments in its first event. They count unless others follow. */
  given: string;
  isTooDeep(part: string): boolean;
}

/** The stop reasons that end a reply well. */
export const WHOLE = ["end_turn", "tool_use", "stop_sequence", "pause_turn"];

const KNOWN_DELTA = /^(?:text|thinking|signature|input_json|citations)_delta$/;
const KNOWN_BLOCK = /^(?:text|thinking|redacted_thinking|tool_use)$/;
/** Records of what the service has done by itself, such as a search. The answer is in the other blocks. */
const SERVICE_BLOCK = /^(?:fallback|(?:server|mcp)_tool_use|\w+_tool_result)$/;

/**
 * Reads one reply. It evens out what gateways do differently from the service, and notes what `judgeReply` needs.
 * @internal
 */
export class ReplyReader {
  readonly usage = noUsage();
  /** The service's own `stop_reason`, once it has come. */
  stopReason: string | undefined;
  explanation: string | undefined;
  /** Whether the transport has yielded its last event. */
  hasEnded = false;
  /** For each tool call, whether its arguments arrived whole. pi would complete broken ones by guessing. */
  readonly wholeCalls: boolean[] = [];
  /** How many blocks belong in pi's reply, and the type of the first that we do not know. */
  blockCount = 0;
  unknownBlock: string | undefined;
  readonly #ai: PiModule;
  readonly #model: Model;
  readonly #notify: (message: string) => void;
  /** The blocks that have started and not stopped, by index. */
  readonly #open = new Map<number, OpenCall | undefined>();
  /** As the service last gave it. pi takes a gateway's own price from there. */
  #lastUsage: Usage | null | undefined;

  constructor(ai: PiModule, model: Model, notify: (message: string) => void) {
    this.#ai = ai;
    this.#model = model;
    this.#notify = notify;
  }

  /** Each block that starts also stops, even if this throws. `watch` sees the events as they came. */
  async *read(
    events: AsyncIterable<StreamEvent>,
    watch?: (event: StreamEvent) => unknown,
  ): AsyncGenerator<StreamEvent, void> {
    let started = false;
    try {
      for await (const event of events) {
        if (event.type !== "ping") await watch?.(event);
        started ||= event.type === "message_start";
        // Some gateways give each block the same index, and do not stop the one before.
        if (event.type === "content_block_start") yield* this.#abandon([event.index]);
        yield* this.#repair(event);
      }
    } catch (error) {
      yield* this.#abandon();
      throw error;
    }
    yield* this.#abandon();
    if (this.stopReason === undefined) {
      throw incomplete(started ? "The reply stopped before its end." : "The response held no reply.");
    }
    this.hasEnded = true;
    // pi stops reading at a stop reason that it does not know, so the reason is given last. It does not know that of a
    // full window, which has the same effect as the output cap.
    const stop_reason = this.stopReason === "model_context_window_exceeded" ? "max_tokens" : this.stopReason;
    yield { type: "message_delta", delta: { stop_reason }, usage: this.#count(this.#lastUsage) };
    yield { type: "message_stop" };
  }

  #repair(event: StreamEvent): StreamEvent[] {
    switch (event.type) {
      case "message_start": {
        const notice = otherModelNotice(this.#model, event.message.model);
        if (notice) this.#notify(notice);
        return [{ ...event, message: { ...event.message, usage: this.#count(event.message.usage) } }];
      }
      case "message_delta":
        // Some gateways give several. A later one never makes good a reply that has ended badly.
        if (WHOLE.includes(this.stopReason ?? "end_turn"))
          this.stopReason = event.delta?.stop_reason || this.stopReason;
        this.#lastUsage = event.usage ?? this.#lastUsage;
        this.explanation = event.delta?.stop_details?.explanation ?? this.explanation;
        return [{ ...event, delta: {}, usage: this.#count(event.usage) }];
      case "content_block_start":
        return this.#start(event);
      case "content_block_delta":
        return this.#add(event.index, event.delta);
      case "content_block_stop":
        return this.#stop(event.index);
      default:
        return [];
    }
  }

  /** Content in a block's first event becomes deltas, which is all that pi shows as it arrives. */
  #start(event: BlockStart): StreamEvent[] {
    const { index, content_block: block } = event;
    const isContent = !SERVICE_BLOCK.test(block.type);
    if (isContent) this.blockCount++;
    if (isContent && !KNOWN_BLOCK.test(block.type)) this.unknownBlock ??= String(block.type);
    this.#open.set(index, undefined);
    if (block.type === "text" && block.text) {
      const start = { ...event, content_block: { ...block, text: "" } };
      return [start, ...this.#add(index, { type: "text_delta", text: block.text })];
    }
    if (block.type === "thinking" && (block.thinking || block.signature)) {
      return [
        { ...event, content_block: { ...block, thinking: "", signature: "" } },
        ...this.#add(index, { type: "thinking_delta", thinking: block.thinking ?? "" }),
        ...this.#add(index, { type: "signature_delta", signature: block.signature ?? "" }),
      ];
    }
    if (block.type !== "tool_use") return [event];
    const given = Object.keys(block.input ?? {}).length > 0 ? JSON.stringify(block.input) : "";
    this.#open.set(index, { place: this.wholeCalls.push(false) - 1, json: "", given, isTooDeep: watchNesting() });
    return [{ ...event, content_block: { ...block, input: {} } }];
  }

  #add(index: number, delta: Delta): StreamEvent[] {
    const isEmpty = Object.entries(delta).every(([field, value]) => field === "type" || value === "");
    if (isEmpty) return [];
    // pi would pass over it, and a part of the answer would be missing.
    const late = delta.type === "text_delta" ? delta.text : delta.type === "input_json_delta" ? delta.partial_json : "";
    if (!this.#open.has(index) && late?.trim()) throw incomplete("The parts of the reply arrived out of order.");
    if (!KNOWN_DELTA.test(delta.type) && this.unknownBlock === undefined) {
      this.#notify(`A reply held details of the unknown type ${quote(delta.type)}, which pi may not show.`);
    }
    const call = this.#open.get(index);
    if (call && delta.type === "input_json_delta") {
      if (call.isTooDeep(delta.partial_json)) throw tooDeep();
      call.json += delta.partial_json;
    }
    return [{ type: "content_block_delta", index, delta }];
  }

  #stop(index: number): StreamEvent[] {
    const call = this.#open.get(index);
    const rest = call && !call.json ? this.#add(index, { type: "input_json_delta", partial_json: call.given }) : [];
    if (call) this.wholeCalls[call.place] = parseArguments(call.json, this.#ai.parseJsonWithRepair) !== undefined;
    return this.#open.delete(index) ? [...rest, { type: "content_block_stop", index }] : [];
  }

  /** Stops blocks that the service has not. A call among them is not whole. */
  #abandon(indexes: number[] = [...this.#open.keys()]): StreamEvent[] {
    return indexes.filter((index) => this.#open.delete(index)).map((index) => ({ type: "content_block_stop", index }));
  }

  /** The event's usage with every count filled in, so that a late zero does not wipe out an earlier count. */
  #count(given?: Usage | null): Usage {
    const { usage } = this;
    updateUsage(this.#ai, this.#model, usage, given ?? {});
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

/**
 * A tool call's arguments, read with one of pi's parsers. Undefined unless that gives an object.
 * @internal
 */
export function parseArguments(json: string, parse: (json: string) => unknown): Record<string, unknown> | undefined {
  if (nestsTooDeeply(json)) throw tooDeep();
  try {
    const input = parse(json.trim() || "{}");
    const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
    return isObject ? (input as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * What to tell the user if `answered`, the id in the reply, is another Claude model than the one asked for. Another
 * spelling of the same model is not, and an alias with no `like` may stand for any.
 * @internal
 */
export function otherModelNotice(model: Model, answered: unknown): string | undefined {
  const asked = modelTraits(model).id;
  const given = typeof answered === "string" && answered !== model.id ? claudeModelOf(answered) : undefined;
  if (!asked || !given || given === asked) return undefined;
  return `pi asked for ${model.id}, and ${given} answered. pi still uses the window and prices of ${asked}.`;
}

export function incomplete(message: string): ClaudeError {
  return new ClaudeError("incomplete_reply", message);
}

export function quote(name: string): string {
  return JSON.stringify(String(name).slice(0, 80));
}

function tooDeep(): ClaudeError {
  return new ClaudeError("too_large", `A tool call is nested more than ${MAX_NESTING} levels deep. Nothing was run.`);
}
