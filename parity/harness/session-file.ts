import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Sandbox } from "@pi-claude/testbed";

export const user = (content) => ({ role: "user", content, timestamp: 1 });

/** A reply of another provider, which reported a context of `tokens`. */
export function foreignReply(words: string, tokens = 0) {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...none, input: tokens, totalTokens: tokens, cost: { ...none, total: 0 } };
  const source = { api: "openai-completions", provider: "elsewhere", model: "other", timestamp: 1 };
  return { role: "assistant", content: [{ type: "text", text: words }], ...source, usage, stopReason: "stop" };
}

/** Writes a session file of pi's with these messages, and gives its path. */
export function writeSession(box: Sandbox, messages: object[]): string {
  const timestamp = new Date(1).toISOString();
  const entries = messages.map((message, at) => {
    return { type: "message", id: `m${at}`, parentId: at ? `m${at - 1}` : null, timestamp, message };
  });
  const header = { type: "session", version: 3, id: randomUUID(), timestamp, cwd: box.cwd };
  const lines = [header, ...entries].map((line) => `${JSON.stringify(line)}\n`);
  return box.write(join(box.home, `${header.id}.jsonl`), lines.join(""));
}
