import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { MessagesRequest } from "@pi-claude/wire-protocol";
import { composeMessage } from "./compose-message.ts";
import { sum, textTokens } from "./count-tokens.ts";
import { messageEvents, wholeMessage } from "./message-events.ts";
import { prefixDigests } from "./prompt.ts";
import { type MeasuredPrompt, PromptCache } from "./prompt-cache.ts";
import type { RecordedRequest } from "./recorded-request.ts";
import { invalid, MAX_REQUEST_BYTES, type Refusal, TOO_LARGE } from "./refusal.ts";
import { apiFailure, type Reply } from "./reply.ts";
import { sendFailure, sendJson, sendStream } from "./send-reply.ts";
import { Signatures } from "./signatures.ts";
import { admit, DEFAULT_BYTES_PER_TOKEN, type Limits } from "./validate-request.ts";

type NextReply = (request: RecordedRequest) => Reply | undefined | Promise<Reply | undefined>;

/** Answers message requests, and remembers what the service would: its cache and its signatures. */
export class ModelService {
  readonly #cache = new PromptCache();
  readonly #signatures = new Signatures();
  readonly #limits: Limits;
  readonly #nextReply: NextReply;

  constructor(limits: Limits, nextReply: NextReply) {
    this.#limits = limits;
    this.#nextReply = nextReply;
  }

  advanceClock(ms: number): void {
    this.#cache.advance(ms);
  }

  /** Fills in `record` as it goes. */
  async answer(raw: Buffer, record: RecordedRequest, response: ServerResponse): Promise<void> {
    const closed = new AbortController();
    let cut = false;
    response.once("close", () => {
      record.finishedAt ??= performance.now();
      record.closedEarly = !response.writableEnded && !cut;
      closed.abort();
    });
    try {
      const prompt = this.#admit(raw, record);
      if ("status" in prompt) return refuse(prompt, record, response);
      const reply = await this.#nextReply(record);
      if (!reply) return refuse(invalid("no scripted reply"), record, response);
      if (reply.type === "failure") return sendFailure(response, reply);

      const message = composeMessage(reply, record.body, (thinking) => this.#signatures.issue(prompt, thinking));
      const bytesPerToken = this.#limits.bytesPerToken ?? DEFAULT_BYTES_PER_TOKEN;
      const output = sum(message.blocks.map(({ streamed }) => textTokens(streamed, bytesPerToken)));
      const searches = reply.blocks.filter((block) => block.type === "web_search" && Array.isArray(block.found)).length;
      record.usage = {
        ...this.#cache.use(prompt),
        output_tokens: Math.max(1, output),
        ...(searches > 0 && { server_tool_use: { web_search_requests: searches } }),
        ...reply.usage,
      };

      if (reply.delayMs) await sleep(reply.delayMs, undefined, { signal: closed.signal });
      if (!record.body.stream) return sendJson(response, 200, wholeMessage(message, record.usage), reply.headers);
      await sendStream(response, messageEvents(message, record.usage, reply), reply, closed.signal);
      cut = reply.fault?.type === "cut";
    } catch (error) {
      if (closed.signal.aborted) return;
      // A body of the wrong shape, or a script that threw. A 400 keeps the client from asking again.
      refuse(invalid(`could not answer: ${error}`), record, response);
    } finally {
      if (response.writableEnded) record.finishedAt ??= performance.now();
    }
  }

  #admit(raw: Buffer, record: RecordedRequest): MeasuredPrompt | Refusal {
    if (raw.length > MAX_REQUEST_BYTES) return TOO_LARGE;
    const body: MessagesRequest = JSON.parse(raw.toString());
    if (!Array.isArray(body.messages)) return invalid("messages: Field required");
    record.body = body;
    const admission = admit(body, this.#limits);
    if (admission.type === "refused") return admission.refusal;
    const { facts, parts, tokens } = admission;
    const prompt = { model: body.model, facts, parts, tokens, digests: prefixDigests(parts) };
    const { refusal, dropped } = this.#signatures.check(body, prompt);
    record.droppedThinking = dropped;
    return refusal ?? prompt;
  }
}

function refuse(refusal: Refusal, record: RecordedRequest, response: ServerResponse): void {
  record.refusal = refusal;
  if (response.headersSent) response.destroy();
  else sendFailure(response, apiFailure(refusal.status, refusal.type, refusal.message));
}
