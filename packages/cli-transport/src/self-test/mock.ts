import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import type { ContentBlock, Delta, MessagesRequest, StreamEvent } from "@pi-claude/wire-protocol";

export interface Received {
  body: MessagesRequest;
  /** The body as it came. */
  json: string;
  headers: IncomingHttpHeaders;
}

/** A reply, or an HTTP status to fail with. A reply without `stopReason` breaks off. */
export type Answer = { content: ContentBlock[]; stopReason?: string } | { status: number };

export interface Mock {
  url: string;
  /** Every model request, in order. */
  received: Received[];
  /** The path of every other request. */
  paths: string[];
  /** The answer to the first request that has tools and this word. Any other gets a short reply. */
  next: { word: string; answer: Answer } | undefined;
  close(): void;
}

const SHORT_REPLY: Answer = { content: [{ type: "text", text: "Yes." }], stopReason: "end_turn" };

/** A reply that is cut before the CLI has taken its fuse gets the process killed, and so would not test the fuse. */
const CUT_AFTER_MS = 500;

/** Stands in for the service, on loopback. It is also the proxy for every other host, and forwards nothing. */
export async function startMock(): Promise<Mock> {
  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mock: Mock = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: [],
    paths: [],
    next: undefined,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers, url = "" } = request;
    const { pathname } = new URL(url, mock.url);
    if (pathname !== "/v1/messages") {
      mock.paths.push(pathname);
      return fail(response, 404);
    }
    const bytes = await buffer(request);
    const json = (headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes).toString();
    const body: MessagesRequest = JSON.parse(json);
    mock.received.push({ body, json, headers });
    const { next } = mock;
    const answer = next && body.tools?.length && json.includes(next.word) ? next.answer : SHORT_REPLY;
    if (answer !== SHORT_REPLY) mock.next = undefined;
    if ("status" in answer) return fail(response, answer.status);
    if (!body.stream) return fail(response, 400);
    const usage = { input_tokens: Math.ceil(json.length / 4), output_tokens: 1 };
    const blocks = answer.content.flatMap(blockEvents);
    const events: StreamEvent[] = [
      { type: "message_start", message: { ...MESSAGE, id: `msg_${mock.received.length}`, model: body.model, usage } },
      ...(answer.stopReason ? [...blocks, ...ending(answer.stopReason)] : [...blocks.slice(0, -1), ERROR]),
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    const [start, ...rest] = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.write(start);
    if (answer.stopReason === "max_tokens") await sleep(CUT_AFTER_MS, undefined, { ref: false });
    response.end(rest.join(""));
  }

  return mock;
}

const MESSAGE = { type: "message", role: "assistant", content: [] };
const ERROR = { type: "error", error: { type: "api_error", message: "The self-test plays a failure." } } as const;

function fail(response: ServerResponse, status: number): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(ERROR));
}

function ending(stop_reason: string): StreamEvent[] {
  return [{ type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 9 } }, { type: "message_stop" }];
}

function blockEvents(block: ContentBlock, index: number): StreamEvent[] {
  const [content_block, ...deltas] = inParts(block);
  return [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta): StreamEvent => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

function inParts(block: ContentBlock): [ContentBlock, ...Delta[]] {
  switch (block.type) {
    case "text":
      return [
        { ...block, text: "" },
        { type: "text_delta", text: block.text },
      ];
    case "thinking":
      return [
        { ...block, thinking: "", signature: "" },
        { type: "thinking_delta", thinking: block.thinking },
        { type: "signature_delta", signature: block.signature },
      ];
    case "tool_use":
      return [
        { ...block, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
      ];
    default:
      return [block];
  }
}
