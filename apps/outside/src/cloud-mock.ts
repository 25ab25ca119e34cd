import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import type { ModelServer } from "@pi-claude/model-server";
import { BEDROCK, type Cloud } from "./clouds.ts";
import { listen } from "./loopback.ts";

export interface CloudMock extends AsyncDisposable {
  url: string;
  /** The model id of each message request, as it arrived. */
  ids: string[];
  /** The paths of all other requests. */
  otherPaths: string[];
}

/** Takes requests in a cloud's form on loopback, and has the model server judge and answer them. */
export async function startCloudMock(cloud: Cloud, server: ModelServer): Promise<CloudMock> {
  const [ids, otherPaths]: [string[], string[]] = [[], []];

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = decodeURIComponent(request.url ?? "").replace(/\?.*/, "");
    const body = JSON.parse((await text(request)) || "{}");
    const id = cloud.modelOf(path, body);
    if (id === undefined) {
      otherPaths.push(path);
      return sendJson(response, { status: 404, body: { message: "Not found" } });
    }
    ids.push(id);
    const model = cloud.models[id];
    if (!model) return sendJson(response, cloud.unknownModel(id));
    // A cloud takes in the body what Anthropic takes in headers.
    const { anthropic_version: _version, anthropic_beta: _betas, ...fields } = body;
    const inner = JSON.stringify({ ...fields, model, stream: true });
    const reply = await fetch(`${server.url}/v1/messages`, { method: "POST", body: inner });
    if (!reply.ok) return sendJson(response, { status: reply.status, body: (await reply.json()) as object });
    const events = await reply.text();
    if (cloud !== BEDROCK) return void response.writeHead(200, { "content-type": "text/event-stream" }).end(events);
    const frames = [...events.matchAll(/^data: (.*)$/gm)].map(([, event = ""]) => bedrockFrame(event));
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" }).end(Buffer.concat(frames));
  }

  const listening = await listen((request, response) => void answer(request, response).catch(() => response.destroy()));
  return { ...listening, ids, otherPaths };
}

function sendJson(response: ServerResponse, { status, body }: { status: number; body: object }): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

const STRING_HEADER = 7;
const CHUNK_HEADERS = Buffer.concat(
  Object.entries({ ":event-type": "chunk", ":content-type": "application/json", ":message-type": "event" }).map(
    ([name, value]) =>
      Buffer.from([name.length, ...Buffer.from(name), STRING_HEADER, 0, value.length, ...Buffer.from(value)]),
  ),
);

/** AWS's binary event stream: two lengths and their checksum, the headers, the payload, and a checksum of it all. */
function bedrockFrame(event: string): Buffer {
  const payload = Buffer.from(JSON.stringify({ bytes: Buffer.from(event).toString("base64") }));
  const frame = Buffer.concat([Buffer.alloc(12), CHUNK_HEADERS, payload, Buffer.alloc(4)]);
  frame.writeUInt32BE(frame.length, 0);
  frame.writeUInt32BE(CHUNK_HEADERS.length, 4);
  frame.writeUInt32BE(crc32(frame.subarray(0, 8)), 8);
  frame.writeUInt32BE(crc32(frame.subarray(0, -4)), frame.length - 4);
  return frame;
}
