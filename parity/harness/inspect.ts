import { readdirSync } from "node:fs";
import { join } from "node:path";
import { firstDifference, type RecordedRequest, requestText } from "@pi-claude/model-server";
import { CLAUDE_PATH, type PiEvent, type Sandbox } from "@pi-claude/testbed";
import { contentBlocks } from "@pi-claude/wire-protocol";
import { expect } from "vitest";

/** The assistant messages among the events of a prompt. */
export function replies(events) {
  return events.flatMap(({ type, message }) => (type === "message_end" && message.role === "assistant" ? message : []));
}

export function textOf({ content }) {
  return typeof content === "string" ? content : content.map((block) => block.text ?? "").join("");
}

/** Whether pi is asking for a compaction or branch summary. */
export function isSummary(request: RecordedRequest): boolean {
  return requestText(request).includes("You are a context summarization assistant.");
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function blocksOf({ body }: RecordedRequest, type: string) {
  return body.messages.flatMap(contentBlocks).filter((block) => block.type === type);
}

/** The tool results in a request, as text. The CLI may have put a note after one. */
export function resultsOf(request: RecordedRequest): string[] {
  return blocksOf(request, "tool_result").map((block) => textOf(block).split("<system-reminder>")[0].trim());
}

export function eventsOf(events: PiEvent[], type: string): PiEvent[] {
  return events.filter((event) => event.type === type);
}

export function isUpdate(type: string): (event: PiEvent) => boolean {
  return (event) => event.assistantMessageEvent?.type === type;
}

export function occurrences(haystack: string, needle: string): number {
  return haystack.split(needle).length - 1;
}

export function expectAppendOnly(requests: RecordedRequest[]): void {
  for (const [at, later] of requests.slice(1).entries()) {
    expect(firstDifference(requests[at], later), `request ${at + 2}`).toBeUndefined();
  }
}

export function cliPids(box: Sandbox): number[] {
  return box.processes().flatMap(({ pid, command }) => (command.startsWith(CLAUDE_PATH) ? pid : []));
}

/** The `claude` processes that have their keeper, the shell that cleans up if pi is killed. It starts just after them. */
export function keptCliPids(box: Sandbox): number[] {
  const commands = box.processes().map(({ command }) => command);
  return cliPids(box).filter((pid) => commands.some((command) => command.includes(`pi-claude-keeper ${pid} `)));
}

/** The files under a folder, which may be changing or absent. Links are not followed. */
export function filesUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? path : [];
    });
  } catch (error) {
    if (error.code === "ENOENT") return [];
    throw error;
  }
}
