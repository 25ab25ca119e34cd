import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { type CacheControl, contentBlocks, type Message, type MessagesRequest } from "@pi-claude/wire-protocol";

const HOUR: CacheControl = { type: "ephemeral", ttl: "1h" };
const FIVE_MINUTES_MS = 300_000;

/** Other ways to choose a lifetime. Each changes pi's own provider at its default. */
export const CACHE_RULES: Record<string, (pi: ExtensionAPI) => void> = {
  "An hour for the tools and the system prompt": (pi) => onRequest(pi, (request) => lengthen(opening(request))),

  "An hour up to the prompt, five minutes in the tool loop": (pi) =>
    onRequest(pi, (request) => {
      // The prompt before needs a marker too, or it is not found after a long loop. The tools give up theirs for it.
      for (const tool of request.tools ?? []) Object.assign(tool, { cache_control: undefined });
      lengthen(opening(request));
      for (const prompt of request.messages.filter(isPrompt).slice(-2)) {
        prompt.content = contentBlocks(prompt);
        Object.assign(prompt.content.at(-1) ?? {}, { cache_control: HOUR });
      }
    }),

  "Five minutes until the first longer pause, then an hour"(pi) {
    let isHour = false;
    pi.on("context", ({ messages }) => {
      const times = messages.map(({ timestamp }) => timestamp);
      isHour ||= times.some((time, at) => time - (times[at - 1] ?? time) > FIVE_MINUTES_MS);
    });
    onRequest(pi, (request) => isHour && lengthen([...opening(request), ...request.messages.flatMap(contentBlocks)]));
    onWarming(pi, () => (isHour ? "stop" : undefined));
  },

  "Five minutes, kept warm at any size": (pi) => onWarming(pi, () => "warm"),
};

/** A pi extension that applies the rule which `CACHE_RULE` names. */
export default function cacheRule(pi: ExtensionAPI): void {
  CACHE_RULES[process.env.CACHE_RULE ?? ""]?.(pi);
}

function onRequest(pi: ExtensionAPI, change: (request: MessagesRequest) => unknown): void {
  pi.on("before_provider_request", ({ payload }) => {
    const request = structuredClone(payload) as MessagesRequest;
    change(request);
    return request;
  });
}

/** The types are those of pi 0.73, which lacks this event. */
function onWarming(pi: ExtensionAPI, decide: () => "warm" | "stop" | undefined): void {
  const on = pi.on as (event: string, handler: () => object) => void;
  on("cache_warming_decision", () => ({ action: decide() }));
}

function opening({ tools = [], system = [] }: MessagesRequest): object[] {
  return [...tools, ...contentBlocks({ content: system })];
}

function lengthen(parts: object[]): void {
  for (const part of parts) if ("cache_control" in part && part.cache_control) part.cache_control = HOUR;
}

function isPrompt(message: Message): boolean {
  return message.role === "user" && contentBlocks(message).every(({ type }) => type !== "tool_result");
}
