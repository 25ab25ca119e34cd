import type { AssistantMessageEvent, AssistantMessageEventStream } from "@mariozechner/pi-ai";
import {
  type Context,
  emptyReply,
  failedReply,
  type Model,
  type StreamOptions,
  thinkingFields,
} from "@pi-claude/pi-stream";
import { ClaudeError, type MessagesRequest, modelTraits, type StreamEvent } from "@pi-claude/wire-protocol";
import { bindThinking } from "./bind-thinking.ts";
import { Connection } from "./connection.ts";
import { delegateModel, delegateOptions, piHeaders } from "./delegate.ts";
import { OldPi } from "./old-pi.ts";
import { outputRoom } from "./output-room.ts";
import { type PiRequest, piClient } from "./pi-client.ts";
import { ReplyReader } from "./reply-reader.ts";
import type { Setup } from "./setup.ts";
import { translateContext } from "./translate-context.ts";
import { createReplyTranslator } from "./translate-reply.ts";

export function createStream(
  setup: Setup,
): (model: Model, context: Context, options?: StreamOptions) => AssistantMessageEventStream {
  return (model, context, options = {}) => {
    const events = setup.ai.createAssistantMessageEventStream();
    void answer(setup, { model, context, options }, (event) => events.push(event)).finally(() => events.end());
    return events;
  };
}

interface Request {
  model: Model;
  context: Context;
  options: StreamOptions;
}

/** pi's own Anthropic stream builds the request and assembles the reply. The network between the two is ours. */
async function answer(setup: Setup, request: Request, push: (event: AssistantMessageEvent) => void): Promise<void> {
  const { ai } = setup;
  const { model, context, options } = request;
  const headers = piHeaders(model, options);
  const connection = new Connection(setup, {
    ...options,
    headers,
    onResponse: ({ status, headers }) => options.onResponse?.({ status, headers: Object.fromEntries(headers) }, model),
  });
  const reader = new ReplyReader(setup, model);
  const oldPi = new OldPi(ai, model);
  let latest = emptyReply(model);
  let ourBetas: string[] = [];
  let isWhole = false;
  // pi reduces whatever is thrown at it to text, so the cause is kept here.
  let cause: unknown;
  const keep = (thrown: unknown): never => {
    cause ??= thrown;
    throw thrown;
  };

  async function exchange(path: string, built: PiRequest): Promise<AsyncIterator<StreamEvent>> {
    const { betas: piBetas = [], ...body } = built;
    const betas = [...piBetas, ...oldPi.betas(built, headers), ...ourBetas];
    const events = reader.read(await connection.send({ path, json: JSON.stringify(body), betas }).catch(keep));
    return { next: () => events.next().catch(keep) };
  }

  try {
    connection.signal.throwIfAborted();
    const translation = translateContext(ai.normalizeContext?.(context) ?? context, model, oldPi);
    const reply = createReplyTranslator(ai, model.api, translation.tools, (its) => oldPi.usage(its, reader.usage));
    const capped = options.fitted ? model : { ...model, maxTokens: outputRoom(context, model) };
    const fields = thinkingFields(capped, { ...options, maxTokens: oldPi.outputCap(options.maxTokens) });
    const onPayload = async (payload: MessagesRequest): Promise<unknown> => {
      translation.restore(payload);
      oldPi.correctRequest(payload, fields);
      ourBetas = bindThinking(payload, modelTraits(model));
      return options.onPayload?.(payload, model);
    };
    const stream = ai.streamAnthropic(delegateModel(setup, model, fields), translation.context, {
      ...delegateOptions(setup, model, options, fields),
      client: piClient(exchange),
      signal: connection.signal,
      onPayload: (payload: MessagesRequest) => onPayload(payload).catch(keep),
    });
    for await (const event of stream) {
      latest = reply.message(
        event.type === "error" ? event.error : event.type === "done" ? event.message : event.partial,
      );
      if (event.type === "error") throw cause ?? new ClaudeError("unexpected", latest.errorMessage ?? "");
      isWhole = event.type === "done";
      push(event.type === "done" ? reply.finish(latest, reader) : reply.event(event, latest));
    }
  } catch (thrown) {
    push(failedReply(latest, connection.explain(thrown)));
  } finally {
    connection.close(isWhole);
  }
}
