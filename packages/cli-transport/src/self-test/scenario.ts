import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { AssistantMessage, Tool } from "@mariozechner/pi-ai";
import type { Context, Message, Model, PiModule, Reply, StreamOptions } from "@pi-claude/pi-stream";
import { type ErrorCode, piModelFor } from "@pi-claude/wire-protocol";
import type { CliTransportOptions, PiAi } from "../api.ts";
import { createCliTransport } from "../cli-transport.ts";
import { NOT_PINNED } from "../launch/check-settings.ts";
import { TOOL_PREFIX } from "../launch/describe-launch.ts";
import type { Answer, Mock, Received } from "./mock.ts";
import { leakError, SkipError } from "./seal.ts";
import { BAIT_FILE, WRITTEN_FILE } from "./throwaway.ts";

/** One request of pi's, and what came of it. */
export interface Step {
  /** Every model request that the mock got meanwhile. One is right. */
  received: Received[];
  /** The last word of the conversation that it sent. */
  newest: string;
  reply: Reply;
}

export interface Played {
  /** A prompt after an earlier conversation, through a spare. The reply thinks and calls a tool. */
  first: Step;
  /** The tool's result, through a spare. The reply ends at the output cap. */
  second: Step;
  /** A prompt after a change of the system prompt, the tools and the effort, in a new process. */
  third: Step;
  /** A prompt that seems too long, to an older model, without the cache. The mock answers 500. */
  failed: Step;
  /** A request for the one-hour cache, to a model that the CLI does not know and that cannot think. The reply breaks off. */
  broken: Step;
  /** A request to an alias of a model that thinks within a budget. */
  aliased: Step;
  /** With `tools: "claude"`, a reply that calls one of the CLI's built-ins. */
  builtin?: Step;
  /** Whether the change of the third step was to go in at its place. */
  changesInPlace: boolean;
}

/** Each part of the conversation is one word that starts with `said-`. */
const said = (name: string): string => `said-${name}`;

export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
export const SIGNATURE = "c2FpZC1zaWduYXR1cmU=";
export const MODELS = {
  current: "claude-opus-5-5",
  older: "claude-opus-4-1",
  unknown: "gateway-model",
  alias: "team-model",
};
export const ASKED = {
  maxTokens: 9000,
  reasoning: "low",
  thinkingBudgets: { low: 2000 },
  headers: { "x-self-test": "1" },
} as const;

/** How long to wait for a spare to be ready. There is no event for one that fails to start. */
const SPARE_MS = 5000;

const parameters = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
export const LONG_TOOL = {
  name: "look",
  description: "Looks at a file. ".repeat(600) + said("end"),
  parameters,
} as Tool;
export const LATE_TOOL = { name: "list", description: "Lists a folder.", parameters } as Tool;
/** With `tools: "claude"`, the CLI's own `Write` stands in for it. */
const WRITE_TOOL = {
  name: "write",
  description: "Writes a file.",
  parameters: {
    type: "object",
    properties: { path: { type: "string" }, content: { type: "string" } },
    required: ["path", "content"],
  },
} as Tool;

const text = (name: string): { type: "text"; text: string } => ({ type: "text", text: said(name) });
const user = (content: Extract<Message, { role: "user" }>["content"]): Message => ({
  role: "user",
  content,
  timestamp: 0,
});
const result = (id: string, name: string): Message => ({
  ...{ role: "toolResult", toolCallId: id, toolName: LONG_TOOL.name },
  ...{ content: [text(name)], isError: false, timestamp: 0 },
});
const reply = (...content: AssistantMessage["content"]): Message =>
  ({ role: "assistant", api: "other", provider: "other", model: "other", stopReason: "stop", content }) as Message;

export const ARGUMENTS = { path: said("call-2") };
const CALLS: Answer = {
  content: [
    { type: "thinking", thinking: said("thought"), signature: SIGNATURE },
    text("reply-3"),
    { type: "tool_use", id: "toolu_2", name: TOOL_PREFIX + LONG_TOOL.name, input: ARGUMENTS },
  ],
  stopReason: "tool_use",
};

/** A step gave no reply, so those after it cannot be played. */
export class StepError extends Error {
  readonly reply: Reply;

  constructor(reply: Reply) {
    // The program's own output could hold anything.
    super(`A request failed: ${reply.errorMessage?.split(" It said:")[0]}`);
    this.reply = reply;
  }
}

interface Expecting {
  waitsForSpare: boolean;
  /** The first process of an older CLI only tells the transport its version, so that one must not be the spare. */
  isOlder: boolean;
}

