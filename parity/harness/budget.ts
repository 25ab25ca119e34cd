import { reply, text } from "@pi-claude/model-server";
import { eventsOf, isSummary, replies, textOf } from "./inspect.ts";
import type { Scene } from "./scene.ts";
import { foreignReply, user } from "./session-file.ts";

export const MARKER = "[Earlier messages omitted to fit the context window.]";
export const TOLD = /^To fit Claude's limits/;
/** pi's own compaction would rescue the conversation before the budget had to. */
export const NO_COMPACTION = { enabled: false };

export const inputOf = ({ usage }) =>
  usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
/** The text of each reply, or its error. */
export const outcomes = (events) => replies(events).map((message) => message.errorMessage ?? textOf(message));
export const compactions = (events) =>
  eventsOf(events, "compaction_end").map(({ reason, result }) => `${reason} ${result ? "done" : "failed"}`);

/** ASCII of `bytes` bytes that opens with `label`. */
export const prose = (label, bytes) => `${label} `.padEnd(bytes, "all work and no play ");

/** Question and answer, `count` times. `say` gives each text. */
export function rounds(count, say, usage) {
  return Array.from({ length: count }, (_, at) => [user(say(`Q${at}.`)), foreignReply(say(`A${at}.`), usage)]).flat();
}

/**
 * Opens a session in a shared scene. `window` is what pi is told, and `served` what the server takes. `turn` and
 * `summary` give the replies to the two kinds of request.
 */
export async function openConversation(scene: Scene, options = {}) {
  const { provider = "claude", model = "claude-haiku-4-5", thinking = "off", history, config, compaction } = options;
  const { window = 200_000, served = window, bytesPerToken = 4 } = options;
  const { turn = () => reply(text("ok")), summary = () => reply(text("The gist.")) } = options;
  const { pi, box, server } = scene;
  Object.assign(scene.limits, { bytesPerToken, contextWindow: served });
  server.script = (request) => (isSummary(request) ? summary(request) : turn(request));
  scene.configure({ config: { models: { [model]: { contextWindow: window } }, ...config }, settings: { compaction } });
  const file = await scene.openSession(history);
  async function choose(modelId = model) {
    await pi.send({ type: "set_model", provider, modelId });
    await pi.send({ type: "set_thinking_level", level: thinking });
  }
  await choose();
  for (const list of [server.requests, pi.notices]) list.length = 0;
  return {
    pi,
    box,
    server,
    file,
    choose,
    refusals: scene.refusals,
    /** Opens the session's file again, as `pi --continue` does. */
    resume: () => pi.send({ type: "switch_session", sessionPath: file }).then(() => choose()),
    /** The requests that the server's own checks let through. */
    turns: () => server.requests.filter((request) => !request.refusal && !isSummary(request)),
    summaries: () => server.requests.filter((request) => !request.refusal && isSummary(request)),
    /** Sends each prompt in turn, and gives all their events. */
    async say(...prompts) {
      const events = [];
      for (const prompt of prompts) events.push(...(await pi.prompt(prompt)));
      return events;
    },
  };
}
