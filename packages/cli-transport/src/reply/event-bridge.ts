import type * as pi from "@mariozechner/pi-ai";
import { emptyReply, failedReply, finishReply, updateUsage } from "@pi-claude/pi-stream";
import type { ToolMap } from "@pi-claude/tool-mapping";
import { ClaudeError, type Delta, type StreamEvent } from "@pi-claude/wire-protocol";
import type { Model, PiModule } from "../pi-types.ts";
import { firstDelta, type OpenBlock, openBlock } from "./open-block.ts";

type Open = OpenBlock & { contentIndex: number };

/** Turns the service's events into pi's. Whatever comes in, each start gets its end, and there is one ending. */
export class EventBridge {
  readonly message: pi.AssistantMessage;
  /** The service's own, once the reply has ended. */
  stopReason: string | undefined;
  readonly #ai: PiModule;
  readonly #model: Model;
  readonly #push: (event: pi.AssistantMessageEvent) => void;
  readonly #open = new Map<number, Open | undefined>();
  readonly #broken = new Set<unknown>();
  #explanation: string | undefined;
  #started = false;

  constructor(ai: PiModule, model: Model, push: (event: pi.AssistantMessageEvent) => void) {
    this.#ai = ai;
    this.#model = model;
    this.#push = push;
    this.message = emptyReply(model);
  }

  take(event: StreamEvent, tools: ToolMap): void {
    if (this.stopReason !== undefined) return;
    if (event.type === "message_start") {
      this.#start();
      this.message.responseId = event.message.id;
      updateUsage(this.#ai, this.#model, this.message.usage, event.message.usage ?? {});
    } else if (event.type === "message_delta") {
      updateUsage(this.#ai, this.#model, this.message.usage, event.usage ?? {});
      this.stopReason = event.delta.stop_reason ?? undefined;
      this.#explanation = event.delta.stop_details?.explanation ?? undefined;
    } else if (event.type === "content_block_start") {
      if (this.#open.has(event.index)) throw outOfOrder();
      this.#open.set(event.index, this.#begin(openBlock(event.content_block, this.#ai, tools)));
      this.#add(event.index, firstDelta(event.content_block));
    } else if (event.type === "content_block_stop") {
      this.#end(event.index, this.#find(event.index)?.close() ?? true);
    } else if (event.type === "content_block_delta") {
      this.#add(event.index, event.delta);
    }
  }

  /** Ends with `done`, or throws if the reply is not safe to act on. */
  finish(): void {
    this.#endAll();
    const ending = { stopReason: this.stopReason, explanation: this.#explanation, broken: this.#broken };
    const done = finishReply(this.message, ending);
    this.#start();
    this.#push(done);
  }

  fail(error: ClaudeError): void {
    this.#endAll();
    this.#push(failedReply(this.message, error));
  }

  #add(index: number, given: Delta | undefined): void {
    const open = this.#find(index);
    const delta = given && open?.add(given);
    if (open && delta) {
      this.#push({ type: `${open.kind}_delta`, contentIndex: open.contentIndex, delta, partial: this.message });
    }
  }

  #find(index: number): Open | undefined {
    if (!this.#open.has(index)) throw outOfOrder();
    return this.#open.get(index);
  }

  #start(): void {
    if (!this.#started) this.#push({ type: "start", partial: this.message });
    this.#started = true;
  }

  #begin(open: OpenBlock | undefined): Open | undefined {
    if (!open) return undefined;
    this.#start();
    const contentIndex = this.message.content.push(open.block) - 1;
    this.#push({ type: `${open.kind}_start`, contentIndex, partial: this.message });
    return { ...open, contentIndex };
  }

  #end(index: number, whole: boolean): void {
    const open = this.#open.get(index);
    this.#open.delete(index);
    if (!open) return;
    const { block, contentIndex } = open;
    const place = { contentIndex, partial: this.message };
    if (block.type === "text") this.#push({ type: "text_end", content: block.text, ...place });
    else if (block.type === "thinking") this.#push({ type: "thinking_end", content: block.thinking, ...place });
    else this.#push({ type: "toolcall_end", toolCall: block, ...place });
    if (block.type === "toolCall" && !whole) this.#broken.add(block);
  }

  #endAll(): void {
    for (const index of this.#open.keys()) this.#end(index, false);
  }
}

function outOfOrder(): ClaudeError {
  return new ClaudeError("incomplete_reply", "The parts of the reply arrived out of order.");
}
