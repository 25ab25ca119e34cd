import type { Check } from "../../backends/backend.ts";
import { counted, short } from "../../words.ts";
import { inputOf, total } from "../replies.ts";
import { failed, isSigned, TOOL_NAME, type Trial } from "./live-probe.ts";

const GATEWAY = "If a gateway is in between, check that it passes on";

/** What the live check's requests have shown. No word of the model or the service is quoted. */
export function verdicts(trials: Trial[], modelThinks: boolean): Check[] {
  const answered = trials.filter(({ reply }) => !failed(reply));
  const thinking = thinkingVerdict(trials, modelThinks);
  const failures = trials.flatMap(({ reply, status, sentThinking }, at): Check[] => {
    if (!failed(reply) || (sentThinking && thinking.result === "fix")) return [];
    const cause = [reply.errorCode ?? reply.stopReason, status && status >= 400 && `HTTP ${status}`].filter(Boolean);
    const detail = `Request ${at + 1} failed (${cause.join(", ")}).`;
    return [
      { result: "fix", name: "Live request", detail, remedy: "The whole error is shown apart from this report." },
    ];
  });
  if (answered.length === 0) return failures;
  return [...failures, toolVerdict(answered), thinking, cacheVerdict(answered)];
}

export function tokensUsed(trials: Trial[]): string {
  const sum = total(trials.map(({ reply }) => reply.usage));
  const cache = `${short(sum.cacheWrite)} written to the cache, ${short(sum.cacheRead)} read`;
  const repeats = trials.filter(({ reply }) => reply.thinkingRefused).length;
  return `${counted(trials.length + repeats, "request")}: ${short(inputOf(sum))} tokens in (${cache}), ${short(sum.output)} out`;
}

function toolVerdict(answered: Trial[]): Check {
  const name = "Live tool call";
  const calls = answered.flatMap(({ reply }) => reply.content.filter((block) => block.type === "toolCall"));
  if (calls.some((call) => call.name === TOOL_NAME && call.arguments.number !== undefined)) {
    return { result: "ok", name, detail: "The model called the tool." };
  }
  const detail = calls.length > 0 ? "A call came back with the wrong name or arguments." : "No tool call came back.";
  return { result: "fix", name, detail, remedy: `${GATEWAY} tools and their calls unchanged.` };
}

function thinkingVerdict(trials: Trial[], modelThinks: boolean): Check {
  const name = "Live thinking";
  const remedy = `${GATEWAY} thinking blocks unchanged, and sends a conversation to one upstream.`;
  const sent = trials.filter(({ sentThinking }) => sentThinking);
  const last = trials.at(-1);
  if (sent.some(({ reply }) => !failed(reply) && !reply.thinkingRefused)) {
    return { result: "ok", name, detail: "Signed thinking was sent back, and accepted." };
  }
  if (sent.length > 0 && last && !failed(last.reply)) {
    return { result: "fix", name, detail: "Signed thinking was refused. The same request passed without it.", remedy };
  }
  const replies = trials.map(({ reply }) => reply).filter((reply) => !failed(reply));
  const thoughts = replies.filter(({ content }) => content.some(({ type }) => type === "thinking"));
  if (thoughts.some((reply) => !isSigned(reply))) {
    return { result: "fix", name, detail: "Thinking came without its signature.", remedy };
  }
  const none = modelThinks ? "no thinking came back" : "this model does not think";
  return {
    result: "note",
    name,
    detail: `Not checked: ${thoughts.length > 0 ? "no reply followed the thinking" : none}.`,
  };
}

function cacheVerdict([, ...later]: Trial[]): Check {
  const name = "Live cache";
  if (later.length === 0) return { result: "note", name, detail: "Not checked: only one request was answered." };
  const read = Math.max(...later.map(({ reply }) => reply.usage.cacheRead));
  if (read > 0) return { result: "ok", name, detail: `A later request read ${short(read)} tokens from the cache.` };
  const remedy = `Look above for DISABLE_PROMPT_CACHING and oauth.cacheRetention. ${GATEWAY} "cache_control".`;
  return { result: "fix", name, detail: "No request read the cache, so each pays for its whole input.", remedy };
}
