import { type Reply, reply, text } from "@pi-claude/model-server";

export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
/** Lets pi compact a conversation of two short turns. */
export const KEEP_LITTLE = { compaction: { keepRecentTokens: 200 } };
export const LONG_PROMPT = "Go on with the work that we began. ".repeat(40);

export const say = (words: string): Reply => reply(text(words));

/** A reply option that pauses it, and the function that lets it go on. */
export function pause(after: string | number) {
  const { promise, resolve } = Promise.withResolvers<void>();
  return [{ hold: { until: promise, after } }, resolve] as const;
}

/** A shell command that ends once the file exists. */
export function awaitFile(name: string): string {
  return `until [ -e ${name} ]; do sleep 0.02; done`;
}
