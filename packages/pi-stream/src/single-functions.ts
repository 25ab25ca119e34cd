// For callers who pass single functions of pi-ai as `ai`. The extension passes the whole module, and needs none of this.
import type { AssistantMessageEventStream, Usage } from "@mariozechner/pi-ai";
import { ClaudeError, type MessagesRequest } from "@pi-claude/wire-protocol";
import type { Client } from "./anthropic-stream.ts";
import type { Context, Model, PiModule, StreamOptions } from "./pi-types.ts";

type SimpleStream = (model: object, context: Context, options: object) => AssistantMessageEventStream;

interface Options extends Omit<StreamOptions, "onPayload"> {
  client: Client;
  maxTokens: number;
  onPayload(payload: MessagesRequest): unknown;
}

/**
 * `ai`, with stand-ins for `streamAnthropic` and `calculateCost` where it lacks them.
 * @internal
 */
export function completeModule(given: object): PiModule {
  const ai = given as Partial<PiModule> & { streamSimple?: SimpleStream; streamSimpleAnthropic?: SimpleStream };
  if (ai.streamAnthropic && ai.calculateCost) return ai as PiModule;
  function streamAnthropic(model: object, context: Context, options: Options): AssistantMessageEventStream {
    const stream = ai.streamSimpleAnthropic ?? ai.streamSimple;
    if (stream) return stream(model, context, withoutClient(options));
    throw new ClaudeError("config", '`ai` has no stream for Anthropic. Pass in "@earendil-works/pi-ai/compat".');
  }
  return { streamAnthropic, calculateCost, ...given } as unknown as PiModule;
}

function calculateCost(model: Model, usage: Usage): Usage["cost"] {
  usage.cost.total = 0;
  for (const kind of ["input", "output", "cacheRead", "cacheWrite"] as const) {
    usage.cost[kind] = (model.cost[kind] * usage[kind]) / 1_000_000;
    usage.cost.total += usage.cost[kind];
  }
  return usage.cost;
}

/**
 * pi's simple stream takes no `client`, so it gets a `fetch` that leads to ours. An old pi takes no `fetch` either, but
 * keeps the global one that it finds. It reads the headers, keeps that and calls `onPayload` in one synchronous run.
 * So the global is replaced for that run alone, in which no other request can start.
 */
function withoutClient({ client, ...options }: Options): object {
  const send = ((url: string, init: RequestInit): Promise<Response> => {
    const betas = new Headers(init.headers).get("anthropic-beta")?.split(",");
    const { messages } = String(url).endsWith("?beta=true") ? client.beta : client;
    return messages.create({ ...JSON.parse(init.body as string), betas }).asResponse();
  }) as typeof fetch;
  let isTaken = false;
  let original: typeof fetch | undefined;

  function giveBack(): void {
    if (original) globalThis.fetch = original;
    original = undefined;
  }

  return {
    ...options,
    // pi insists on one. It goes no further than `send`.
    apiKey: "unused",
    // The transport keeps the deadline. This is the longest that a timer takes.
    timeoutMs: 2 ** 31 - 1,
    get fetch() {
      isTaken = true;
      return send;
    },
    headers: {
      ...options.headers,
      get accept() {
        if (!isTaken) {
          isTaken = true;
          original = globalThis.fetch;
          globalThis.fetch = send;
          // For when pi throws before it reaches `onPayload`.
          queueMicrotask(giveBack);
        }
        return "application/json";
      },
    },
    onPayload(payload: MessagesRequest) {
      giveBack();
      // The cap already has room for thinking, which the simple stream adds again.
      payload.max_tokens = options.maxTokens;
      return options.onPayload(payload);
    },
  };
}
