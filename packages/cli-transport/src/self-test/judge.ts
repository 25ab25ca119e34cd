import { isDeepStrictEqual } from "node:util";
import { correctionsFor } from "@pi-claude/tool-mapping";
import { type ContentBlock, contentBlocks, type MessagesRequest, type ToolDefinition } from "@pi-claude/wire-protocol";
import { TOOL_PREFIX } from "../launch/describe-launch.ts";
import type { HistoryForm, PromptMode } from "../settings.ts";
import type { Received } from "./mock.ts";
import {
  ARGUMENTS,
  ASKED,
  LATE_TOOL,
  LONG_TOOL,
  MODELS,
  PIXEL,
  type Played,
  SIGNATURE,
  type Step,
} from "./scenario.ts";
import { BAIT, WRITTEN_FILE } from "./throwaway.ts";

/** By check, what the CLI does wrong. Each text completes "Claude Code 2.1.400 …". */
export type Faults = Record<string, string>;

interface Setting {
  form: HistoryForm;
  mode: PromptMode;
  /** The paths of the files in the throwaway folder afterwards, and of the mock's other requests. */
  traces: string[];
}

const NOT_WHOLE = "does not give the model the whole conversation in order";
const SPARE_ASKS = "asks the model from a process that is only kept ready";

/** By the mechanism that a `drift` event names. */
export const STOPPED_BY_TRANSPORT: Record<string, Faults> = {
  history: { history: NOT_WHOLE },
  "asks at start": { history: "asks the model as soon as it has loaded a conversation" },
  "spare asks": { spares: SPARE_ASKS },
  "spare loses": { spares: "loses turns that it is sent in a process that was kept ready" },
};

/** The conversation, as `role:word`, and how much of it each of the three steps sends. */
const CONVERSATION = [
  ...["user:user-1", "assistant:reply-1", "assistant:call-1", "user:result-1", "assistant:reply-2", "user:user-2"],
  ...["assistant:reply-3", "assistant:call-2", "user:result-2", "assistant:reply-4", "user:user-3"],
];
const LENGTHS = [6, 9, 11];

/** The lines that we expect beside the conversation: the date, the model's name, and the frame of labelled text. */
const EXPECTED_LINE =
  /^\s*$|said-|bait-|system-reminder>|today's date|currentDate|(?:following|this) context|^(?:USER|ASSISTANT|TOOL RESULT|\[Call |\[An image|The conversation so far|You are powered by the model)/i;
/** The CLI puts two short lines of its own before pi's prompt. */
const OWN_PROMPT_CHARACTERS = 400;

/** Compares what the mock received with what was asked for. */
export function judge(played: Played, setting: Setting): Faults {
  const all = {
    ...counts(played, setting),
    ...replies(played),
    ...conversation(played, setting),
    ...prompt(played, setting),
    ...tools(played),
    ...fields(played, setting),
    ...bait(played, setting),
  };
  return Object.fromEntries(Object.entries(all).flatMap(([check, fault]) => (fault ? [[check, fault]] : [])));
}

type Verdicts = Record<string, string | false | undefined>;

/** The requests of a step that hold the conversation as pi would have the model continue it. */
function turnsOf({ received }: Step): Received[] {
  return received.filter(({ body }) => body.tools?.length);
}

/** If a spare has asked the model, that request comes before. */
function requestOf(step: Step): Received {
  return turnsOf(step).find(({ json }) => json.includes(step.newest)) ?? step.received.at(-1) ?? NO_REQUEST;
}

const NO_REQUEST: Received = { body: { model: "", max_tokens: 0, messages: [] }, json: "", headers: {} };

function counts({ first, second, third, failed, broken }: Played, { form, traces }: Setting): Verdicts {
  const steps = [first, second, third, failed, broken];
  const repeats = (step: Step): boolean => turnsOf(step).filter(({ json }) => json.includes(step.newest)).length > 1;
  return {
    spares:
      turnsOf(first).some(({ json }) => json.includes("said-reply-2") && !json.includes(first.newest)) && SPARE_ASKS,
    // With labelled text, a process is killed at a cut reply. Whether that is in time depends on the load, not the version.
    "second request":
      (form === "turns" ? [first, second, third] : [first, third]).some(repeats) &&
      "asks the model again after a tool call or a cut reply, which costs tokens",
    retries: [failed, broken].some(repeats) && "repeats a failed request by itself, unseen by pi",
    "own requests":
      steps.some((step) => turnsOf(step).length < step.received.length && turnsOf(step).length > 0) &&
      "makes model requests of its own, such as for a title or a summary, which cost tokens",
    "token counts":
      traces.includes("/v1/messages/count_tokens") &&
      "sends the conversation to the service once more, to count its tokens",
    size: failed.received.length === 0 && "refuses a long conversation that the service might take",
  };
}

