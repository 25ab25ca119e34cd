import { aborted } from "../launch/deadline.ts";

/** Hands a reply to the caller's hooks in order, without keeping its process waiting for them. */
export class Delivery {
  #queue = Promise.resolve();
  #failure: { error: unknown } | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #onFailure: (error: unknown) => void;

  constructor(signal: AbortSignal | undefined, onFailure: (error: unknown) => void) {
    this.#signal = signal;
    this.#onFailure = onFailure;
  }

  /** `step` runs after the earlier ones, unless one of them has thrown or the request is aborted. */
  add(step: () => unknown): void {
    this.#queue = this.#queue.then(async () => {
      if (this.#failure || this.#signal?.aborted) return;
      try {
        await step();
      } catch (error) {
        this.#failure = { error };
        this.#onFailure(error);
      }
    });
  }

  /** Waits for every step, and throws what one of them threw. An abort does not wait for a hook. */
  async finish(): Promise<void> {
    const signal = this.#signal;
    await new Promise<void>((resolve) => {
      if (signal?.aborted) resolve();
      signal?.addEventListener("abort", () => resolve(), { once: true });
      void this.#queue.then(resolve);
    });
    if (signal?.aborted) throw aborted();
    if (this.#failure) throw this.#failure.error;
  }
}