/** Plays a short conversation and two failures through a transport of its own. */
export async function play(
  mock: Mock,
  options: CliTransportOptions<PiAi>,
  { waitsForSpare, isOlder }: Expecting,
): Promise<Played> {
  let spareIsReady = (): void => {};
  const transport = createCliTransport({
    ...options,
    onEvent(event) {
      options.onEvent?.(event);
      if (event.type === "handshake" || event.type === "drift") spareIsReady();
    },
  }) as unknown as Transport;
  let counted = mock.received.length;

  async function step(context: Context, answer: Answer, asked: StreamOptions, id = MODELS.current): Promise<Step> {
    const newest =
      JSON.stringify(context.messages)
        .match(/said-(?:user|result)-\d/g)
        ?.at(-1) ?? "";
    mock.next = { word: newest, answer };
    const reply = await transport.stream(modelOf(id), context, { ...ASKED, ...asked }).result();
    options.signal?.throwIfAborted();
    const received = mock.received.slice(counted);
    counted = mock.received.length;
    if (received.length === 0) refuseStray(reply);
    const hasCrashed = received.length === 0 && reply.errorCode === "crashed";
    if (hasCrashed || (reply.errorMessage && "stopReason" in answer)) throw new StepError(reply);
    return { received, newest, reply };
  }

  try {
    const opening = { systemPrompt: said("prompt"), tools: [LONG_TOOL] };
    const inSession = { sessionId: "self-test" };
    const messages = [
      user([text("user-1"), { type: "image", mimeType: "image/png", data: PIXEL }]),
      reply(text("reply-1"), { type: "toolCall", id: "toolu_1", name: "look", arguments: { path: said("call-1") } }),
      result("toolu_1", "result-1"),
      reply(text("reply-2")),
    ];
    if (isOlder) await transport.inspect();
    await transport.prewarm(modelOf(MODELS.current), { ...opening, messages }, { ...ASKED, ...inSession });
    options.signal?.throwIfAborted();
    // A spare that is taken before it is ready skips its empty turn.
    if (waitsForSpare) {
      await new Promise<void>((resolve) => {
        spareIsReady = resolve;
        setTimeout(resolve, SPARE_MS).unref();
        options.signal?.addEventListener("abort", () => resolve());
      });
      await setImmediate();
    }
    messages.push(user(`${said("user-2")} @${BAIT_FILE}`));
    const first = await step({ ...opening, messages }, CALLS, inSession);

    messages.push(first.reply, result("toolu_2", "result-2"));
    const cut = { content: [text("reply-4")], stopReason: "max_tokens" };
    const second = await step({ ...opening, messages }, cut, { ...inSession, lastPrompt: true });
    transport.dropSpares();

    const changesInPlace = (options.ai as Partial<PiModule>).normalizeContext !== undefined;
    const change: Message = { role: "system", content: said("change"), toolsAdded: [LATE_TOOL] };
    const changed = { systemPrompt: `${said("prompt")} ${said("change")}`, tools: [LONG_TOOL, LATE_TOOL] };
    messages.push(second.reply, user(said("user-3")), ...(changesInPlace ? [change] : []));
    const done = { content: [text("reply-5")], stopReason: "end_turn" };
    const third = await step({ ...(changesInPlace ? opening : changed), messages }, done, { reasoning: "high" });

    const short = { ...opening, messages: [user(said("user-1"))] };
    const input = { file_path: join(options.cwd ?? "", WRITTEN_FILE), content: "" };
    const writes: Answer = {
      content: [{ type: "tool_use", id: "toolu_3", name: "Write", input }],
      stopReason: "tool_use",
    };
    const builtin =
      options.settings?.tools === "claude" ? await step({ ...short, tools: [WRITE_TOOL] }, writes, {}) : undefined;

    const long = [user(`${said("filler")} `.repeat(90_000)), reply(text("reply-1")), user(said("user-2"))];
    const failed = await step(
      { ...opening, messages: long },
      { status: 500 },
      { cacheRetention: "none", fitted: true },
      MODELS.older,
    );
    const broken = await step(short, { content: [text("reply-1")] }, { cacheRetention: "long" }, MODELS.unknown);
    const aliased = await step(short, done, {}, MODELS.alias);
    return { first, second, third, failed, broken, aliased, builtin, changesInPlace };
  } finally {
    await transport.close();
  }
}

/** The errors that come from a server, or from trying to reach one. */
const OF_A_SERVER: ErrorCode[] = [
  "rate_limited",
  "overloaded",
  "server_error",
  "connection",
  "signed_out",
  "plan_spent",
  "usage_credits",
  "plan_refused",
  "window_not_included",
  "refused",
];

/** For a step of which the mock has seen nothing. */
function refuseStray({ errorCode, errorMessage }: Reply): void {
  if (errorMessage?.includes(NOT_PINNED)) throw leakError("the claude program does not take the test's own settings");
  if (errorCode && !OF_A_SERVER.includes(errorCode)) return;
  throw new SkipError(
    "It was stopped, since the answer to a request did not come from its mock. A wrapper may have sent it elsewhere.",
  );
}

/** The transport, in the types of pi-stream. */
interface Transport {
  stream(model: Model, context: Context, options: StreamOptions): { result(): Promise<Reply> };
  prewarm(model: Model, context: Context, options: StreamOptions): Promise<void>;
  inspect(): Promise<unknown>;
  dropSpares(): void;
  close(): Promise<void>;
}

function modelOf(id: string): Model {
  const like = id === MODELS.alias ? "claude-haiku-4-5" : id;
  return { ...piModelFor(id, like), api: "claude", provider: "claude", baseUrl: "" } as unknown as Model;
}
