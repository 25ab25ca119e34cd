import {
  type Account,
  ClaudeError,
  type CliFrame,
  type RateLimitInfo,
  type ResultFrame,
  type TranscriptEntry,
} from "@pi-claude/wire-protocol";
import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { mirrorLacks, usageLacks } from "../history/tally.ts";
import { isNewReply } from "../history/transcript.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launch } from "../launch/describe-launch.ts";
import { type Drift, DriftError, type Mechanism } from "../launch/drift.ts";
import { isFirstParty, isOnPlan } from "../plan/payer.ts";
import { nameOf, TESTED_VERSION, wayOut } from "../version.ts";
import type { ReplySource } from "./read-reply.ts";
import type { Gateway } from "./result-error.ts";

interface Turn {
  launch: Launch;
  entries: Entry[];
  account: Account | undefined;
  gateway: Gateway | undefined;
}

/**
 * A process that has been given its turn, with each frame checked for signs that the CLI has changed. A read throws if
 * the model has not got the whole conversation. This asks the CLI nothing, and so costs no time.
 */
export function watched(cli: ControlChannel, turn: Turn, drift: Drift): ReplySource {
  const { keepsNotes, fallback } = formOf(turn.launch);
  const { entries, account, gateway } = turn;
  const { managed = {} } = cli.findings ?? {};
  // A gateway or a cloud may count tokens in its own way. The tested version is known to send all that it has counted.
  const goesByUsage = isFirstParty(account) && !gateway && !(cli.counted && drift.version === TESTED_VERSION);
  const seen = { mirror: false, plan: false, stop: false, replyId: undefined as string | undefined };
  /** The mirror so far, until it has been compared with the turns that went in on stdin. */
  let mirrored: TranscriptEntry[] | undefined = [];

  function lose(mechanism: Mechanism): never {
    if (!fallback) {
      const problem = `${nameOf(drift.version)} did not pass on the whole conversation, even as text.`;
      throw new ClaudeError("cli_unusable", `${problem} ${wayOut(drift.version)}`);
    }
    drift.report(mechanism);
    throw new DriftError(mechanism);
  }

  function checkMirror(more: TranscriptEntry[]): void {
    if (!mirrored) return;
    const end = more.findIndex(isNewReply);
    mirrored.push(...(end < 0 ? more : more.slice(0, end)));
    // The user's turn was sent last. If a hook has blocked it, it is missing and no model is asked.
    if (!mirrored.some(({ type }) => type === "user") && (end < 0 || seen.replyId === undefined)) return;
    if (mirrorLacks(mirrored, entries.slice(cli.loaded))) lose(cli.isWaiting ? "spare loses" : "history");
    mirrored = undefined;
  }

  function checkResult({ modelUsage = {} }: ResultFrame): void {
    if (!seen.stop) return;
    if (keepsNotes && !seen.mirror) drift.report("mirror");
    if (isFirstParty(account) && isOnPlan(account) && !seen.plan) drift.report("plan report");
    // An organisation's hooks may ask a model of their own.
    if (Object.keys(modelUsage).length > 1 && !managed.hooks && !managed.enabledPlugins) drift.report("other model");
  }

  function check(frame: CliFrame): void {
    if (frame.type === "stream_event") {
      const { event } = frame;
      seen.stop ||= event.type === "message_delta" && Boolean(event.delta?.stop_reason);
      if (event.type !== "message_start" || seen.replyId !== undefined) return;
      seen.replyId = event.message?.id ?? "";
      if (goesByUsage && usageLacks(event.message?.usage, entries)) lose("history");
    } else if (frame.type === "transcript_mirror") {
      seen.mirror = true;
      checkMirror(frame.entries);
    } else if (frame.type === "rate_limit_event") {
      seen.plan ||= saysWhoPays(frame.rate_limit_info);
    } else if (frame.type === "assistant") {
      // Another reply after a broken stream: it has asked again, without streaming. The broken one's id gets a prefix.
      const isAnother = seen.replyId && !frame.error && !frame.message.id?.endsWith(seen.replyId);
      if (isAnother && !seen.stop) drift.report("retries");
    } else if (frame.type === "system") {
      const isOrdered = managed.env?.CLAUDE_CODE_MAX_RETRIES !== undefined;
      if (frame.subtype === "api_retry" && frame.max_retries && !isOrdered) drift.report("retries");
    } else if (frame.type === "control_response") {
      if (frame.response.subtype === "error") drift.report("variables");
    } else if (frame.type === "result") checkResult(frame);
  }

  return {
    async next() {
      const frame = await cli.next();
      check(frame);
      return frame;
    },
    setEnv: (changes) => cli.setEnv(changes),
    kill: () => cli.kill(),
  };
}

/** Whether a report has what the guard on usage credits reads. The limit named "overage" is that of the credits. */
function saysWhoPays({ status, isUsingOverage, overageInUse, rateLimitType }: RateLimitInfo): boolean {
  if (typeof status !== "string" || typeof isUsingOverage !== "boolean") return false;
  return rateLimitType !== "overage" || isUsingOverage || overageInUse !== undefined;
}
