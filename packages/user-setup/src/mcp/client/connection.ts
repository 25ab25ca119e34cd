import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  Client,
  ProtocolError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import type { Supervisor } from "@pi-claude/cli-transport/process";
import manifest from "../../../package.json" with { type: "json" };
import type { Env } from "../../setup.ts";
import type { Launch, Problem } from "../types.ts";
import { explain, isTimeout, ServerError } from "./explain.ts";
import { listTools, type ServerTool } from "./list-tools.ts";
import { StdioTransport } from "./stdio-transport.ts";

const FAREWELL_MS = 500;

/** One MCP session with a server: for a local one, one run of its program. */
export class Connection {
  readonly client = new Client({ name: "pi-claude", version: manifest.version }, { capabilities: { roots: {} } });
  /** Resolves when either side has ended it. */
  readonly ended: Promise<Problem>;
  readonly #transport: Transport;
  #cause: unknown;
  #probing = false;

  constructor({ endpoint, cwd }: Launch, env: Env, supervisor: Supervisor) {
    if (endpoint.type === "stdio") {
      this.#transport = new StdioTransport(endpoint, cwd, env, supervisor);
    } else {
      const Remote = endpoint.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
      this.#transport = new Remote(new URL(endpoint.url), { requestInit: { headers: endpoint.headers } });
    }
    this.client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(cwd).href }] }));
    this.ended = new Promise((resolve) => {
      this.client.onclose = () => resolve(this.explain(this.#cause));
    });
  }

  /** What a local server wrote to stderr last, which may hold secrets. */
  get output(): string {
    return this.#transport instanceof StdioTransport ? this.#transport.output : "";
  }

  async open(timeout: number): Promise<ServerTool[]> {
    const done = new AbortController();
    // The SDK's limit is for each request, and leaves out the wait for an event stream.
    const late = sleep(timeout, undefined, { signal: done.signal }).then(() => {
      throw new ServerError({ detail: `It did not start within ${timeout / 1000} s.`, remedy: "Raise MCP_TIMEOUT." });
    });
    const opening = this.client.connect(this.#transport, { timeout }).then(() => listTools(this.client, { timeout }));
    try {
      const tools = await Promise.race([late, opening]);
      this.client.onerror = (error) => void this.#probe(error);
      return tools;
    } finally {
      done.abort();
    }
  }

  explain(error: unknown): Problem {
    if (error instanceof ServerError) return error.problem;
    const ending = this.#transport instanceof StdioTransport ? this.#transport.problem : undefined;
    return ending ?? explain(this.#cause ?? error);
  }

  async close(): Promise<void> {
    this.client.onerror = undefined;
    if (this.#transport instanceof StreamableHTTPClientTransport) {
      const farewell = this.#transport.terminateSession().catch(() => {});
      await Promise.race([farewell, sleep(FAREWELL_MS, undefined, { ref: false })]);
    }
    await this.#transport.close();
  }

  /** Over HTTP, the SDK reports a broken stream and then leaves the calls on it waiting. */
  async #probe(error: Error): Promise<void> {
    if (this.#probing || this.#transport instanceof StdioTransport) return;
    this.#probing = true;
    try {
      // An SSE session ends with its stream.
      if (error instanceof SseError) throw error;
      await this.client.ping();
    } catch (failure) {
      if (failure instanceof ProtocolError || isTimeout(failure)) return;
      this.#cause = failure;
      await this.#transport.close();
    } finally {
      this.#probing = false;
    }
  }
}
