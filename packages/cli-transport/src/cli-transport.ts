import type { AssistantMessageEventStream } from "@mariozechner/pi-ai";
import {
  type Context,
  completeModule,
  type Model,
  type Request,
  type StreamOptions,
  streamReply,
} from "@pi-claude/pi-stream";
import xxhash from "xxhash-wasm";
import type { CliTransport, CliTransportOptions, PiAi } from "./api.ts";
import { Calls } from "./calls.ts";
import type { CliEvent } from "./events.ts";
import { lazyNotesKey } from "./history/notes-key.ts";
import { inspect } from "./inspect.ts";
import { Launcher } from "./launch/launcher.ts";
import { Gate } from "./pool/gate.ts";
import { poolState } from "./pool/slots.ts";
import { sweepAbandonedFolders } from "./process/private-folder.ts";
import { Dispatcher } from "./request/dispatcher.ts";
import { openSender } from "./request/sender.ts";
import { search } from "./search/search.ts";

/** Does no I/O until it is used. */
export function createCliTransport<Ai extends PiAi>(options: CliTransportOptions<Ai>): CliTransport<Ai> {
  const { settings = {}, env = process.env, cwd = process.cwd(), plan = {}, onEvent } = options;
  const ai = completeModule(options.ai);
  const launcher = new Launcher({ settings, env, cwd }, emit, options.adviceFor);
  const parts = { launcher, pool: poolState(options.pool), plan, settings, env, emit };
  const gate = new Gate(parts);
  const setup = { ...parts, ai, gate, notesKey: lazyNotesKey(options.stateDir, env), dispatcher: loadDispatcher };
  const calls = new Calls({ settings, env, cwd }, options.signal);
  let dispatcher: Dispatcher | undefined;
  options.signal?.addEventListener("abort", () => void close(), { once: true });

  function emit(event: CliEvent): void {
    if (event.type === "handshake") calls.handshake = event.handshake;
    try {
      onEvent?.(event);
    } catch {
      // Events also come from timers and exits, where an error would end the caller's process.
    }
  }

  async function loadDispatcher(): Promise<Dispatcher> {
    if (dispatcher) return dispatcher;
    const { h64 } = await xxhash();
    if (!dispatcher) void sweepAbandonedFolders();
    dispatcher ??= new Dispatcher({ ...parts, gate }, h64);
    return dispatcher;
  }

  function send(request: Request, purpose: "answer" | "spare"): AssistantMessageEventStream {
    return streamReply(ai, request, () => openSender(setup, request, calls.open(request.options), purpose));
  }

  function stream(model: Model, context: Context, given: StreamOptions = {}): AssistantMessageEventStream {
    return send({ model, context, options: given }, "answer");
  }

  /** The request itself will report whatever is wrong. */
  async function prewarm(model: Model, context: Context, given: StreamOptions = {}): Promise<void> {
    if (!given?.sessionId || given.aside || settings.prewarm === false || !Array.isArray(context?.messages)) return;
    // It stands for the prompt to come, so that the history is converted as it will be then.
    const messages = [...context.messages, { role: "user", content: ".", timestamp: 0 } as const];
    await send({ model, context: { ...context, messages }, options: given }, "spare").result();
  }

  function dropSpares(sessionId?: string): void {
    calls.forgoSpares(sessionId);
    if (sessionId === undefined) dispatcher?.spares.dropAll();
    else dispatcher?.spares.drop(sessionId);
  }

  async function close(): Promise<void> {
    dropSpares();
    calls.abortAll();
    // A process whose reply is whole may yet report that usage credits paid for it.
    await gate.reports;
    await launcher.endAll();
  }

  return {
    stream: stream as unknown as CliTransport<Ai>["stream"],
    prewarm: prewarm as unknown as CliTransport<Ai>["prewarm"],
    dropSpares,
    search: (model, query, asked = {}) =>
      calls.run(asked, (signal) => search(setup, model as Model, query, { ...asked, signal })),
    inspect: (asked = {}) => calls.run(asked, (signal) => inspect(launcher, { ...asked, signal })),
    close,
  };
}
