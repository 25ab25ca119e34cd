import type { ServerResponse } from "node:http";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { FailureReply, Fault, ReplyOptions, ServerEvent, StreamPoint } from "./reply.ts";

const EVENTS_PER_TURN = 500;

/** Plays the events with the reply's pacing and fault. Rejects when `closed` fires during a wait. */
export async function sendStream(
  response: ServerResponse,
  events: Iterable<ServerEvent>,
  options: ReplyOptions,
  closed: AbortSignal,
): Promise<void> {
  let { hold } = options;
  const { fault, chunkDelayMs } = options;
  let sent = 0;
  let lastType: string | undefined;
  const reached = (point: StreamPoint): boolean => point === sent || point === lastType;
  /** Says whether the reply goes on from here. */
  const checkpoint = async (): Promise<boolean> => {
    if (hold && reached(hold.after ?? 0)) {
      await hold.until;
      hold = undefined;
    }
    closed.throwIfAborted();
    if (!fault || !reached(fault.after)) return true;
    sendFault(response, fault);
    return false;
  };

  response.setHeaders(new Map(Object.entries({ "content-type": "text/event-stream", ...options.headers })));
  if (!(await checkpoint())) return;
  for (const event of options.editEvents?.([...events]) ?? events) {
    if (chunkDelayMs && event.type === "content_block_delta") await sleep(chunkDelayMs, undefined, { signal: closed });
    // Lets a long reply flow. Waiting for `drain` can hang on Node 24 when the text is not ASCII.
    if (sent % EVENTS_PER_TURN === EVENTS_PER_TURN - 1) await nextTurn();
    response.write(frame(event));
    sent++;
    lastType = event.type;
    if (!(await checkpoint())) return;
  }
  response.end();
}

export function sendFailure(response: ServerResponse, { status, error, rawBody, headers }: FailureReply): void {
  if (rawBody !== undefined) response.writeHead(status, headers).end(rawBody);
  else sendJson(response, status, { type: "error", error }, headers);
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: object,
  headers?: Record<string, string>,
): void {
  const json = JSON.stringify(body);
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(json);
}

function sendFault(response: ServerResponse, fault: Fault): void {
  switch (fault.type) {
    case "cut":
      // Writes reach the socket on a later tick, and `end`, unlike `destroy`, delivers them first.
      setImmediate(() => response.socket?.end());
      return;
    case "end":
      response.end();
      return;
    case "error":
      response.end(frame({ type: "error", error: fault.error ?? { type: "overloaded_error", message: "Overloaded" } }));
      return;
    case "stall":
      return;
  }
}

function frame(event: ServerEvent): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}
