import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { gunzipSync } from "node:zlib";
import { listenOnLoopback } from "./listen.ts";
import { ModelService } from "./model-service.ts";
import { answerOther, type ModelListing } from "./other-requests.ts";
import { newRecord, type OtherRequest, type RecordedRequest } from "./recorded-request.ts";
import { apiFailure, type Reply } from "./reply.ts";
import { sendFailure } from "./send-reply.ts";
import { DEFAULT_BYTES_PER_TOKEN, type Limits } from "./validate-request.ts";

export type Script = (request: RecordedRequest) => Reply | undefined | Promise<Reply | undefined>;

export interface ModelServerOptions extends Limits {
  script?: Script;
  /** What `GET /v1/models` lists. Without it, that path answers 404. */
  listing?: ModelListing;
  /** With `false`, a request's tools, system prompt and messages are forgotten once it is answered. */
  keepBodies?: boolean;
}

export interface ModelServer extends AsyncDisposable {
  readonly url: string;
  /** Every `POST /v1/messages` in order of arrival, refused ones too. */
  readonly requests: RecordedRequest[];
  readonly otherRequests: OtherRequest[];
  /** Decides when the queue is empty. */
  script: Script | undefined;
  listing: ModelListing | undefined;
  /** Lets time pass for the prompt cache, whose clock otherwise stands still. */
  advanceClock(ms: number): void;
  /** Queues replies, one for each request. A refused request takes none. */
  reply(...replies: Reply[]): void;
  /** Resolves once `count` requests have arrived in all, answered or not. */
  waitForRequests(count: number, timeoutMs?: number): Promise<RecordedRequest[]>;
  close(): Promise<void>;
}

export async function startModelServer(options: ModelServerOptions = {}): Promise<ModelServer> {
  const queue: Reply[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  const service = new ModelService(options, (request) => queue.shift() ?? server.script?.(request));

  async function handle(request: IncomingMessage, raw: Buffer, response: ServerResponse): Promise<void> {
    const { method = "", url: path = "", headers } = request;
    if (method !== "POST" || !/\/v1\/messages(\?|$)/.test(path)) {
      const other = { method, path, headers, body: raw.toString() };
      server.otherRequests.push(options.keepBodies === false ? { ...other, body: "" } : other);
      const { bytesPerToken = DEFAULT_BYTES_PER_TOKEN } = options;
      return answerOther(other, response, { bytesPerToken, listing: server.listing });
    }
    const record = newRecord(path, headers);
    server.requests.push(record);
    const answered = service.answer(raw, record, response);
    arrivals.emit("request");
    await answered;
    if (options.keepBodies === false) record.body = { ...record.body, tools: [], system: [], messages: [] };
  }

  // Idle connections stay open: closing one can race with a client that is about to reuse it.
  const http = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => {
      const raw = decoded(request, Buffer.concat(chunks));
      if (raw) void handle(request, raw, response);
      else sendFailure(response, apiFailure(400, "invalid_request_error", "The request body is not valid gzip"));
    });
  });
  const port = await listenOnLoopback(http);

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => http.close(resolve));
    http.closeAllConnections();
    await closed;
  }

  const server: ModelServer = {
    url: `http://127.0.0.1:${port}`,
    requests: [],
    otherRequests: [],
    script: options.script,
    listing: options.listing,
    advanceClock: (ms) => service.advanceClock(ms),
    reply: (...replies) => void queue.push(...replies),
    async waitForRequests(count, timeoutMs = 30_000) {
      const signal = AbortSignal.timeout(timeoutMs);
      while (server.requests.length < count) {
        await once(arrivals, "request", { signal }).catch(() => {
          throw new Error(`Waited ${timeoutMs} ms for ${count} model requests, but ${server.requests.length} came`);
        });
      }
      return server.requests;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  return server;
}

function decoded({ headers }: IncomingMessage, body: Buffer): Buffer | undefined {
  try {
    return headers["content-encoding"] === "gzip" ? gunzipSync(body) : body;
  } catch {
    return undefined;
  }
}
