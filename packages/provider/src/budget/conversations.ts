import { Conversation } from "./conversation.ts";

/** Subagents come and go without a word, so only the latest conversations are kept. */
const KEPT = 32;

export class Conversations {
  readonly #bySession = new Map<string, Conversation>();

  get(sessionId: string): Conversation {
    const conversation = this.#bySession.get(sessionId) ?? new Conversation();
    this.#bySession.delete(sessionId);
    this.#bySession.set(sessionId, conversation);
    for (const oldest of [...this.#bySession.keys()].slice(0, -KEPT)) this.#bySession.delete(oldest);
    return conversation;
  }
}