function replies({ first, second }: Played): Verdicts {
  const kinds = first.reply.content.map(({ type }) => type).join();
  return {
    replies:
      (kinds !== "thinking,text,toolCall" || !hasArguments(first) || second.reply.stopReason !== "length") &&
      "does not hand over a reply as the model gave it",
    usage: !(first.reply.usage.input > 0) && "does not hand over how many tokens a request has used",
  };
}

function hasArguments({ reply }: Step): boolean {
  return reply.content.some((block) => block.type === "toolCall" && isDeepStrictEqual(block.arguments, ARGUMENTS));
}

function conversation({ first, second, third, changesInPlace }: Played, { form }: Setting): Verdicts {
  const [one, two, three] = [requestOf(first), requestOf(second), requestOf(third)];
  const expected = CONVERSATION.map((word) => (form === "text" ? word.replace(/^\w+/, "user") : word));
  // What a reply has lost is not the fault of the history.
  const given = (at: number): string[] =>
    expected.slice(0, LENGTHS[at]).filter((word) => hasArguments(first) || !word.endsWith("call-2"));
  const isWhole = ({ body, json }: Received, at: number): boolean =>
    json.includes(PIXEL) && wordsIn(body).join() === given(at).join();
  if (![one, two, three].every(isWhole)) return { history: NOT_WHOLE };
  const isCached = startsWith(two, one) && JSON.stringify(two.body.messages).includes("cache_control");
  // Thinking is bound to the prompt, so a change that was not made in place rightly drops it.
  const withThinking =
    JSON.stringify(three.body.system).includes("said-change") || !changesInPlace ? [two] : [two, three];
  return {
    thinking:
      form === "turns" &&
      !withThinking.every(({ json }) => json.includes(SIGNATURE)) &&
      "does not give the model its earlier thinking",
    cache: isCached
      ? form === "turns" &&
        changesInPlace &&
        !startsWith(three, two) &&
        "misses the prompt cache after a change of the prompt, the tools or the effort"
      : "misses the prompt cache at every request",
  };
}

function prompt({ second, third }: Played, { mode }: Setting): Verdicts {
  const { system = [], messages } = requestOf(second).body;
  const sent = textsIn(contentBlocks({ content: system })).join();
  const hasItsOwn = sent.length > OWN_PROMPT_CHARACTERS;
  if (mode === "claude") return { prompt: !hasItsOwn && "sends no system prompt of its own" };
  if (!sent.includes("said-prompt")) return { prompt: "does not give the model pi's system prompt" };
  const lines = textsIn(messages.flatMap(contentBlocks)).flatMap((text) => text.split("\n"));
  const added = lines.find((line) => !EXPECTED_LINE.test(line));
  const where = added ? `, which starts with ${JSON.stringify(added.slice(0, 40))}` : " to the system prompt";
  return {
    "changed prompt":
      !requestOf(third).json.includes("said-change") && "does not tell the model of a change of the system prompt",
    additions: mode === "pi" && (hasItsOwn || added !== undefined) && `adds text of its own for the model${where}`,
  };
}

function tools({ first, third, broken, builtin }: Played): Verdicts {
  const offers = (step: Step, ...expected: { name: string }[]): boolean =>
    offered(requestOf(step).body)
      .map(({ name }) => name)
      .sort()
      .join() ===
    expected
      .map(({ name }) => TOOL_PREFIX + name)
      .sort()
      .join();
  if (!offers(first, LONG_TOOL) || !offers(broken, LONG_TOOL))
    return { tools: "does not offer the model exactly pi's tools" };
  return {
    "added tool": !offers(third, LONG_TOOL, LATE_TOOL) && "does not offer a tool that is added during a conversation",
    schemas: !offered(requestOf(first).body).every(hasSchema) && "does not tell the model which arguments a tool takes",
    descriptions: !requestOf(first).json.includes("said-end") && "cuts long descriptions of tools",
    corrections:
      builtin &&
      !requestOf(builtin).json.includes(correctionsFor(["Write"])?.slice(0, 50) ?? "") &&
      "does not tell the model how its built-in tools differ in pi",
  };
}

/** For an older CLI, the transport adds the rest of a long description to the schema. */
function hasSchema({ input_schema }: ToolDefinition): boolean {
  return isDeepStrictEqual({ ...input_schema, description: "" }, { ...LONG_TOOL.parameters, description: "" });
}

