import type { AssistantMessageEvent, Context, Model, SimpleStreamOptions } from "@mariozechner/pi-ai";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import type { Reply } from "@pi-claude/pi-stream";
import { printable } from "@pi-claude/user-setup/files";
import { ai, registerStream, type StreamFunction } from "../host/pi-ai.ts";
import { PROVIDER } from "../names.ts";
import type { Notices } from "../session/notices.ts";
import type { Session } from "../session/session.ts";
import { sharedState } from "../session/shared-state.ts";
import { failure } from "./failure.ts";
import { hideNotes } from "./hide-notes.ts";

export type Answer = (
  model: Model<string>,
  context: Context,
  options: SimpleStreamOptions,
) => AsyncIterable<AssistantMessageEvent>;

interface Needs {
  pi: ExtensionAPI;
  session: Session;
  notices: Notices;
  requests(): Promise<{ answer: Answer }>;
}

const CUT_OFF = "Connection lost: the session that was serving this request has ended.";

/**
 * The function that pi calls for a request. pi may call that of any copy of the extension (0.73 takes the one that
 * registered last, such as a subagent's), so it hands the request to the copy whose session made it.
 */
export function createStreamFunction({ pi, session, notices, requests }: Needs): StreamFunction {
  const restoreNotes = hideNotes(pi);
  const { streams, summaries } = sharedState();

  const own: StreamFunction = (model, context, options = {}) => {
    const events = ai.createAssistantMessageEventStream();
    const isOwnTurn = options.sessionId !== undefined && options.sessionId === session.id;
    const push = (given: AssistantMessageEvent): void => {
      // pi takes an aborted summary for a finished one, so only the caller's own abort may be reported as such.
      const isCutOff =
        given.type === "error" &&
        given.reason === "aborted" &&
        session.signal.aborted &&
        !isOwnTurn &&
        !options.signal?.aborted;
      const event = isCutOff ? failure(model, "crashed", CUT_OFF) : given;
      // pi shows only `errorMessage`, which leaves out words that would mislead pi about retrying.
      const detail = event.type === "error" && (event.error as Reply).errorDetail;
      if (detail) notices.notify(detail.split("\n").map(printable).join("\n"), "error");
      events.push(event);
    };
    const relay = async (): Promise<void> => {
      const { answer } = await requests();
      for await (const event of answer(model, restoreNotes(context), options)) push(event);
    };
    relay()
      .catch((error: Error) => push(failure(model, "unexpected", error.message)))
      .finally(() => events.end());
    return events;
  };

  const routed: StreamFunction = (model, context, options) => {
    const [oldest = own] = streams.values();
    const asker = streams.get(options?.sessionId ?? "") ?? (options?.signal && summaries.get(options.signal));
    return (asker ?? (session.ctx ? own : oldest))(model, context, options);
  };

  const leave = (): void => streams.forEach((stream, id) => void (stream === own && streams.delete(id)));
  session.onStart((ctx) => {
    leave();
    streams.set(ctx.sessionManager.getSessionId(), own);
  });
  session.onEnd(leave);
  pi.on("session_before_compact", ({ signal }) => void summaries.set(signal, own));
  pi.on("session_before_tree", ({ signal }) => void summaries.set(signal, own));

  registerStream(PROVIDER, routed);
  return routed;
}
