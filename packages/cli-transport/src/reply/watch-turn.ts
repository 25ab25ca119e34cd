import type { CliFrame, ResultFrame, TranscriptEntry } from "@pi-claude/wire-protocol";
import type { Entry } from "../history/entries.ts";
import { mirrorLacks, usageLacks } from "../history/tally.ts";
import { isNewReply } from "../history/transcript.ts";
import { DriftError, type Mechanism } from "../launch/drift.ts";

/** What an obedient CLI does in this turn. */
export interface Expected {
  /** It hands over its transcript. */
  mirrors: boolean;
  /** A plan pays, so it reports on the limits. */
  reportsPlan: boolean;
  /** The organisation has told it to retry. */
  mayRetry: boolean;
  /** Earlier turns that it was sent on stdin. */
  sent: Entry[];
  /** History that it has not confirmed. */
  uncounted: Entry[];
}

/**
 * Returns a function that is shown each frame of a turn, and calls `report` for each sign that the CLI has changed.
 * It throws if the model has not been given the whole conversation. It asks nothing, and so costs no time.
 */
export function watchTurn(expected: Expected, report: (mechanism: Mechanism) => void): (frame: CliFrame) => void {
  const seen = { mirror: false, plan: false, stop: false, replyId: undefined as string | undefined };
  let mirrored: TranscriptEntry[] | undefined = expected.sent.length > 0 ? [] : undefined;

  function checkMirror(entries: TranscriptEntry[]): void {
    if (!mirrored) return;
    const end = entries.findIndex(isNewReply);
    mirrored.push(...(end < 0 ? entries : entries.slice(0, end)));
    // The user's turn was sent last.
    if (end < 0 && !mirrored.some(({ type }) => type === "user")) return;
    if (mirrorLacks(mirrored, expected.sent)) throw new DriftError("spare loses");
    mirrored = undefined;
  }

  function checkResult({ modelUsage = {} }: ResultFrame): void {
    if (!seen.stop) return;
    if (expected.mirrors && !seen.mirror) report("mirror");
    if (expected.reportsPlan && !seen.plan) report("plan report");
    if (Object.keys(modelUsage).length > 1) report("other model");
  }

  return (frame) => {
    if (frame.type === "stream_event") {
      const { event } = frame;
      seen.stop ||= event.type === "message_delta" && Boolean(event.delta?.stop_reason);
      if (event.type !== "message_start" || seen.replyId !== undefined) return;
      seen.replyId = event.message?.id ?? "";
      if (usageLacks(event.message?.usage, expected.uncounted)) throw new DriftError("history");
    } else if (frame.type === "transcript_mirror") {
      seen.mirror = true;
      checkMirror(frame.entries);
    } else if (frame.type === "rate_limit_event") {
      // The guard on usage credits reads these two.
      const { status, isUsingOverage } = frame.rate_limit_info;
      seen.plan ||= typeof status === "string" && typeof isUsingOverage === "boolean";
    } else if (frame.type === "assistant") {
      // After a broken stream it has asked again, without streaming.
      if (seen.replyId && !seen.stop && !frame.error && frame.message.id !== seen.replyId) report("retries");
    } else if (frame.type === "system") {
      if (frame.subtype === "api_retry" && frame.max_retries && !expected.mayRetry) report("retries");
    } else if (frame.type === "control_response") {
      if (frame.response.subtype === "error") report("variables");
    } else if (frame.type === "result") checkResult(frame);
  };
}