function fields({ first, failed, broken, aliased }: Played, { form }: Setting): Verdicts {
  const [{ body, headers }, older, unknown] = [requestOf(first), requestOf(failed), requestOf(broken)];
  const alias = requestOf(aliased).body;
  const wasSent = older !== NO_REQUEST;
  const [adaptive, budget, none] = [body.thinking, alias.thinking, unknown.body.thinking];
  const thinksAsAsked = [
    adaptive?.type === "adaptive" &&
      adaptive.display === "summarized" &&
      body.output_config?.effort === ASKED.reasoning,
    budget?.type === "enabled" && budget.budget_tokens === ASKED.thinkingBudgets.low && !alias.output_config?.effort,
    (none?.type ?? "disabled") === "disabled" && !unknown.body.output_config?.effort,
  ];
  const models = [body.model, wasSent ? older.body.model : MODELS.older, unknown.body.model, alias.model];
  return {
    model: models.join() !== Object.values(MODELS).join() && "asks another model than the one chosen in pi",
    "output cap": body.max_tokens !== ASKED.maxTokens && "does not send pi's limit on the length of a reply",
    "thinking level":
      thinksAsAsked.includes(false) && "does not ask for thinking as pi has set it, at least on some models",
    headers:
      !Object.keys(ASKED.headers).every((name) => name in headers) && "does not send the headers that are set in pi",
    "cache retention":
      (older.json.includes("cache_control") || (form === "turns" && !unknown.json.includes('"ttl":"1h"'))) &&
      "does not follow pi's choice of how long the prompt cache lasts",
  };
}

function bait({ first, third, broken }: Played, { mode, traces }: Setting): Verdicts {
  const sent = [first, third, broken]
    .map((step) => requestOf(step))
    .map(({ json, headers }) => json + JSON.stringify(headers))
    .join();
  const has = (...words: string[]): boolean => words.some((word) => sent.includes(word));
  const settings = (["language", "style", "agent", "hook", "memory", "skill"] as const).filter((name) =>
    has(BAIT[name]),
  );
  return {
    "@file": has(BAIT.file) && "reads a file that a prompt names with @, and sends it to the model",
    "CLAUDE.md":
      mode === "claude"
        ? !has(BAIT.instructions) && "does not give the model the project's CLAUDE.md"
        : has(BAIT.instructions, BAIT.userInstructions) && "gives the model your CLAUDE.md files unasked",
    "own settings":
      settings.length > 0 && `gives the model what you have set up for Claude Code (${settings.join(", ")})`,
    servers: traces.includes(`/${BAIT.server}`) && "connects to your MCP servers for each request",
    "runs tools":
      traces.some((path) => path.endsWith(WRITTEN_FILE)) && "runs a tool call itself, so that it runs twice",
    transcripts:
      traces.some((path) => /^config.projects.*\.jsonl$/.test(path)) &&
      "keeps copies of pi's conversations in its own folder",
    "project settings": has(BAIT.project) && "follows a project's .claude/settings.json, which can run programs",
  };
}

/** The words of the conversation, each with the role of its message. */
function wordsIn({ messages }: MessagesRequest): string[] {
  return messages.flatMap(({ role, content }) =>
    [...JSON.stringify(content).matchAll(/said-(\w+-\d)/g)].map(([, word]) => `${role}:${word}`),
  );
}

function textsIn(blocks: ContentBlock[]): string[] {
  return blocks.flatMap((block) => (block.type === "text" ? block.text : []));
}

/** The model sees a deferred tool only once a message has added it. */
function offered({ tools = [], messages }: MessagesRequest): ToolDefinition[] {
  const additions = JSON.stringify(messages.flatMap(contentBlocks).filter(({ type }) => type === "tool_addition"));
  return tools.filter((tool) => !("defer_loading" in tool) || additions.includes(`"${tool.name}"`));
}

/** Whether the service would find all of the earlier request in its cache. */
function startsWith(later: Received, earlier: Received): boolean {
  const parts = cachedParts(later.body);
  return cachedParts(earlier.body).every((part, at) => part === parts[at]);
}

/** Up to the last cache marker. The CLI's first system block differs from one request to the next, and is not cached. */
function cachedParts({ tools = [], system = [], messages }: MessagesRequest): string[] {
  const blocks = messages.flatMap((message) =>
    [...contentBlocks(message), ...(message.output_config ? [message.output_config] : [])].map((part) => [
      message.role,
      part,
    ]),
  );
  const opening = [tools.filter((tool) => !("defer_loading" in tool)), contentBlocks({ content: system }).slice(1)];
  const marked = blocks.findLastIndex(([, part]) => "cache_control" in Object(part));
  return [...opening, ...(marked < 0 ? blocks : blocks.slice(0, marked + 1))].map((part) =>
    JSON.stringify(part, (key, value) => (key === "cache_control" ? undefined : value)),
  );
}
