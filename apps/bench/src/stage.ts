import { join } from "node:path";
import { type ModelServer, startModelServer } from "@pi-claude/model-server";
import { createSandbox, type PiSession, type Sandbox, type SessionOptions, startPi } from "@pi-claude/testbed";
import type { Contender } from "./contenders.ts";
import { slowLink } from "./slow-link.ts";

/** Long enough for pi to be idle and a spare to be ready, and shorter than typing any prompt. */
export const TYPING_MS = 1500;

export interface StageOptions {
  roundTripMs?: number;
  /** Gives these models a smaller window, at the server and in pi, and turns pi's compaction on. */
  window?: { models: string[]; tokens: number };
}

export interface Stage extends AsyncDisposable {
  server: ModelServer;
  box: Sandbox;
  start(options?: SessionOptions): Promise<PiSession>;
  /** Throws unless the model was asked at least this often, and accepted every request. */
  expectRequests(count: number): void;
}

/** A model server with an empty cache, and a sandbox set up for one contender. */
export async function openStage(contender: Contender, caches: string, options: StageOptions = {}): Promise<Stage> {
  const { name, host, provider, extensions, plan, env, config, agentFiles = {} } = contender;
  const { roundTripMs, window } = options;
  const models = window && Object.fromEntries(window.models.map((id) => [id, { contextWindow: window.tokens }]));
  const parts = new AsyncDisposableStack();
  const server = parts.use(await startModelServer({ keepBodies: false, contextWindow: window?.tokens }));
  const box = parts.use(
    await createSandbox({
      server: roundTripMs && !plan ? parts.use(await slowLink(server.url, roundTripMs)) : server,
      plan: plan && { roundTripMs },
      caches,
      env,
      config: config && { ...config, models },
      settings: { compaction: { enabled: window !== undefined } },
    }),
  );
  const inAgentDir = (file: string): string => join(box.agentDir, file);
  const { anthropic } = JSON.parse(box.read(inAgentDir("models.json"))).providers;
  const files = {
    ...agentFiles,
    "models.json": { providers: { anthropic: { ...anthropic, modelOverrides: models } } },
  };
  for (const [file, value] of Object.entries(files)) box.write(inAgentDir(file), JSON.stringify(value));

  return {
    server,
    box,
    start: (changes) =>
      startPi(box, host, { provider, extensions, keepUpdates: false, timeoutMs: 300_000, ...changes }),
    expectRequests(count) {
      const refusal = server.requests.find((request) => request.refusal)?.refusal;
      if (refusal) throw new Error(`${name}: the model server refused a request: ${refusal.message}`);
      if (server.requests.length < count) throw new Error(`${name}: ${server.requests.length} of ${count} requests`);
    },
    [Symbol.asyncDispose]: () => parts.disposeAsync(),
  };
}
