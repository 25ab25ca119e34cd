import type { UnderlyingSource } from "node:stream/web";
import type { MessagesRequest, StreamEvent } from "@pi-claude/wire-protocol";

/** pi 1.10 names the betas in the request, and expects its client to make a header of them. */
export type PiRequest = MessagesRequest & { betas?: string[] };

/** Sends a request to a path, and resolves with the events of its reply once the server has accepted it. */
export type Exchange = (path: string, request: PiRequest) => Promise<AsyncIterator<StreamEvent>>;

interface Messages {
  create(request: PiRequest): { asResponse(): Promise<Response> };
}

export interface PiClient {
  messages: Messages;
  beta: { messages: Messages };
}

/**
 * Stands in for the client of Anthropic's SDK, in pi's `client` option. pi then builds the request and reads the reply,
 * but makes no connection and chooses no headers.
 */
export function piClient(exchange: Exchange): PiClient {
  const messages = (path: string): Messages => ({
    create: (request) => ({ asResponse: async () => toResponse(await exchange(path, request)) }),
  });
  // pi 0.73 calls the first, and pi 1.10 the second.
  return { messages: messages("/v1/messages"), beta: { messages: messages("/v1/messages?beta=true") } };
}

/** pi throws at other stop reasons. `finishReply` judges the real one. */
const KNOWN_TO_PI = /^(?:end_turn|max_tokens|tool_use|stop_sequence)$/;

function toResponse(events: AsyncIterator<StreamEvent>): Response {
  const encoder = new TextEncoder();
  const source: UnderlyingSource<Uint8Array> = {
    async pull(stream) {
      const { done, value: event } = await events.next();
      if (done) return stream.close();
      if (event.type === "message_delta" && !KNOWN_TO_PI.test(event.delta.stop_reason ?? "end_turn")) {
        event.delta.stop_reason = "end_turn";
      }
      stream.enqueue(encoder.encode(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`));
    },
  };
  // With no queue, a failure cannot overtake the events before it.
  return new Response(new ReadableStream(source, { highWaterMark: 0 }));
}
