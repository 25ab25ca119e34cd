import { aborted, anySignal, type PiModule, redact, type StreamOptions } from "@pi-claude/pi-stream";
import { ClaudeError, isUpstreamRefusal, type StreamEvent } from "@pi-claude/wire-protocol";
import { isRedirect, redirectRefused, unreachable } from "../auth-fetch.ts";
import type { Env, OAuthEvent } from "../settings.ts";
import type { TokenSource } from "../tokens/token-source.ts";
import { Body } from "./body.ts";
import { eventError, responseError } from "./failures.ts";
import { customHeaders, signedHeaders, spendLimits } from "./headers.ts";
import type { RetentionSetting } from "./retention.ts";

/** How long the server may send nothing at all, unless pi's settings say otherwise. */
const IDLE_TIMEOUT_MS = 300_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long the rest of a response may take after its last event, for its socket to serve the next request. */
const LINGER_MS = 1000;
const MAX_ERROR_LENGTH = 64 * 1024;

/** What all the requests of one transport have in common. */
export interface Setup {
  ai: PiModule;
  baseUrl: string;
  env: Env;
  cacheRetention: RetentionSetting;
  /** Ends all of them. */
  signal: AbortSignal | undefined;
  /** The ids of the sessions in which strict tools have failed. pi drops a failed reply, so no reply can tell. */
  strictFailedIn: Set<string | undefined>;
  chooseSource(apiKey: string | undefined, signal: AbortSignal): Promise<TokenSource>;
  /** Never throws. */
  report(event: OAuthEvent): void;
}

type ConnectionOptions = Pick<StreamOptions, "apiKey" | "signal" | "headers" | "sessionId" | "timeoutMs" | "fetch"> & {
  onResponse?(response: Response): unknown;
};

export interface Outgoing {
  /** Under the base URL. */
  path: string;
  /** Without it, the request is a GET. */
  json?: string;
  betas?: string[];
}

/** The network side of one request. It alone holds the token: pi's stream never sees it. */
export class Connection {
  /** Fires when the caller aborts, or the transport is shut down. */
  readonly signal: AbortSignal;
  /** The status of the last response. */
  status: number | undefined;
  readonly #setup: Setup;
  readonly #options: ConnectionOptions;
  readonly #stop = new AbortController();
  readonly #tokens: string[] = [];
  #idle: NodeJS.Timeout | undefined;
  #body: Body | undefined;

  constructor(setup: Setup, options: ConnectionOptions) {
    this.#setup = setup;
    this.#options = options;
    this.signal = anySignal(options.signal, setup.signal);
  }

  /** Resolves with the body of a successful response. After a 401, a token that can be renewed gets one more try. */
  async send(outgoing: Outgoing): Promise<Body> {
    const { baseUrl, chooseSource } = this.#setup;
    this.signal.throwIfAborted();
    const source = await chooseSource(this.#options.apiKey, this.signal);
    let token = await source.get(this.signal);
    for (let attempt = 1; ; attempt++) {
      const { response, body } = await this.#fetch(outgoing, source, token);
      if (response.ok) return body;
      const text = await body.text(MAX_ERROR_LENGTH).catch(() => "");
      const refused = token;
      if (response.status === 401 && attempt === 1 && !isUpstreamRefusal(text)) {
        token = await source.get(this.signal, refused);
      }
      if (token !== refused) continue;
      throw responseError(response, text, { source, baseUrl, sent: outgoing.json ?? "", quote: this.#quote });
    }
  }

  /** The events of a reply. Ends at `message_stop`, even if the socket stays open. Throws for an error event. */
  async *stream(outgoing: Outgoing): AsyncGenerator<StreamEvent, void> {
    for await (const { name, data } of (await this.send(outgoing)).events()) {
      if (data === "[DONE]" || (name !== undefined && !/^(?:message|content_block|error)/.test(name))) continue;
      let event: StreamEvent | undefined;
      try {
        event = this.#setup.ai.parseJsonWithRepair(data) as StreamEvent;
      } catch {
        if (name !== "error") throw new ClaudeError("incomplete_reply", "A part of the reply could not be read.");
      }
      if (name === "error" || event?.type === "error") throw eventError(data, this.#quote);
      const details = event?.type === "message_delta" ? event.delta?.stop_details : undefined;
      if (typeof details?.explanation === "string") details.explanation = this.#quote(details.explanation);
      if (event) yield event;
      if (event?.type === "message_stop") return;
    }
  }

  /** What to report for anything thrown during the request. */
  explain(thrown: unknown): ClaudeError {
    if (this.signal.aborted) return aborted();
    const { code, message } = ClaudeError.from(thrown);
    // A token that is a plain word, as local servers take, may well stand in a sentence of ours.
    const values = this.#tokens.filter((token) => !/^[a-z]{1,12}$/i.test(token));
    return new ClaudeError(code, redact(message, { env: this.#setup.env, values }));
  }

  /** Servers sometimes quote the token that they turn down. */
  readonly #quote = (words: string): string => redact(words, { values: this.#tokens });

  /** After a whole answer, the socket gets a moment to finish. Otherwise it is dropped at once. */
  close(isWhole: boolean): void {
    clearTimeout(this.#idle);
    this.#idle = undefined;
    if (isWhole) {
      const linger = setTimeout(() => this.#stop.abort(), LINGER_MS).unref();
      void this.#body?.discard().then(() => clearTimeout(linger));
    } else {
      this.#stop.abort();
    }
  }

  async #fetch(outgoing: Outgoing, source: TokenSource, token: string): Promise<{ response: Response; body: Body }> {
    const { path, json, betas = [] } = outgoing;
    const { baseUrl, env, report } = this.#setup;
    const { sessionId, fetch: send = fetch, onResponse } = this.#options;
    const { origin } = new URL(baseUrl);
    const headers = signedHeaders(customHeaders(env, this.#options.headers), { source, token, betas, sessionId });
    if (json !== undefined) headers.set("content-type", "application/json");
    this.#tokens.push(token);
    this.#startIdleTimer();
    const signal = anySignal(this.signal, this.#stop.signal);
    const init = { method: json === undefined ? "GET" : "POST", headers, body: json, signal };
    const sentAt = Date.now();
    const response = await send(baseUrl + path, { ...init, redirect: "manual" }).catch((error) => {
      throw this.#stop.signal.aborted ? this.#stop.signal.reason : unreachable(origin, error);
    });
    // Any bytes count as a sign of life, pings too, which pi's events leave out.
    const body = new Body(response, signal, () => this.#idle?.refresh());
    this.#body = body;
    this.status = response.status;
    const limits = spendLimits(response.headers);
    if (json !== undefined && (response.ok || limits.length > 0)) report({ type: "spend", limits, sentAt });
    await onResponse?.(response);
    if (isRedirect(response)) throw redirectRefused(origin);
    // Some proxies label whatever they pass on as HTML.
    if (response.ok && response.headers.get("content-type")?.includes("html") && !(await body.isEventStream())) {
      throw new ClaudeError("config", `${origin} answered with a web page. Check the base URL.`);
    }
    return { response, body };
  }

  #startIdleTimer(): void {
    const ms = Math.min(this.#options.timeoutMs || IDLE_TIMEOUT_MS, LONGEST_TIMER_MS);
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => {
      // After a suspend, timers fire before the bytes that arrived meanwhile are read.
      const received = this.#body?.received;
      setImmediate(() => {
        if (this.#idle === undefined || this.#body?.received !== received) return void this.#idle?.refresh();
        this.#stop.abort(new ClaudeError("stalled", `The server sent nothing for ${ms / 1000} s.`));
      });
    }, ms);
  }
}
