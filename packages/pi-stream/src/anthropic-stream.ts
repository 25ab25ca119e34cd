import type { AssistantMessageEventStream } from "@mariozechner/pi-ai";
import { modelTraits, type StreamEvent } from "@pi-claude/wire-protocol";
import type { PiModule, PiRequest, Request } from "./pi-types.ts";
import type { ThinkingFields } from "./thinking.ts";

/** The api under which pi's Anthropic stream recognises its own messages. */
export const ANTHROPIC_API = "anthropic-messages";

interface Hooks {
  signal: AbortSignal;
  onPayload(built: PiRequest): Promise<unknown>;
  /** Sends the request. The function that it returns gives the next event of the reply, or nothing at its end. */
  send(request: PiRequest, path: string): () => Promise<StreamEvent | undefined>;
}

interface Messages {
  create(request: PiRequest): { asResponse(): Promise<Response> };
}

/** As much of the client of Anthropic's SDK as pi uses. */
export interface Client {
  messages: Messages;
  beta: { messages: Messages };
}

/**
 * Runs pi's Anthropic stream with a client of ours. pi then builds the request and assembles the reply, but it makes
 * no connection, chooses no headers and sees no token.
 */
export function anthropicStream(
  ai: PiModule,
  { model, context, options, compat: changes }: Request & { compat: object },
  { max_tokens, thinking, output_config }: ThinkingFields,
  { signal, onPayload, send }: Hooks,
): AssistantMessageEventStream {
  const traits = modelTraits(model);
  const compat = {
    ...(model.compat as object | undefined),
    ...changes,
    forceAdaptiveThinking: traits.thinking === "adaptive",
    // pi answers a refused thread with a second request of its own.
    supportsMessageThreads: false,
    // With fallbacks another model may answer, and a gateway with a list of allowed models refuses the request.
    allowedFallbackModels: undefined,
  };
  const messages = (path: string): Messages => ({
    create: (request) => ({ asResponse: () => toResponse(send(request, path)) }),
  });
  const client: Client = { messages: messages("/v1/messages"), beta: { messages: messages("/v1/messages?beta=true") } };
  // pi must not see the key. The transport uses `fetch`, and our own code calls the two hooks.
  const { apiKey: _key, fetch: _fetch, onResponse: _response, onProviderStreamEvent: _event, ...passed } = options;
  return ai.streamAnthropic({ ...model, api: ANTHROPIC_API, reasoning: thinking !== undefined, compat }, context, {
    ...passed,
    client,
    signal,
    onPayload,
    maxRetries: 0,
    maxTokens: max_tokens,
    temperature: traits.takesTemperature ? options.temperature : undefined,
    thinkingEnabled: thinking && thinking.type !== "disabled",
    thinkingBudgetTokens: thinking?.type === "enabled" ? thinking.budget_tokens : undefined,
    effort: output_config?.effort,
  });
}

/** Resolves once the first event has come, so that pi announces no reply to a request that is refused. */
async function toResponse(next: () => Promise<StreamEvent | undefined>): Promise<Response> {
  const encoder = new TextEncoder();
  const waiting = [await next()];
  async function pull(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const event = waiting.pop() ?? (await next());
    if (event) stream.enqueue(encoder.encode(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`));
    else stream.close();
  }
  // With no queue, a failure cannot overtake the events before it.
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
}
