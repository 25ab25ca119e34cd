import { sum } from "./count-tokens.ts";
import type { ModelFacts } from "./models.ts";
import { cacheMarkers, type Part } from "./prompt.ts";
import type { TokenUsage } from "./recorded-request.ts";

const LOOKBACK_BLOCKS = 20;
const LIFETIME_MS = { "5m": 300_000, "1h": 3_600_000 };

export interface MeasuredPrompt {
  model: string;
  facts: ModelFacts;
  parts: Part[];
  /** From `prefixDigests`. */
  digests: string[];
  /** One count for each part. */
  tokens: number[];
}

/** The service's prompt cache, one for each model, without a minimum length. Time passes only through `advance`. */
export class PromptCache {
  readonly #entries = new Map<string, { lifetimeMs: number; expiresAt: number }>();
  #now = 0;

  advance(ms: number): void {
    this.#now += ms;
    for (const [key, { expiresAt }] of this.#entries) if (expiresAt <= this.#now) this.#entries.delete(key);
  }

  /** Reads the longest known prefix, writes an entry at each breakpoint, and says what that costs. */
  use({ model, parts, digests, tokens }: MeasuredPrompt): Omit<TokenUsage, "output_tokens"> {
    const key = (length: number): string => `${model} ${digests[length]}`;
    const breakpoints = parts.flatMap((part, index) => cacheMarkers(part).map(({ ttl }) => ({ end: index + 1, ttl })));

    let read = 0;
    for (const { end } of breakpoints) {
      for (let length = end; length > read && length >= end - LOOKBACK_BLOCKS; length--) {
        if (this.#entries.has(key(length))) read = length;
      }
    }
    const readFor = this.#entries.get(key(read))?.lifetimeMs ?? 0;
    if (read > 0) this.#keep(key(read), readFor);
    for (const { end, ttl = "5m" } of breakpoints) {
      // No write is billed up to the hit, so a marker there buys no longer life than the hit has.
      this.#keep(key(end), end > read ? LIFETIME_MS[ttl] : Math.min(LIFETIME_MS[ttl], readFor));
    }

    const hourEnd = Math.max(read, ...breakpoints.filter(({ ttl }) => ttl === "1h").map(({ end }) => end));
    const writeEnd = Math.max(read, ...breakpoints.map(({ end }) => end));
    return {
      input_tokens: sum(tokens.slice(writeEnd)),
      cache_read_input_tokens: sum(tokens.slice(0, read)),
      cache_creation_input_tokens: sum(tokens.slice(read, writeEnd)),
      cache_creation: {
        ephemeral_1h_input_tokens: sum(tokens.slice(read, hourEnd)),
        ephemeral_5m_input_tokens: sum(tokens.slice(hourEnd, writeEnd)),
      },
    };
  }

  /** Each use starts an entry's lifetime again. The lifetime stays the one that was paid for. */
  #keep(key: string, ifNewMs: number): void {
    const lifetimeMs = this.#entries.get(key)?.lifetimeMs ?? ifNewMs;
    this.#entries.set(key, { lifetimeMs, expiresAt: this.#now + lifetimeMs });
  }
}
