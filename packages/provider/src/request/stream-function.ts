import { onContext } from "../host/context.ts";
import { PROVIDER } from "../host/host.ts";
import { registerStream, type StreamFunction } from "../host/pi-ai.ts";
import { withoutMarks } from "../host/take-up.ts";
import { sharedState } from "../session/shared-state.ts";
import { answer, type Parts } from "./answer.ts";
import { hideBlocked, hideNotes } from "./hide.ts";

/**
 * The function that pi calls for a request. pi may call that of any copy of the extension, such as a subagent's, so
 * it hands the request to the copy whose session made it.
 */
export function createStreamFunction(parts: Parts): StreamFunction {
  const { pi, session } = parts;
  const { streams, summaries } = sharedState();
  const restoreNotes = hideNotes(pi, session.signal);
  hideBlocked(pi);
  // After that, since failed replies tell which prompts were blocked.
  onContext(pi, withoutMarks);

  const own: StreamFunction = (model, context, options) => answer(parts, model, restoreNotes(context), options);

  const routed: StreamFunction = (model, context, options) => {
    const { sessionId, signal } = options ?? {};
    const [oldest = own] = streams.values();
    const asker = (sessionId && streams.get(sessionId)) || (signal && summaries.get(signal));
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
