import type { Account, CliFrame, ResultFrame, TranscriptEntry } from "@pi-claude/wire-protocol";
import type { Entry } from "../history/entries.ts";
import { formOf } from "../history/form.ts";
import { mirrorLacks, usageLacks } from "../history/tally.ts";
import { isNewReply } from "../history/transcript.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import type { Launch } from "../launch/describe-launch.ts";
import { type Drift, DriftError } from "../launch/drift.ts";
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
  const { keepsNotes } = formOf(turn.launch);
  // A gateway or a cloud counts tokens in its own way, and has no plan.
  const isDirect = !turn.gateway && (turn.account?.apiProvider ?? "firstParty") === "firstParty";
  const uncounted = isDirect && !cli.counted ? turn.entries.slice(0, cli.loaded) : [];
  const sent = keepsNotes && cli.isSpare && cli.loaded > 0 ? turn.entries.slice(cli.loaded) : [];
  const mustRetry = cli.findings?.managed.env?.CLAUDE_CODE_MAX_RETRIES !== undefined;
  const seen = { mirror: false, plan: false, stop: false, replyId: undefined as string | undefined };
  let mirrored: TranscriptEntry[] | undefined = sent.length > 0 ? [] : undefined;

  function checkMirror(entries: TranscriptEntry[]): void {
    if (!mirrored) return;
    const end = entries.findIndex(isNewReply);
    mirrored.push(...(end < 0 ? entries : entries.slice(0, end)));
    // The user's turn was sent last.
    if (end < 0 && !mirrored.some(({ type }) => type === "user")) return;
    if (mirrorLacks(mirrored, sent)) throw new DriftError("spare loses");
    mirrored = undefined;
  }

  function checkResult({ modelUsage = {} }: ResultFrame): void {
    if (!seen.stop) return;
    if (keepsNotes && !seen.mirror) drift.report("mirror");
    if (isDirect && isOnPlan(turn.account) && !seen.plan) drift.report("plan report");
    if (Object.keys(modelUsage).length > 1) drift.report("other model");
  }

  function check(frame: CliFrame): void {
    if (frame.type === "stream_event") {
      const { event } = frame;
      seen.stop ||= event.type === "message_delta" && Boolean(event.delta?.stop_reason);
      if (event.type !== "message_start" || seen.replyId !== undefined) return;
      seen.replyId = event.message?.id ?? "";
      if (usageLacks(event.message?.usage, uncounted)) throw new DriftError("history");
    } else if (frame.type === "transcript_mirror") {
      seen.mirror = true;
      checkMirror(frame.entries);
    } else if (frame.type === "rate_limit_event") {
      // The guard on usage credits reads these two.
      const { status, isUsingOverage } = frame.rate_limit_info;
      seen.plan ||= typeof status === "string" && typeof isUsingOverage === "boolean";
    } else if (frame.type === "assistant") {
      // After a broken stream it has asked again, without streaming.
      if (seen.replyId && !seen.stop && !frame.error && frame.message.id !== seen.replyId) drift.report("retries");
    } else if (frame.type === "system") {
      if (frame.subtype === "api_retry" && frame.max_retries && !mustRetry) drift.report("retries");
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

function isOnPlan({ subscriptionType, tokenSource = "", apiKeySource = "none" }: Account = {}): boolean {
  if (apiKeySource !== "none" || tokenSource === "ANTHROPIC_AUTH_TOKEN") return false;
  // The CLI also puts "Claude API" here, for a login without a plan.
  return subscriptionType ? !/\bAPI\b/.test(subscriptionType) : tokenSource.startsWith("CLAUDE_CODE_OAUTH_TOKEN");
}
