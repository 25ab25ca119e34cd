import type {
  AssistantMessage,
  AssistantMessageEvent,
  AssistantMessageEventStream,
  ToolCall,
} from "@mariozechner/pi-ai";
import type { ToolMap } from "@pi-claude/tool-mapping";
import type { ClaudeError, StreamEvent } from "@pi-claude/wire-protocol";
import { anthropicStream } from "./anthropic-stream.ts";
import { OldPi } from "./old-pi.ts";
import type { DoneEvent, PiModule, PiRequest, Request } from "./pi-types.ts";
import { emptyReply, failedReply, judgeReply } from "./reply.ts";
import { ReplyReader } from "./reply-reader.ts";
import { untilAborted } from "./signals.ts";
import { thinkingFields } from "./thinking.ts";
import { type Translation, translateContext } from "./translate-context.ts";
import type { ToolRules } from "./translate-tools.ts";

/**
 * A transport's part in one request. The methods are listed in the order in which they are called.
 * @internal
 */
export interface Sender {
  /** Fires when the caller aborts, or the transport closes. */
  signal: AbortSignal;
  tools: ToolRules;
  /** Fields of the transport's own, which each form of the reply carries. */
  replyFields: object;
  /** The caller's request, changed to what this transport can carry. `compat` is laid over that of its model. */
  prepare(): Request & { compat: object };
  /** Corrects what pi has built from that, before the caller's `onPayload` sees it. */
  shape(request: PiRequest, translation: Translation): PiRequest;
  /** Sends the request and yields the service's events. `path` is where pi's own provider would have sent it. */
  send(request: PiRequest, path: string): AsyncIterable<StreamEvent>;
  /** Tells the user something, though the request goes on. */
  notify(message: string): void;
  /** Is told of a failure, with what had arrived. Returns whether the request could succeed if it were built anew. */
  learnFrom(thrown: unknown, reply: AssistantMessage): boolean;
  /** The error to report for anything that was thrown. It holds no secret. */
  explain(thrown: unknown): ClaudeError;
  close(isWhole: boolean): void;
}

/**
 * The way of every request: pi's own Anthropic stream builds it and assembles the reply, and the sender that `open`
 * gives carries it in between. Never throws, and ends in exactly one `done` or `error`.
 * @internal
 */
export function streamReply(
  ai: PiModule,
  request: Request,
  open: (attempt: number) => Sender,
): AssistantMessageEventStream {
  const events = ai.createAssistantMessageEventStream();
  const empty = emptyReply(request.model);

  async function attempt(count: number): Promise<void> {
    const sender = open(count);
    const progress: Progress = { reply: empty, isShown: false };
    try {
      const done = await relay(ai, request, sender, progress, (event) => events.push(event));
      sender.close(true);
      events.push(done);
    } catch (thrown) {
      const error = sender.explain(thrown);
      sender.close(false);
      if (sender.learnFrom(thrown, progress.reply) && count === 1 && !progress.isShown) return attempt(2);
      events.push(failedReply({ ...progress.reply, ...sender.replyFields }, error));
    }
  }

  void attempt(1)
    .catch((thrown) => events.push(failedReply(empty, thrown)))
    .finally(() => events.end());
  return events;
}

interface Progress {
  /** What has arrived so far. */
  reply: AssistantMessage;
  /** Whether the caller has been given any event. */
  isShown: boolean;
}

/** Pushes the events of a reply as they come, and returns its last. Throws unless the reply is safe to act on. */
async function relay(
  ai: PiModule,
  { model, options }: Request,
  sender: Sender,
  progress: Progress,
  push: (event: AssistantMessageEvent) => void,
): Promise<DoneEvent> {
  const { signal, notify } = sender;
  signal.throwIfAborted();
  const prepared = sender.prepare();
  const oldPi = new OldPi(ai, model);
  const fields = thinkingFields(prepared.model, { ...options, maxTokens: oldPi.outputCap(prepared.options.maxTokens) });
  const context = ai.normalizeContext?.(prepared.context) ?? prepared.context;
  const translation = translateContext(context, { model, oldPi, rules: sender.tools, notify });
  const reader = new ReplyReader(ai, model, notify);
  let incoming: AsyncGenerator<StreamEvent, void> | undefined;

  // pi reduces whatever is thrown at it to text, so the cause is kept here.
  let cause: unknown;
  /** Ends at an abort, even if a hook of the caller's never returns. */
  const watched = <Result>(work: Promise<Result>): Promise<Result> =>
    untilAborted(work, signal).catch((thrown) => {
      cause ??= thrown;
      throw thrown;
    });

  async function onPayload(built: PiRequest): Promise<unknown> {
    translation.restoreSchemas(built);
    oldPi.correctRequest(built, fields);
    const shaped = sender.shape(built, translation);
    return (await options.onPayload?.(shaped, model)) ?? shaped;
  }

  function send(sent: PiRequest, path: string): () => Promise<StreamEvent | undefined> {
    const source = sender.send(oldPi.withBetas(sent, prepared.options.headers), path);
    const events = oldPi.paced(reader.read(source, (event) => options.onProviderStreamEvent?.(event, model)));
    incoming = events;
    return async () => (await watched(events.next())).value ?? undefined;
  }

  const hooks = { signal, send, onPayload: (built: PiRequest) => watched(onPayload(built)) };
  try {
    for await (const event of anthropicStream(ai, { ...prepared, context: translation.context }, fields, hooks)) {
      // A copy, since pi's stream goes on writing to its message.
      const wire = event.type === "error" ? event.error : event.type === "done" ? event.message : event.partial;
      const content = wire.content.map((block) => (block.type === "toolCall" ? toPi(block, translation.tools) : block));
      const usage = oldPi.usage(wire.usage, reader.usage);
      const partial = { ...wire, api: model.api, content, usage, ...sender.replyFields };
      progress.reply = partial;
      if (event.type === "done" || event.type === "error") break;
      progress.isShown = true;
      const call = event.type === "toolcall_end" && { toolCall: toPi(event.toolCall, translation.tools) };
      push({ ...event, ...call, partial });
    }
  } finally {
    void incoming?.return().catch(() => {});
  }
  signal.throwIfAborted();
  if (cause) throw cause;
  return judgeReply(ai, progress.reply, reader);
}

function toPi(call: ToolCall, tools: ToolMap): ToolCall {
  return { ...call, ...tools.fromWire({ name: call.name, input: call.arguments ?? {} }) } as ToolCall;
}
