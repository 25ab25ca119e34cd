import type { AssistantMessageEventStream } from "@mariozechner/pi-ai";
import xxhash from "xxhash-wasm";
import type { CliTransport, CliTransportOptions, PiAi } from "./api.ts";
import { Calls } from "./calls.ts";
import { lazyNotesKey } from "./history/notes-key.ts";
import { inspect } from "./inspect.ts";
import { Launcher } from "./launch/launcher.ts";
import type { Context, Model, PiModule, StreamOptions } from "./pi-types.ts";
import { Dispatcher } from "./pool/dispatcher.ts";
import { Gate } from "./pool/gate.ts";
import { poolState } from "./pool/pool-state.ts";
import { sweepAbandonedFolders } from "./process/private-folder.ts";
import { EventBridge } from "./reply/event-bridge.ts";
import { search } from "./search/search.ts";
import type { CliEvent } from "./settings.ts";

/** Does no I/O until it is used. */
export function createCliTransport<Ai extends PiAi>(options: CliTransportOptions<Ai>): CliTransport<Ai> {
  const { settings = {}, env = process.env, cwd = process.cwd(), plan = {}, onEvent } = options;
  const ai = options.ai as unknown as PiModule;
  const launcher = new Launcher({ settings, env, cwd }, emit);
  const parts = { launcher, pool: poolState(options.pool), plan, settings, env, emit };
  const gate = new Gate(parts);
  const setup = { ...parts, ai, gate, notesKey: lazyNotesKey(options.stateDir, env) };
  const calls = new Calls(env, options.signal);
  let dispatcher: Dispatcher | undefined;
  options.signal?.addEventListener("abort", () => void close(), { once: true });

  function emit(event: CliEvent): void {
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
    dispatcher ??= new Dispatcher({ ...setup, hash: h64 });
    return dispatcher;
  }

  function stream(model: Model, context: Context, given: StreamOptions = {}): AssistantMessageEventStream {
    const events = ai.createAssistantMessageEventStream();
    const bridge = new EventBridge(ai, model, (event) => events.push(event));
    calls
      .run(given, async ({ signal, wantsSpare }) => {
        await (await loadDispatcher()).answer({ model, context, options: { ...given, signal }, wantsSpare }, bridge);
        bridge.finish();
      })
      .catch((error) => bridge.fail(error))
      .finally(() => events.end());
    return events;
  }

  function prewarm(model: Model, context: Context, given: StreamOptions = {}): Promise<void> {
    // The request itself will report whatever is wrong.
    return calls
      .run(given, async ({ wantsSpare }) =>
        (await loadDispatcher()).prewarm({ model, context, options: given, wantsSpare }),
      )
      .catch(() => {});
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
      calls.run(asked, ({ signal }) => search(setup, model as Model, query, { ...asked, signal })),
    inspect: (asked = {}) => calls.run(asked, ({ signal }) => inspect(launcher, { ...asked, signal })),
    close,
  };
}
