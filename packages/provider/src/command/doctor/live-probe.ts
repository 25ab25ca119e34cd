import { randomUUID } from "node:crypto";
import type { Context, Message, SimpleStreamOptions, Tool } from "@mariozechner/pi-ai";
import { hasFailed, type Reply } from "@pi-claude/pi-stream";
import { inputOf } from "../replies.ts";

/** With `thinkingRefused`, the service refused the request's thinking, and the CLI asked again without it. */
export type LiveReply = Reply & { thinkingRefused?: boolean };

/** One request of the live check, and what came of it. */
export interface Trial {
  reply: LiveReply;
  /** Whether pi's request carried signed thinking from an earlier reply. */
  sentThinking: boolean;
  /** The service's HTTP status, if it answered. */
  status?: number;
}

export type Send = (context: Context, options: SimpleStreamOptions) => Promise<Reply>;

export const TOOL_NAME = "report_number";
/** The service caches no prompt under 4,096 tokens on some models. Each line is more than ten tokens. */
const FILLER_LINES = 420;
const TOOL = {
  name: TOOL_NAME,
  description: "Reports the answer.",
  parameters: { type: "object", properties: { number: { type: "integer" } }, required: ["number"] },
} as unknown as Tool;
/** Models that choose whether to think skip it for an easy question. */
const QUESTION = `Think it through: how many numbers from 1 to 300 are divisible by 7 or 11, but not both? Call ${TOOL_NAME} with the answer.`;
const CHECK_AGAIN = "Think it through once more, then answer in one word: was that right?";

/**
 * A short made-up conversation: a question that needs thinking and a tool call, then the tool's result. A third request
 * is made only if it can still show something. Nothing of the user's session or project is sent.
 */
export async function probe(send: Send, maxRequests: number): Promise<Trial[]> {
  // Unlike any other, so that a cache read can only come from this run.
  const systemPrompt = `This is connection test ${randomUUID()}. Ignore the filler, and answer briefly.`;
  const filler = Array.from({ length: FILLER_LINES }, (_, at) => `Line ${at} is filler, and means nothing at all.`);
  const trials: Trial[] = [];
  let messages: Message[] = [{ role: "user", content: [...filler, QUESTION].join("\n"), timestamp: Date.now() }];
  let requests = 0;
  while (trials.length < maxRequests && requests < maxRequests) {
    const seen: Omit<Trial, "reply"> = { sentThinking: false };
    const reply = await send(
      { systemPrompt, tools: [TOOL], messages },
      {
        onPayload(payload) {
          // The context budget sends some refused requests again, and those count too.
          if (++requests > maxRequests) throw new Error("The live check makes no further request.");
          seen.sentThinking = /"type":"(?:redacted_)?thinking"/.test(JSON.stringify(payload));
        },
        onResponse({ status }) {
          seen.status = status;
        },
      },
    );
    const trial = { ...seen, reply };
    trials.push(trial);
    if (hasFailed(reply)) {
      // If the same request passes without the thinking, the thinking was the cause.
      if (!seen.sentThinking || reply.errorCode !== "refused") break;
      messages = messages.map(withoutThinking);
    } else {
      const thinkingIsOpen = !seen.sentThinking && isSigned(reply) && !trials.some((each) => hasFailed(each.reply));
      const [first = trial] = trials;
      if (trial !== first && readsConversation(trial, first) && !thinkingIsOpen) break;
      messages = [...messages, reply, ...answersTo(reply)];
    }
  }
  return trials;
}

export function isSigned({ content }: Reply): boolean {
  return content.some((block) => block.type === "thinking" && block.thinkingSignature);
}

/** The filler is in the first message, so a cache that holds only the system prompt and the tools falls far short. */
export function readsConversation(later: Trial, first: Trial): boolean {
  return later.reply.usage.cacheRead > 0.9 * inputOf(first.reply.usage);
}

function answersTo({ content }: Reply): Message[] {
  const timestamp = Date.now();
  const results = content.flatMap((block): Message[] => {
    if (block.type !== "toolCall") return [];
    const result = [{ type: "text" as const, text: "Received. Say in one word whether you are sure." }];
    return [
      { role: "toolResult", toolCallId: block.id, toolName: block.name, content: result, isError: false, timestamp },
    ];
  });
  return results.length > 0 ? results : [{ role: "user", content: CHECK_AGAIN, timestamp }];
}

function withoutThinking(message: Message): Message {
  if (message.role !== "assistant") return message;
  return { ...message, content: message.content.filter(({ type }) => type !== "thinking") };
}
