import type { StreamEvent } from "@pi-claude/wire-protocol";
import type { History } from "../history/history.ts";
import type { ControlChannel } from "../launch/control-channel.ts";
import { Deadline, startSeconds } from "../launch/deadline.ts";
import type { Gate, Outcome } from "../pool/gate.ts";
import type { Exchange, Step } from "./exchange.ts";

/** What the caller gets of a turn. */
export type Delivered = Extract<Step, { type: "event" | "status" }>;

export interface Turn {
  modelId: string;
  signal: AbortSignal;
  exchange: Exchange;
  gate: Pick<Gate, "admit" | "expectReport">;
  idleSeconds: number;
  deliver(part: Delivered): void;
  /** Gets the history with which the next request will start. `isFinal`: the reply has ended, and calls no tool. */
  onHistory(history: History, isFinal: boolean): void;
}

/** After the reply, the CLI still has its notes and the state of the plan to hand over. */
const WIND_UP_SECONDS = 2;
/**
 * The CLI writes its last note as the reply starts, and hands it over within about 100 ms. A tool call that is whole
 * sooner than this after its start waits until the CLI has wound up.
 */
const NOTES_MS = 200;

const SERVED: Outcome<void> = { type: "served", result: undefined };

/**
 * Gives one process its last turn, and delivers its reply. The process is ended either way. For a tool call this
 * returns as soon as the reply is whole, so that the tool runs while the CLI winds up.
 */
export function runTurn(cli: ControlChannel, turn: Turn): Promise<Outcome<void>> {
  let reported = (): void => {};
  return new Promise((resolve, reject) => {
    const onWhole = (): void => {
      const report = new Promise<void>((done) => {
        reported = done;
      });
      turn.gate.expectReport(report);
      resolve(SERVED);
    };
    readTurn(cli, turn, { onWhole, onReport: () => reported() })
      .then(resolve, reject)
      // Behind a gateway there is no report.
      .then(() => reported());
  });
}

interface Milestones {
  /** A reply with a tool call is whole, and its notes have come. */
  onWhole(): void;
  onReport(): void;
}

async function readTurn(cli: ControlChannel, turn: Turn, at: Milestones): Promise<Outcome<void>> {
  const deadline = new Deadline(cli, turn.signal);
  let startedAt: number | undefined;
  let answeredAt: number | undefined;
  let hasNotes = false;
  let stopReason: string | undefined;
  let isHandedOver = false;

  function follow(event: StreamEvent): void {
    deadline.refresh();
    if (event.type === "message_start") [startedAt, answeredAt] = [performance.now(), Date.now()];
    if (event.type === "message_delta" && event.delta?.stop_reason) {
      stopReason = event.delta.stop_reason;
      deadline.set(WIND_UP_SECONDS, "did not finish");
    }
    const hasAllNotes = hasNotes && startedAt !== undefined && performance.now() - startedAt > NOTES_MS;
    if (event.type !== "message_stop" || stopReason !== "tool_use" || !hasAllNotes || isHandedOver) return;
    isHandedOver = true;
    at.onWhole();
  }

  try {
    deadline.set(startSeconds(turn.idleSeconds), "did not start");
    const onPlan = await turn.gate.admit(cli, turn.modelId);
    deadline.set(turn.idleSeconds, "sent nothing");
    for await (const step of turn.exchange.talk(cli, await cli.ready)) {
      if (step.type === "used_up") return step;
      if (step.type === "event" || step.type === "status") turn.deliver(step);
      if (step.type === "event") follow(step.event);
      if (step.type === "plan") {
        onPlan(step.info, { answeredAt, callsTool: stopReason === "tool_use" });
        at.onReport();
      }
      if (step.type === "history") {
        hasNotes = true;
        turn.onHistory(step.history, stopReason !== undefined && stopReason !== "tool_use");
      }
    }
    return SERVED;
  } finally {
    deadline.clear();
    void cli.end();
  }
}
