import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Sandbox } from "@pi-claude/testbed";
import { FLOOR } from "./contenders.ts";

export const RESULT = "".padEnd(1000, "A line of the file, with a few more words in it.\n");
/** With a window of 1M on either transport, so that nothing is cut. */
export const MODEL = "claude-opus-4-7";

/** Writes a pi session in which each round is a call and its result, and returns its path. */
export function writeSession(box: Sandbox, rounds: number, provider: string): string {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
  const api = provider === FLOOR.provider ? "anthropic-messages" : provider;
  const source = { role: "assistant", api, provider, model: MODEL, usage };
  const steps = Array.from({ length: rounds }, (_, at) => {
    const call = { type: "toolCall", id: `call_${at}`, name: "read", arguments: { path: `file-${at}.txt` } };
    const content = [{ type: "text", text: `${at} ${RESULT}` }];
    return [
      { ...source, content: [{ type: "text", text: `Reading file ${at}.` }, call], stopReason: "toolUse" },
      { role: "toolResult", toolCallId: call.id, toolName: call.name, content, isError: false },
    ];
  });
  const last = { ...source, content: [{ type: "text", text: "All read." }], stopReason: "stop" };
  const timestamp = new Date().toISOString();
  const entries = [{ role: "user", content: "Read the files." }, ...steps.flat(), last].map((message, at) => {
    const place = { id: `m${at}`, parentId: at ? `m${at - 1}` : null, timestamp };
    return { type: "message", ...place, message: { ...message, timestamp: at } };
  });
  const header = { type: "session", version: 3, id: randomUUID(), timestamp, cwd: box.cwd };
  return box.write(
    join(box.home, "session.jsonl"),
    [header, ...entries].map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
}
